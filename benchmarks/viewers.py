"""Load on loopback, from a process of its own. Raw sockets, so that the client is not what is measured."""

import asyncio
import itertools
import re
import resource
import time

import uvloop

HEADERS = "Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\nAccept-Language: en-GB,en;q=0.9\r\n"


class Connection:
    async def open(self, port):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
        return self

    async def ask(self, path, more=""):
        self.writer.write(f"GET {path} HTTP/1.1\r\n{HEADERS}{more}\r\n".encode())
        head = await self.reader.readuntil(b"\r\n\r\n")
        if head[9:12] not in (b"200", b"304"):
            raise RuntimeError(head)
        return head

    async def get(self, path, more=""):
        head = await self.ask(path, more)
        length = re.search(rb"content-length: (\d+)", head)
        if length:
            await self.reader.readexactly(int(length[1]))
        return head


def requests_per_second(port, path, seconds=3, connections=50):
    """A "{}" in the path is filled with a number that never repeats."""
    serial = itertools.count()

    async def read(until):
        connection = await Connection().open(port)
        while time.perf_counter() < until:
            await connection.get(path.format(next(serial)))
        connection.writer.close()

    async def load():
        started = time.perf_counter()
        await asyncio.gather(*(read(started + seconds) for _ in range(connections)))
        return next(serial) / (time.perf_counter() - started)

    return uvloop.run(load())


def follow(port, stream, paths, ready, seconds):
    """One viewer for each path, doing what the page does. Gives when each had which revision on its screen."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))

    async def view(path, seen, arrived):
        pages = await Connection().open(port)
        events = await Connection().open(port)
        changed = asyncio.Event()
        tag = ""
        shown = 0

        async def fetch():
            nonlocal tag, shown
            head = await pages.get(path, tag and f"If-None-Match: {tag}\r\n")
            tag = re.search(rb"etag: (\S+)", head)[1].decode()
            shown = int(tag[3:].partition("-")[0], 16)
            seen.append((shown, time.time()))

        async def listen():
            while line := await events.reader.readline():
                told = re.search(rb'"revision": "(\d+)"', line)
                if told and int(told[1]) != shown:
                    changed.set()

        await fetch()
        await events.ask(stream)
        arrived.set()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(listen())
            while await changed.wait():
                changed.clear()
                await fetch()

    async def crowd():
        viewers = [([], asyncio.Event()) for _ in paths]
        tasks = [
            asyncio.create_task(view(path, *viewer)) for path, viewer in zip(paths, viewers, strict=True)
        ]
        await asyncio.wait_for(asyncio.gather(*(arrived.wait() for _, arrived in viewers)), 60)
        ready.set()
        ended, _ = await asyncio.wait(tasks, timeout=seconds)
        for failed in ended:
            failed.result()
        return [seen for seen, _ in viewers]

    return uvloop.run(crowd())
