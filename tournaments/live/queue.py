"""The order in which pages are rendered when more are wanted than can be made at once."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass
class _Job(Generic[T]):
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

    So the standings do not queue behind each team's own page, and no page waits for ever.
    """

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._waiting: dict[Hashable, _Job[T]] = {}
        self._running: dict[asyncio.Task[None], tuple[Hashable, _Job[T]]] = {}

    async def result(self, page: Hashable, revision: int, render: Callable[[int], Awaitable[T]]) -> T:
        job = next(
            (job for key, job in self._running.values() if (key, job.revision) == (page, revision)), None
        )
        if job is None:
            fresh = _Job(render, revision, asyncio.get_running_loop().create_future(), time.monotonic())
            job = self._waiting.setdefault(page, fresh)
            # A render that has not begun will see the newest revision, and so serves the earlier readers too.
            job.revision, job.readers = revision, job.readers + 1
            self._start_next()
        return await asyncio.shield(job.outcome)

    def _start_next(self) -> None:
        if self._waiting and len(self._running) < self._at_once:
            now = time.monotonic()
            page = max(self._waiting, key=lambda each: self._waiting[each].urgency(now))
            job = self._waiting.pop(page)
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
