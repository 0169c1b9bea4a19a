"""Keeps track of revisions for the whole process, with one query at a time."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from cachetools import LRUCache
from django.db import Error, connection

from tournaments.selectors.watching import Status, field_size, statuses_of

logger = logging.getLogger(__name__)

# Entries times rounds. Up to here, the slowest download takes about a tenth of a second.
LARGE_FIELD = 5000


class DatabaseDown(Exception):
    pass


def _read_statuses(slugs: list[str]) -> dict[str, Status]:
    try:
        return statuses_of(slugs)
    except Error:
        connection.close()
        raise


def _is_large(slug: str) -> bool:
    try:
        return field_size(slug) > LARGE_FIELD
    except Error:
        return False  # The page itself will report the trouble.


def _settle(answer: "asyncio.Future[Status | None]", slug: str, statuses: dict[str, Status] | None) -> None:
    if answer.done():
        return  # Its visitor has left.
    if statuses is None:
        answer.set_exception(DatabaseDown())
    else:
        answer.set_result(statuses.get(slug))


class Watcher:
    """Every answer comes from a query that began after the question was asked.

    So a page is never stale, whichever process made the change. All who ask while one query runs share the
    next, which keeps the cost the same for ten viewers and for ten thousand.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "watcher")
        self._waiting: dict[str, list[asyncio.Future[Status | None]]] = {}
        self._task: asyncio.Task[None] | None = None
        self._down = False
        self._sizes: LRUCache[tuple[str, int], asyncio.Future[bool]] = LRUCache(256)

    async def is_large(self, slug: str, status: Status) -> bool:
        key = (slug, status.revision)
        if key not in self._sizes:
            self._sizes[key] = asyncio.get_running_loop().run_in_executor(self._thread, _is_large, slug)
        return await asyncio.shield(self._sizes[key])

    def status(self, slug: str) -> "asyncio.Future[Status | None]":
        """None for a tournament that does not exist. Raises DatabaseDown."""
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[Status | None] = loop.create_future()
        self._waiting.setdefault(slug, []).append(answer)
        if self._task is None or self._task.done():
            self._task = loop.create_task(self._answer_all())
        return answer

    async def _answer_all(self) -> None:
        while self._waiting:
            asked, self._waiting = self._waiting, {}
            statuses = await self._query(list(asked))
            for slug, answers in asked.items():
                for answer in answers:
                    _settle(answer, slug, statuses)

    async def _query(self, slugs: list[str]) -> dict[str, Status] | None:
        loop = asyncio.get_running_loop()
        # The connection is kept between queries, so the first failure may only mean that it has gone stale.
        tries = 1 if self._down else 2
        for tries_left in reversed(range(tries)):
            try:
                statuses = await loop.run_in_executor(self._thread, _read_statuses, slugs)
            except Error as error:
                if not tries_left and not self._down:
                    logger.error("The database does not answer: %s", error)
            else:
                self._down = False
                return statuses
        self._down = True
        return None
