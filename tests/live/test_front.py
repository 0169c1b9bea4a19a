import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx
import pytest
from django.core.wsgi import get_wsgi_application
from django.db import connections

from tests.made_up import A, B, enter, started
from tournaments.live.front import Front
from tournaments.live.streams import stream_key
from tournaments.services.changes import change_tournament
from tournaments.services.tournaments import delete_tournament, set_visibility


def make_private(tournament):
    set_visibility(tournament, "owner", "private")


def revisions(response):
    return (json.loads(line[5:])["revision"] for line in response.iter_lines() if line.startswith("data: "))


def test_a_stream_speaks_on_connecting_and_after_a_change(server, store):
    tournament = store(started(4))
    with (
        server.client() as client,
        client.stream("GET", f"{tournament.get_absolute_url()}events") as response,
    ):
        heard = revisions(response)
        assert response.headers["content-type"] == "text/event-stream"
        assert next(heard) == str(tournament.revision)
        change_tournament(tournament, "owner", lambda state: enter(state, A, B, "a"))
        assert next(heard) == str(tournament.revision)
        make_private(tournament)
        assert list(heard) == []


def test_a_private_stream_needs_its_key(server, store):
    tournament = store(started(4), visibility="private")
    url = f"{tournament.get_absolute_url()}events?key="
    with server.client() as client:
        assert [client.get(url + key).status_code for key in ("", "wrong", "é", stream_key("other"))] == [
            404
        ] * 4
        with client.stream("GET", url + stream_key(tournament.slug)) as response:
            assert next(revisions(response)) == str(tournament.revision)


@pytest.mark.parametrize("hide", [make_private, lambda tournament: delete_tournament(tournament, "owner")])
def test_a_cached_page_does_not_outlive_a_change_by_an_instant(server, store, hide):
    tournament = store(started(4))
    url = tournament.get_absolute_url()
    with server.client() as client:
        first = client.get(url)
        assert client.get(url, headers={"If-None-Match": first.headers["etag"]}).status_code == 304
        change_tournament(tournament, "owner", lambda state: replace(state, name="Autumn Cup"))
        assert "Autumn Cup" in client.get(url, headers={"If-None-Match": first.headers["etag"]}).text
        hide(tournament)
        assert client.get(url).status_code == 404


def test_a_cached_page_carries_nothing_of_whoever_asked_first(server, store, organiser):
    url = store(started(4)).get_absolute_url()
    with (
        server.client(cookies={"sessionid": organiser.session.session_key}) as signed_in,
        server.client() as stranger,
    ):
        assert "owner" in signed_in.get("/").text
        first, second = signed_in.get(f"{url}?tracking=mine"), stranger.get(url)
    assert first.text == second.text
    assert not any(word in first.text for word in ("owner", "csrf", "tracking"))
    assert "set-cookie" not in first.headers


def test_a_private_page_that_its_organiser_has_seen_stays_hidden(server, store, organiser):
    url = store(started(4), visibility="private").get_absolute_url()
    with (
        server.client(cookies={"sessionid": organiser.session.session_key}) as signed_in,
        server.client() as stranger,
    ):
        assert (signed_in.get(url).status_code, stranger.get(url).status_code) == (200, 404)


def test_the_cache_keeps_languages_and_queries_apart_and_sends_the_security_headers(server, store):
    url = store(started(4)).get_absolute_url()
    with server.client() as client:
        for _ in range(2):
            pages = [
                client.get(url),
                client.get(url, headers={"Accept-Language": "de-CH"}),
                client.get(f"{url}?q=zz"),
            ]
            assert ['lang="de">\n' in page.text for page in pages] == [False, True, False]
            assert ['id="row-1"' in page.text for page in pages] == [True, True, False]
            assert pages[0].headers["content-security-policy"].startswith("default-src 'self'")
            assert (pages[0].headers["x-content-type-options"], pages[0].headers["content-encoding"]) == (
                "nosniff",
                "gzip",
            )
        assert client.get(url, headers={"Host": "elsewhere.example"}).status_code == 400
        client.get("/language/?language=ja")
        assert 'lang="ja">\n' in client.get(url).text


def test_a_crowd_that_asks_at_once_costs_one_render(transactional_db, store, monkeypatch):
    from tournaments.live import watcher

    url, site, renders, read_statuses = (
        store(started(4)).get_absolute_url(),
        get_wsgi_application(),
        [],
        watcher._read_statuses,
    )

    def closing(work):
        def wrapped(*arguments):
            try:
                return work(*arguments)
            finally:
                connections.close_all()

        return wrapped

    def counting(environ, start_response):
        renders.append(environ["PATH_INFO"])
        return site(environ, start_response)

    async def crowd():
        transport = httpx.ASGITransport(Front(closing(counting)))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return await asyncio.gather(*(client.get(url) for _ in range(200)))

    monkeypatch.setattr(watcher, "_read_statuses", closing(read_statuses))
    # In a thread, because Playwright may have left a loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        answers = thread.submit(asyncio.run, crowd()).result()
    assert ({answer.status_code for answer in answers}, renders) == ({200}, [url])
