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
    slug: str
    page: Hashable
    render: Callable[[int], Awaitable[T]]
    revision: int
    rendered: asyncio.Future[T]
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
        self._running: dict[asyncio.Task[None], _Job[T]] = {}

    async def result(
        self, slug: str, page: Hashable, revision: int, render: Callable[[int], Awaitable[T]]
    ) -> T:
        """If every reader of a page is cancelled before its turn, it is not rendered."""
        job = self._running_job(page, revision)
        if job is None:
            fresh = _Job(
                slug=slug,
                page=page,
                render=render,
                revision=revision,
                rendered=asyncio.get_running_loop().create_future(),
                since=time.monotonic(),
            )
            jobs = self._waiting.setdefault(slug, {})
            job = jobs.setdefault(page, fresh)
            # A render that has not begun will see the newest revision, and so serves the earlier readers too.
            job.revision = revision
        job.readers += 1
        self._start_next()
        try:
            return await asyncio.shield(job.rendered)
        finally:
            job.readers -= 1
            if not job.readers:
                self._drop_if_waiting(job)

    def _drop_if_waiting(self, job: _Job[T]) -> None:
        jobs = self._waiting.get(job.slug, {})
        if jobs.get(job.page) is not job:
            return
        del jobs[job.page]
        if not jobs:
            del self._waiting[job.slug]

    def _running_job(self, page: Hashable, revision: int) -> _Job[T] | None:
        for job in self._running.values():
            if job.page == page and job.revision == revision:
                return job
        return None

    def _start_next(self) -> None:
        if len(self._running) == self._at_once:
            return
        taken = Counter(job.slug for job in self._running.values())
        for slug in sorted(self._waiting, key=taken.__getitem__):
            if taken[slug] < self._at_once - 1:
                self._start(slug)
                return

    def _start(self, slug: str) -> None:
        jobs = self._waiting.pop(slug)
        now = time.monotonic()
        job = max(jobs.values(), key=lambda each: each.urgency(now))
        del jobs[job.page]
        if jobs:
            self._waiting[slug] = jobs  # now behind the other tournaments
        task = asyncio.create_task(self._run(job))
        self._running[task] = job
        task.add_done_callback(self._finished)

    async def _run(self, job: _Job[T]) -> None:
        try:
            job.rendered.set_result(await job.render(job.revision))
        except Exception as error:
            job.rendered.set_exception(error)

    def _finished(self, task: asyncio.Task[None]) -> None:
        del self._running[task]
        self._start_next()
