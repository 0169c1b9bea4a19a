"""Pages rendered once for each revision, and kept compressed."""

import asyncio
import gzip
import re
import sys
import zlib
from functools import partial
from operator import attrgetter
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from cachetools import LRUCache

from tournaments.live.headers import language
from tournaments.live.protocol import (
    Answer,
    App,
    Headers,
    Receive,
    Scope,
    Send,
    collect,
    replay,
    respond,
    unless_gone,
)
from tournaments.live.queue import RenderQueue

CAPACITY_BYTES = 48_000_000
_BYTES_AROUND_A_PAGE = 2000  # its headers, and Python's own bookkeeping
# What a public page may depend on. Anything else, such as a tracking tag, would only split the cache.
PARAMETERS = frozenset({"after", "area", "by", "page", "q", "rule", "show"})
# These depend on no parameter at all.
_FILE = re.compile(r"/static/|/t/[^/]+/download/")


class Page(NamedTuple):
    revision: int
    status: int
    headers: Headers
    tag: bytes
    body: bytes
    packed: bytes
    size: int  # with its key, whose length the visitor chooses


class _Key(NamedTuple):
    path: str
    query: bytes
    host: bytes
    scheme: str
    proxied: bytes
    language: str


def _known_parameters(scope: Scope) -> bytes:
    if not scope["query_string"] or _FILE.match(scope["path"]):
        return b""
    pairs = parse_qsl(scope["query_string"].decode("latin-1"))
    return urlencode(sorted(pair for pair in pairs if pair[0] in PARAMETERS)).encode()


class PageCache:
    def __init__(self, site: App, renders_at_once: int) -> None:
        self._site = site
        self._pages: LRUCache[_Key, Page] = LRUCache(CAPACITY_BYTES, attrgetter("size"))
        self._queue: RenderQueue[Page] = RenderQueue(renders_at_once)

    async def serve(self, slug: str, revision: int, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        key = _Key(
            scope["path"],
            _known_parameters(scope),
            headers[b"host"],
            scope["scheme"],
            headers.get(b"x-forwarded-proto", b""),
            language(headers),
        )
        page = self._pages.get(key)
        if page is None or page.revision != revision:
            render = partial(self._render, scope, key)
            waiting = asyncio.create_task(self._queue.result(slug, key, revision, render))
            page = await unless_gone(receive, waiting)
            if page is None:
                waiting.cancel()
                return

        if page.status == 200 and headers.get(b"if-none-match") == page.tag:
            await respond(send, 304, page.headers)
            return
        packed = b"gzip" in headers.get(b"accept-encoding", b"")
        body = page.packed if packed else page.body
        encoding = [(b"content-encoding", b"gzip")] if packed else []
        await respond(
            send, page.status, [*page.headers, *encoding, (b"content-length", b"%d" % len(body))], body
        )

    async def _render(self, scope: Scope, key: _Key, revision: int) -> Page:
        """The site is asked as a stranger would ask, so the page can hold nothing of any user."""
        headers = [
            (b"host", key.host),
            (b"accept-language", key.language.encode()),
            (b"x-forwarded-proto", key.proxied),
        ]
        asked = {**scope, "method": "GET", "headers": headers, "query_string": key.query}
        answer = await collect(self._site, asked, replay(b""))
        page = await asyncio.to_thread(_page, key, revision, answer)
        if page.status == 200 and page.size < CAPACITY_BYTES / 4:
            self._pages[key] = page
        return page


def _page(key: _Key, revision: int, answer: Answer) -> Page:
    status, headers, body = answer
    tag = b'W/"%x-%x"' % (revision, zlib.crc32(body))
    kept = [
        header for header in headers if header[0] not in (b"content-length", b"set-cookie", b"vary", b"etag")
    ]
    kept += [
        (b"etag", tag),
        (b"vary", b"Accept-Encoding, Accept-Language, Cookie" if revision else b"Accept-Encoding"),
    ]
    packed = gzip.compress(body, 6)
    size = len(body) + len(packed) + sum(map(sys.getsizeof, key)) + _BYTES_AROUND_A_PAGE
    return Page(revision, status, kept, tag, body, packed, size)
