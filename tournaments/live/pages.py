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
_HEADERS_NOT_KEPT = (b"content-length", b"set-cookie", b"vary", b"etag")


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
    known = sorted((name, value) for name, value in pairs if name in PARAMETERS)
    return urlencode(known).encode()


class PageCache:
    def __init__(self, site: App, renders_at_once: int) -> None:
        self._site = site
        self._pages: LRUCache[_Key, Page] = LRUCache(CAPACITY_BYTES, attrgetter("size"))
        self._queue: RenderQueue[Page] = RenderQueue(renders_at_once)

    async def serve(self, slug: str, revision: int, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        key = _Key(
            path=scope["path"],
            query=_known_parameters(scope),
            host=headers[b"host"],
            scheme=scope["scheme"],
            proxied=headers.get(b"x-forwarded-proto", b""),
            language=language(headers),
        )
        page = self._pages.get(key)
        if page is None or page.revision != revision:
            render = partial(self._render, scope, key)
            waiting = asyncio.create_task(self._queue.result(slug, key, revision, render))
            page = await unless_gone(receive, waiting)
            if page is None:
                waiting.cancel()
                return
        await _send_page(page, headers, send)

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
    tag = b'W/"%x-%x"' % (revision, zlib.crc32(answer.body))
    # Only static files have no revision, and they are the same in every language.
    vary = b"Accept-Encoding, Accept-Language, Cookie" if revision else b"Accept-Encoding"
    kept = [(name, value) for name, value in answer.headers if name not in _HEADERS_NOT_KEPT]
    packed = gzip.compress(answer.body, compresslevel=6)
    key_size = sum(map(sys.getsizeof, key))
    return Page(
        revision=revision,
        status=answer.status,
        headers=[*kept, (b"etag", tag), (b"vary", vary)],
        tag=tag,
        body=answer.body,
        packed=packed,
        size=len(answer.body) + len(packed) + key_size + _BYTES_AROUND_A_PAGE,
    )


async def _send_page(page: Page, request_headers: dict[bytes, bytes], send: Send) -> None:
    if page.status == 200 and request_headers.get(b"if-none-match") == page.tag:
        await respond(send, 304, page.headers)
        return
    headers = page.headers.copy()
    body = page.body
    if b"gzip" in request_headers.get(b"accept-encoding", b""):
        headers.append((b"content-encoding", b"gzip"))
        body = page.packed
    headers.append((b"content-length", b"%d" % len(body)))
    await respond(send, page.status, headers, body)
