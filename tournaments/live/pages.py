"""Pages rendered once for each revision, and kept compressed."""

import asyncio
import gzip
import zlib
from collections.abc import Mapping, MutableMapping
from functools import lru_cache, partial
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from cachetools import LRUCache
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.utils.translation import get_language_from_request

from tournaments.live.protocol import App, Headers, Scope, Send, replay, respond
from tournaments.live.queue import RenderQueue

CAPACITY_BYTES = 48_000_000
RENDERS_AT_ONCE = 2  # More would only share the interpreter; one would let a large download stop the rest.
# What a public page may depend on. Anything else, such as a tracking tag, would only split the cache.
PARAMETERS = frozenset({"after", "area", "by", "page", "q", "rule", "show"})


class Page(NamedTuple):
    revision: int
    status: int
    headers: Headers
    tag: bytes
    body: bytes
    packed: bytes


class _Key(NamedTuple):
    path: str
    query: bytes
    host: bytes
    scheme: str
    proxied: bytes
    language: bytes


@lru_cache(maxsize=1024)
def _language(cookie: bytes, accepted: bytes) -> bytes:
    request = HttpRequest()
    request.COOKIES = parse_cookie(cookie.decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return get_language_from_request(request).encode()


def _known_parameters(query: bytes) -> bytes:
    pairs = parse_qsl(query.decode("latin-1"))
    return urlencode(sorted(pair for pair in pairs if pair[0] in PARAMETERS)).encode()


class PageCache:
    def __init__(self, site: App) -> None:
        self._site = site
        self._pages: LRUCache[_Key, Page] = LRUCache(CAPACITY_BYTES, _size)
        self._queue: RenderQueue[Page] = RenderQueue(RENDERS_AT_ONCE)

    async def serve(self, scope: Scope, headers: Mapping[bytes, bytes], revision: int, send: Send) -> None:
        key = _Key(
            scope["path"],
            scope["query_string"] and _known_parameters(scope["query_string"]),
            headers[b"host"],
            scope["scheme"],
            headers.get(b"x-forwarded-proto", b""),
            _language(headers.get(b"cookie", b""), headers.get(b"accept-language", b"")),
        )
        page = self._pages.get(key)
        if page is None or page.revision != revision:
            page = await self._queue.result(key, revision, partial(self._render, scope, key))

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
            (b"accept-language", key.language),
            (b"x-forwarded-proto", key.proxied),
        ]
        start: dict[str, Any] = {}
        chunks: list[bytes] = []

        async def collect(message: MutableMapping[str, Any]) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
            chunks.append(message.get("body", b""))

        await self._site(
            {**scope, "method": "GET", "headers": headers, "query_string": key.query}, replay(b""), collect
        )
        page = await asyncio.to_thread(_page, revision, start["status"], start["headers"], b"".join(chunks))
        if page.status == 200 and _size(page) < CAPACITY_BYTES / 4:
            self._pages[key] = page
        return page


def _size(page: Page) -> int:
    return len(page.body) + len(page.packed) + 2000


def _page(revision: int, status: int, headers: Headers, body: bytes) -> Page:
    tag = b'W/"%x-%x"' % (revision, zlib.crc32(body))
    kept = [
        header for header in headers if header[0] not in (b"content-length", b"set-cookie", b"vary", b"etag")
    ]
    kept += [
        (b"etag", tag),
        (b"vary", b"Accept-Encoding, Accept-Language, Cookie" if revision else b"Accept-Encoding"),
    ]
    return Page(revision, status, kept, tag, body, gzip.compress(body, 6))
