"""Keeps track of revisions for the whole process, with one query at a time."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from cachetools import LRUCache
from django.db import Error, connection

from tournaments.models import Round, Team, Tournament

logger = logging.getLogger(__name__)

# Entries times rounds. Up to here, the slowest download takes about a tenth of a second.
LARGE_FIELD = 5000


class State(NamedTuple):
    revision: int
    is_public: bool


class DatabaseDown(Exception):
    pass


def _read_states(slugs: list[str]) -> dict[str, State]:
    rows = Tournament.objects.filter(slug__in=slugs, deleted_at=None).values_list(
        "slug", "revision", "visibility"
    )
    try:
        return {slug: State(revision, seen != Tournament.Visibility.PRIVATE) for slug, revision, seen in rows}
    except Error:
        connection.close()
        raise


def _is_large(slug: str) -> bool:
    try:
        entries = Team.objects.filter(tournament__slug=slug).count()
        rounds = Round.objects.filter(tournament__slug=slug).count()
    except Error:
        return False  # The page itself will report the trouble.
    return entries * (rounds + 1) > LARGE_FIELD


class Watcher:
    """Every answer comes from a query that began after the question was asked.

    So a page is never stale, whichever process made the change. All who ask while one query runs share the
    next, which keeps the cost the same for ten viewers and for ten thousand.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "watcher")
        self._waiting: dict[str, list[asyncio.Future[State | None]]] = {}
        self._task: asyncio.Task[None] | None = None
        self._down = False
        self._sizes: LRUCache[tuple[str, int], asyncio.Future[bool]] = LRUCache(256)

    async def is_large(self, slug: str, state: State) -> bool:
        key = (slug, state.revision)
        if key not in self._sizes:
            self._sizes[key] = asyncio.get_running_loop().run_in_executor(self._thread, _is_large, slug)
        return await asyncio.shield(self._sizes[key])

    def state(self, slug: str) -> "asyncio.Future[State | None]":
        """None for a tournament that does not exist. Raises DatabaseDown."""
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[State | None] = loop.create_future()
        self._waiting.setdefault(slug, []).append(answer)
        if self._task is None or self._task.done():
            self._task = loop.create_task(self._answer_all())
        return answer

    async def _answer_all(self) -> None:
        while self._waiting:
            asked, self._waiting = self._waiting, {}
            states = await self._query(list(asked))
            for slug, answers in asked.items():
                for answer in answers:
                    if answer.done():
                        continue
                    if states is None:
                        answer.set_exception(DatabaseDown())
                    else:
                        answer.set_result(states.get(slug))

    async def _query(self, slugs: list[str]) -> dict[str, State] | None:
        loop = asyncio.get_running_loop()
        # The connection is kept between queries, so the first failure may only mean that it has gone stale.
        for attempt in range(1 if self._down else 0, 2):
            try:
                states = await loop.run_in_executor(self._thread, _read_states, slugs)
            except Error as error:
                if attempt and not self._down:
                    logger.error("The database does not answer: %s", error)
            else:
                self._down = False
                return states
        self._down = True
        return None
