"""Server-sent events: one on connecting, and one after changes."""

import asyncio
import time
from dataclasses import dataclass, field
from itertools import islice

from django.conf import settings
from django.utils.crypto import salted_hmac

from tournaments.live.protocol import SECURITY_HEADERS, Receive, Send, hang_up, refuse
from tournaments.live.watcher import DatabaseDown, Watcher
from tournaments.selectors.watching import Status

POLL_SECONDS = 0.05
# Each viewer fetches its page after an event. A crowd is told in turns, which leaves room for saves between.
VIEWERS_PER_TURN = 100
TURN_SECONDS = 0.015
HEARTBEAT_SECONDS = 15

_HEADERS = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no"), *SECURITY_HEADERS]


def stream_key(slug: str) -> str:
    """Lets the screens of a private tournament follow it. The stream tells only that something changed."""
    return salted_hmac("event stream", slug, algorithm="sha256").hexdigest()[:24]


def revision_event(revision: int) -> bytes:
    # The time lets a page correct its own clock.
    return f'data: {{"revision": "{revision}", "now": {int(time.time() * 1000)}}}\n\n'.encode()


@dataclass(eq=False)
class _Viewer:
    has_key: bool
    revision: int
    news: bytes | None = b""  # the latest only, so a slow viewer holds up nobody; None ends the stream
    wake: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, news: bytes | None) -> None:
        if self.news is not None:
            self.news = news
            self.wake.set()


class _Audience:
    """The viewers of one tournament."""

    def __init__(self) -> None:
        self.viewers: set[_Viewer] = set()
        self.behind: dict[_Viewer, None] = {}  # in the order of their turns

    def take_in(self, status: Status | None) -> None:
        """End the streams of those who may no longer see it, and queue those who have missed a change."""
        for viewer in self.viewers:
            if status is None or not (status.is_public or viewer.has_key):
                viewer.tell(None)
            elif viewer.revision != status.revision:
                self.behind[viewer] = None

    def tell_the_next(self, revision: int) -> None:
        news = revision_event(revision)
        for viewer in list(islice(self.behind, VIEWERS_PER_TURN)):
            del self.behind[viewer]
            viewer.revision = revision
            viewer.tell(news)

    def send_heartbeat(self) -> None:
        for viewer in self.viewers:
            if not viewer.wake.is_set():
                viewer.tell(b"event: heartbeat\ndata:\n\n")


class Streams:
    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._audiences: dict[str, _Audience] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._open = 0
        self.closing = False  # A stream never ends by itself, and the server waits for it to shut down.

    async def serve(self, slug: str, status: Status, has_key: bool, receive: Receive, send: Send) -> None:
        if self._open >= settings.MAX_STREAMS:
            await refuse(send, 503, f"This server follows {settings.MAX_STREAMS} pages at most.")
            return
        viewer = _Viewer(has_key=has_key, revision=status.revision)
        viewer.tell(b"retry: 2000\n" + revision_event(status.revision))
        audience = self._audience_of(slug)
        audience.viewers.add(viewer)
        self._open += 1
        leaving = asyncio.create_task(_until_gone(receive, viewer))
        try:
            await _relay(viewer, send)
        finally:
            leaving.cancel()
            audience.viewers.discard(viewer)
            self._open -= 1

    def _audience_of(self, slug: str) -> _Audience:
        if slug not in self._audiences:
            self._audiences[slug] = _Audience()
            task = asyncio.create_task(self._follow(slug))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return self._audiences[slug]

    async def _follow(self, slug: str) -> None:
        audience = self._audiences[slug]
        known = None
        last_heartbeat = time.monotonic()
        while audience.viewers:
            status = await self._status(slug)
            if status is None or status != known:
                known = status
                audience.take_in(status)
            if status and audience.behind:
                audience.tell_the_next(status.revision)
            if time.monotonic() - last_heartbeat > HEARTBEAT_SECONDS:
                last_heartbeat = time.monotonic()
                audience.send_heartbeat()
            await asyncio.sleep(TURN_SECONDS if audience.behind else POLL_SECONDS)
        del self._audiences[slug]

    async def _status(self, slug: str) -> Status | None:
        """None ends the streams, which shows the pages as stale. They come back by themselves."""
        if self.closing:
            return None
        try:
            return await self._watcher.status(slug)
        except DatabaseDown:
            return None


async def _relay(viewer: _Viewer, send: Send) -> None:
    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
    while await viewer.wake.wait() and viewer.news is not None:
        viewer.wake.clear()
        await send({"type": "http.response.body", "body": viewer.news, "more_body": True})
    await send({"type": "http.response.body"})


async def _until_gone(receive: Receive, viewer: _Viewer) -> None:
    await hang_up(receive)
    viewer.tell(None)
