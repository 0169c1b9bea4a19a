"""The order in which pages are rendered when more are wanted than can be made at once."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass
class _Job(Generic[T]):
    tournament: str
    render: Callable[[int], Awaitable[T]]
    revision: int
    outcome: asyncio.Future[T]
    since: float
    readers: int = 0

    def urgency(self, now: float) -> float:
        """Pages with a handful of readers simply take their turns."""
        return max(self.readers, 20) * (now - self.since)


class RenderQueue(Generic[T]):
    """Everyone who wants a page shares one render. The page that has kept most people waiting goes first.

    So the standings do not queue behind each team's own page, and no page waits for ever. Tournaments take
    turns, and none gets every place, so one tournament's slow pages hold up no other's.
    """

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._waiting: dict[str, dict[Hashable, _Job[T]]] = {}
        self._running: dict[asyncio.Task[None], tuple[Hashable, _Job[T]]] = {}

    async def result(
        self, tournament: str, page: Hashable, revision: int, render: Callable[[int], Awaitable[T]]
    ) -> T:
        """If every reader of a page is cancelled before its turn, it is not rendered."""
        job = self._running_job(page, revision)
        if job is None:
            outcome = asyncio.get_running_loop().create_future()
            fresh = _Job(tournament, render, revision, outcome, time.monotonic())
            job = self._waiting.setdefault(tournament, {}).setdefault(page, fresh)
            # A render that has not begun will see the newest revision, and so serves the earlier readers too.
            job.revision = revision
        job.readers += 1
        self._start_next()
        try:
            return await asyncio.shield(job.outcome)
        finally:
            job.readers -= 1
            jobs = self._waiting.get(tournament, {})
            if not job.readers and jobs.get(page) is job:
                del jobs[page]
                if not jobs:
                    del self._waiting[tournament]

    def _running_job(self, page: Hashable, revision: int) -> _Job[T] | None:
        for key, job in self._running.values():
            if (key, job.revision) == (page, revision):
                return job
        return None

    def _start_next(self) -> None:
        if len(self._running) == self._at_once:
            return
        taken = Counter(job.tournament for _, job in self._running.values())
        for tournament in sorted(self._waiting, key=taken.__getitem__):
            if taken[tournament] < self._at_once - 1:
                self._start(tournament)
                return

    def _start(self, tournament: str) -> None:
        jobs, now = self._waiting.pop(tournament), time.monotonic()
        page = max(jobs, key=lambda each: jobs[each].urgency(now))
        job = jobs.pop(page)
        if jobs:
            self._waiting[tournament] = jobs  # now behind the other tournaments
        task = asyncio.create_task(self._run(job))
        self._running[task] = (page, job)
        task.add_done_callback(self._finished)

    async def _run(self, job: _Job[T]) -> None:
        try:
            job.outcome.set_result(await job.render(job.revision))
        except Exception as error:
            job.outcome.set_exception(error)

    def _finished(self, task: asyncio.Task[None]) -> None:
        del self._running[task]
        self._start_next()
