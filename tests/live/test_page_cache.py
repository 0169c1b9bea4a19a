import asyncio
from functools import partial

from tests.live.visitors import Visitor, in_a_loop, settle
from tournaments.live import headers, pages
from tournaments.live.protocol import respond


class Site:
    """Renders a page that holds "slow" only once it is released."""

    def __init__(self):
        self.rendered = []
        self.released = asyncio.Event()
        self._cache = pages.PageCache(self, renders_at_once=3)

    async def __call__(self, scope, receive, send):
        self.rendered.append(scope["query_string"].decode())
        if b"slow" in scope["query_string"]:
            await self.released.wait()
        await respond(send, 200, [], b"page")

    def visit(self, slug, page):
        return Visitor(partial(self._cache.serve, slug, 1), f"GET /t/{slug}/{page}")

    def fetch(self, path):
        return Visitor(partial(self._cache.serve, "", 0), f"GET {path}")


@in_a_loop
async def test_a_file_is_made_once_whatever_its_query():
    site = Site()
    for number in range(3):
        await site.visit("cup", f"download/tournament.xlsx?q={number}")
        await site.fetch(f"/static/1/css/site.css?page={number}")
    assert site.rendered == ["", ""]


@in_a_loop
async def test_long_queries_count_against_the_capacity(monkeypatch):
    monkeypatch.setattr(pages, "CAPACITY_BYTES", 300_000)
    site = Site()
    for letter in "abcdeffa":
        await site.visit("cup", f"?q={letter * 60_000}")
    assert "".join(query[-1] for query in site.rendered) == "abcdefa"


def test_long_headers_are_read_but_not_remembered():
    headers._language.cache_clear()
    headers._is_allowed.cache_clear()
    assert headers.language({b"cookie": b"django_language=ja; other=" + b"x" * 5000}) == "ja"
    assert not headers.is_our_host({b"host": b"x" * 5000})
    assert headers._language.cache_info().currsize == headers._is_allowed.cache_info().currsize == 0


@in_a_loop
async def test_one_tournaments_slow_pages_hold_up_no_other():
    site = Site()
    flood = [site.visit("huge", f"?q=slow{number}") for number in range(10)]
    await settle()
    assert await site.visit("cup", "") == 200
    site.released.set()
    assert [await each for each in flood] == [200] * 10


@in_a_loop
async def test_a_page_that_nobody_waits_for_any_more_is_not_rendered():
    site = Site()
    queries = ("slow1", "slow2", "left", "shared", "shared")
    *_, alone, leaving, staying = visitors = [site.visit("cup", f"?q={query}") for query in queries]
    await settle()
    alone.hang_up()
    leaving.hang_up()
    await settle()
    site.released.set()
    assert [await each for each in visitors] == [200, 200, None, None, 200]
    assert (site.rendered, staying.body) == (["q=slow1", "q=slow2", "q=shared"], b"page")
