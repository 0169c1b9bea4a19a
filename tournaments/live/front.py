"""The ASGI application: streams and cached public pages here, everything else handed on to Django."""

import re
import signal
import threading
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qs

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.utils.crypto import constant_time_compare

from tournaments.engine.limits import MAX_FILE_BYTES
from tournaments.live.pages import RENDERS_AT_ONCE, PageCache
from tournaments.live.protocol import App, Receive, Scope, Send, refuse, replay
from tournaments.live.streams import Streams, stream_key
from tournaments.live.watcher import DatabaseDown, Watcher

_PUBLIC_PATH = re.compile(r"/t/([-\w]{1,80})/(.*)", re.ASCII)
_STATIC_PATH = re.compile(r"/static/\w+/")


@lru_cache(maxsize=64)
def _is_our_host(host: bytes) -> bool:
    domain, _ = split_domain_port(host.decode("latin-1"))
    return bool(domain) and validate_host(domain, settings.ALLOWED_HOSTS)


class Front:
    def __init__(self, site: Any) -> None:
        # Spectators have threads of their own, so that organisers never queue behind them.
        organisers: Any = WSGIMiddleware(site, workers=12)
        spectators: Any = WSGIMiddleware(site, workers=RENDERS_AT_ONCE)
        self._site: App = organisers
        self._pages = PageCache(spectators)
        self._watcher = Watcher()
        self._streams = Streams(self._watcher)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            self._end_streams_on_shutdown()
        if scope["type"] != "http":
            await self._site(scope, receive, send)
            return
        headers, path = dict(scope["headers"]), scope["path"]
        if not _is_our_host(headers.get(b"host", b"")):
            await refuse(send, 400, "This address is not one of the server's. Add it to SWISSAPP_HOSTS.")
        elif scope["method"] not in ("GET", "HEAD"):
            await self._with_body(scope, headers, receive, send)
        elif public := _PUBLIC_PATH.fullmatch(path):
            await self._public(scope, headers, public[1], public[2], receive, send)
        elif (static := _STATIC_PATH.match(path)) and not settings.DEBUG:
            # Another machine's stamp names the same files.
            await self._pages.serve(
                {**scope, "path": settings.STATIC_URL + path[static.end() :]}, headers, 0, send
            )
        else:
            await self._site(scope, receive, send)

    def _end_streams_on_shutdown(self) -> None:
        """ASGI tells of a shutdown only once every connection has closed, so listen for the signal itself."""
        servers: dict[int, Any] = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}

        def stop(number: int, frame: object) -> None:
            self._streams.closing = True
            servers[number](number, frame)

        for number, handler in servers.items():
            if callable(handler) and threading.current_thread() is threading.main_thread():
                signal.signal(number, stop)

    async def _public(
        self, scope: Scope, headers: dict[bytes, bytes], slug: str, page: str, receive: Receive, send: Send
    ) -> None:
        try:
            state = await self._watcher.state(slug)
        except DatabaseDown:
            await refuse(send, 503, "The database does not answer. Nothing is lost. Try again in a moment.")
            return
        if page == "events":
            key = parse_qs(scope["query_string"].decode("latin-1")).get("key", [""])[0]
            has_key = bool(key) and constant_time_compare(key, stream_key(slug))
            if state and (state.is_public or has_key):
                await self._streams.serve(slug, state, has_key, receive, send)
            else:
                await refuse(send, 404, "There is no such tournament, or it is private.")
        elif state and state.is_public:
            await self._pages.serve(scope, headers, state.revision, send)
        else:
            await self._site(scope, receive, send)

    async def _with_body(
        self, scope: Scope, headers: dict[bytes, bytes], receive: Receive, send: Send
    ) -> None:
        """Take the whole body first, so that a phone on poor wifi holds no thread."""
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body, size, more = bytearray(), 0, True
        announced = int(headers.get(b"content-length", 0))
        # Somewhat too much is read and dropped: a sender that is cut off never sees the refusal.
        while more and max(size, announced) <= 10 * limit:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            chunk, more = message.get("body", b""), message.get("more_body", False)
            size += len(chunk)
            if max(size, announced) <= limit:
                body += chunk
        if max(size, announced) > limit:
            await refuse(
                send, 413, f"An upload can be {MAX_FILE_BYTES // 10**6} MB at most. Nothing was changed."
            )
            return
        others = [header for header in scope["headers"] if header[0] != b"content-length"]
        whole = {**scope, "headers": [*others, (b"content-length", b"%d" % len(body))]}
        await self._site(whole, replay(bytes(body)), send)
