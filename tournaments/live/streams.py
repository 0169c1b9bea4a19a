"""Server-sent events: one on connecting, and one after changes."""

import asyncio
import time
from dataclasses import dataclass, field
from itertools import islice

from django.conf import settings
from django.utils.crypto import salted_hmac

from tournaments.live.protocol import SECURITY_HEADERS, Receive, Send, hang_up, refuse
from tournaments.live.watcher import DatabaseDown, State, Watcher

POLL_SECONDS = 0.05
# Each viewer fetches its page after an event. A hall is told in turns, which leaves room for saves between.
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


class Streams:
    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._halls: dict[str, set[_Viewer]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._open = 0
        self.closing = False  # A stream never ends by itself, and the server waits for it to shut down.

    async def serve(self, slug: str, state: State, has_key: bool, receive: Receive, send: Send) -> None:
        if self._open >= settings.MAX_STREAMS:
            await refuse(send, 503, f"This server follows {settings.MAX_STREAMS} pages at most.")
            return
        viewer = _Viewer(has_key, state.revision)
        viewer.tell(b"retry: 2000\n" + revision_event(state.revision))
        if slug not in self._halls:
            self._halls[slug] = set()
            task = asyncio.create_task(self._follow(slug))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        hall = self._halls[slug]
        hall.add(viewer)
        self._open += 1
        leaving = asyncio.create_task(_until_gone(receive, viewer))
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            while await viewer.wake.wait() and viewer.news is not None:
                viewer.wake.clear()
                await send({"type": "http.response.body", "body": viewer.news, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            leaving.cancel()
            hall.discard(viewer)
            self._open -= 1

    async def _follow(self, slug: str) -> None:
        hall, known, last_word = self._halls[slug], None, time.monotonic()
        behind: dict[_Viewer, None] = {}  # in the order of their turns
        while hall:
            try:
                state = None if self.closing else await self._watcher.state(slug)
            except DatabaseDown:
                # Ending the streams shows the pages as stale. They come back by themselves.
                state = None
            if state is None or state != known:
                known = state
                for viewer in hall:
                    if state is None or not (state.is_public or viewer.has_key):
                        viewer.tell(None)
                    elif viewer.revision != state.revision:
                        behind[viewer] = None
            if state and behind:
                news = revision_event(state.revision)
                for viewer in list(islice(behind, VIEWERS_PER_TURN)):
                    del behind[viewer]
                    viewer.revision = state.revision
                    viewer.tell(news)
            if time.monotonic() - last_word > HEARTBEAT_SECONDS:
                last_word = time.monotonic()
                for viewer in hall:
                    if not viewer.wake.is_set():
                        viewer.tell(b"event: heartbeat\ndata:\n\n")
            await asyncio.sleep(TURN_SECONDS if behind else POLL_SECONDS)
        del self._halls[slug]


async def _until_gone(receive: Receive, viewer: _Viewer) -> None:
    await hang_up(receive)
    viewer.tell(None)
