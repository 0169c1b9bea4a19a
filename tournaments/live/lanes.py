"""Threads set aside for one kind of request, so that a flood of that kind holds up no other."""

import asyncio
import threading
from collections import Counter
from typing import Any
from weakref import WeakValueDictionary

from a2wsgi import WSGIMiddleware

from tournaments.live.headers import unavailable
from tournaments.live.protocol import Answer, Receive, Scope, Send, collect, replay, respond, unless_gone
from tournaments.services.workers import Busy, Visit, Workers, shared_workers, visit

# One address can fill only a part of the queue.
_ADDRESSES_TO_FILL_THE_QUEUE = 4


async def _send(send: Send, answer: Answer) -> None:
    await respond(send, answer.status, answer.headers, answer.body)


class Lane:
    """Addresses take turns, and a request whose visitor has hung up loses its place."""

    def __init__(
        self, site: Any, *, threads: int, places: int, processes: int = 0, stops_on_hang_up: bool = True
    ) -> None:
        """`places` is how many requests one address may have here. `processes` are for `run_apart`."""
        self._site: Any = WSGIMiddleware(site, workers=threads)
        self._threads = threads
        self._places = places
        self._stops_on_hang_up = stops_on_hang_up
        self.workers = Workers(processes, queue=threads) if processes else shared_workers
        self._free_threads = asyncio.Semaphore(threads)
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._present: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The whole body must have arrived: it is the first message, and the next means a hang-up."""
        address, _port = scope.get("client") or ("", 0)
        if self._is_full(address):
            await _send(send, unavailable(scope, Busy()))
            return
        self._present += Counter([address])
        try:
            answer = await self._answer(scope, address, receive)
        finally:
            self._present -= Counter([address])
        # Only now, so that a visitor who is slow to read holds no thread.
        if answer is not None:
            await _send(send, answer)

    def _is_full(self, address: str) -> bool:
        if self._present[address] >= self._places:
            return True
        return self._present.total() >= self._places * _ADDRESSES_TO_FILL_THE_QUEUE

    async def _answer(self, scope: Scope, address: str, receive: Receive) -> Answer | None:
        message = await receive()
        body = message.get("body", b"")
        started = asyncio.Event()
        gone = threading.Event()

        async def work() -> Answer:
            # An address waits here first, so it always leaves a thread for the others.
            turn = self._turns.setdefault(address, asyncio.Semaphore(self._threads - 1))
            async with turn, self._free_threads:
                started.set()
                visit.set(Visit(self.workers, gone))
                return await collect(self._site, scope, replay(body))

        working = asyncio.create_task(work())
        answer = await unless_gone(receive, working)
        if answer:
            return answer
        if self._stops_on_hang_up:
            gone.set()
        # A thread cannot be stopped, so it stays taken until it has noticed.
        if not started.is_set():
            working.cancel()
        await asyncio.wait([working])
        return None
