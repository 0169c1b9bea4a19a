"""Requests made straight to an ASGI application, so that a test decides the order of everything."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import wraps

from tournaments.live.protocol import replay


def in_a_loop(test):
    """In a thread, because Playwright may have left a loop running in this one."""

    @wraps(test)
    def run(*arguments, **fixtures):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, asyncio.wait_for(test(*arguments, **fixtures), 120)).result()

    return run


async def settle():
    """Lets every task get as far as it can without a thread's help."""
    for _ in range(20):
        await asyncio.sleep(0)


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


class Visitor:
    """Awaiting one gives the status of the answer, or None after hanging up."""

    def __init__(self, application, request, address="192.0.2.1", body=b"", headers=()):
        method, _, target = request.partition(" ")
        path, _, query = target.partition("?")
        scope = {
            "type": "http",
            "http_version": "1.1",
            "scheme": "http",
            "method": method,
            "path": path,
            "query_string": query.encode(),
            "client": (address, 1),
            "headers": [(b"host", b"localhost"), *headers],
        }
        self.status, self.body = None, b""
        self._gone = asyncio.Event()
        self.task = asyncio.create_task(application(scope, replay(body, then=self._leave), self._read))

    def hang_up(self):
        self._gone.set()

    async def _leave(self):
        await self._gone.wait()
        return {"type": "http.disconnect"}

    async def _read(self, message):
        self.status = message.get("status", self.status)
        self.body += message.get("body", b"")

    def __await__(self):
        yield from self.task.__await__()
        return self.status
