"""The ASGI application: streams and cached public pages here, everything else handed on to Django."""

import asyncio
import re
import signal
import threading
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.utils.crypto import constant_time_compare

from tournaments.engine.limits import MAX_FILE_BYTES
from tournaments.live import headers
from tournaments.live.pages import PageCache
from tournaments.live.protocol import Receive, Scope, Send, TooLarge, refuse, replay, whole_body
from tournaments.live.routes import Routes, whole_field_of
from tournaments.live.streams import Streams, stream_key
from tournaments.live.watcher import DatabaseDown, Watcher
from tournaments.selectors.watching import Status

_PUBLIC_PATH = re.compile(r"/t/(?P<slug>[-\w]{1,80})/(?P<page>.*)", re.ASCII)
_STATIC_PATH = re.compile(r"/static/\w+/")
_RENDERS_AT_ONCE = 3  # More would only share the interpreter.
_DATABASE_DOWN = "The database does not answer. Nothing is lost. Try again in a moment."
_TOO_LARGE = f"An upload can be {MAX_FILE_BYTES // 10**6} MB at most. Nothing was changed."


class Front:
    def __init__(self, site: Any) -> None:
        self._routes = Routes(site)
        # Spectators have threads of their own, so that organisers never queue behind them.
        spectators: Any = WSGIMiddleware(site, workers=_RENDERS_AT_ONCE)
        self._pages = PageCache(spectators, _RENDERS_AT_ONCE)
        self._large_pages = PageCache(self._routes.large_reads, renders_at_once=2)
        self._watcher = Watcher()
        self._streams = Streams(self._watcher)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
        elif scope["type"] != "http":
            await self._routes.organisers(scope, receive, send)
        elif headers.are_too_large(scope):
            await refuse(send, 431, "The request's headers are too large. Clear this site's cookies.")
        elif headers.name_an_odd_charset(scope):
            await refuse(send, 415, "This character set is not read. Send UTF-8.")
        elif not headers.is_our_host(dict(scope["headers"])):
            await refuse(send, 400, "This address is not one of the server's. Add it to SWISSAPP_HOSTS.")
        elif scope["method"] not in ("GET", "HEAD"):
            await self._with_body(scope, receive, send)
        else:
            try:
                await self._read(scope, receive, send)
            except DatabaseDown:
                await refuse(send, 503, _DATABASE_DOWN)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        self._end_streams_on_shutdown()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await asyncio.to_thread(self._routes.stop_workers)
        await send({"type": "lifespan.shutdown.complete"})

    def _end_streams_on_shutdown(self) -> None:
        """ASGI tells of a shutdown only once every connection has closed, so listen for the signal itself."""
        handlers: dict[int, Any] = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}

        def stop(number: int, frame: object) -> None:
            self._streams.closing = True
            handlers[number](number, frame)

        for number, handler in handlers.items():
            if callable(handler) and threading.current_thread() is threading.main_thread():
                signal.signal(number, stop)

    async def _read(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"]
        public = _PUBLIC_PATH.fullmatch(path)
        if public:
            await self._public(scope, public["slug"], public["page"], receive, send)
            return
        static = _STATIC_PATH.match(path)
        if static and not settings.DEBUG:
            # Another machine's stamp names the same files.
            ours = {**scope, "path": settings.STATIC_URL + path[static.end() :]}
            await self._pages.serve("", 0, ours, receive, send)
        else:
            await self._uncached(scope, receive, send)

    async def _public(self, scope: Scope, slug: str, page: str, receive: Receive, send: Send) -> None:
        status = await self._watcher.status(slug)
        if page == "events":
            await self._stream(scope, slug, status, receive, send)
        elif status and status.is_public:
            is_large = whole_field_of(scope["path"]) and await self._watcher.is_large(slug, status)
            pages = self._large_pages if is_large else self._pages
            await pages.serve(slug, status.revision, scope, receive, send)
        else:
            await self._uncached(scope, receive, send)

    async def _stream(
        self, scope: Scope, slug: str, status: Status | None, receive: Receive, send: Send
    ) -> None:
        query = parse_qs(scope["query_string"].decode("latin-1"))
        key = query.get("key", [""])[0]
        has_key = bool(key) and constant_time_compare(key, stream_key(slug))
        if status and (status.is_public or has_key):
            await self._streams.serve(slug, status, has_key, receive, send)
        else:
            await refuse(send, 404, "There is no such tournament, or it is private.")

    async def _uncached(self, scope: Scope, receive: Receive, send: Send) -> None:
        site = self._routes.for_reading(scope["path"])
        slug = whole_field_of(scope["path"])
        if slug:
            # Django then says what is wrong, in the shape that this address's readers expect.
            with suppress(DatabaseDown):
                status = await self._watcher.status(slug)
                if status and await self._watcher.is_large(slug, status):
                    site = self._routes.large_reads
        await site(scope, replay(b"", then=receive), send)

    async def _with_body(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Take the whole body first, so that a phone on poor wifi holds no thread."""
        try:
            body = await whole_body(scope, receive, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        except TooLarge:
            await refuse(send, 413, _TOO_LARGE)
            return
        if body is None:
            return
        others = [(name, value) for name, value in scope["headers"] if name != b"content-length"]
        whole = {**scope, "headers": [*others, (b"content-length", b"%d" % len(body))]}
        site = self._routes.for_writing(scope["path"], len(body))
        await site(whole, replay(body, then=receive), send)
