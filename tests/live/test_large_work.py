"""What a real server hands to its worker processes."""

import sys
from pathlib import Path

import pytest

from tests.live import chores
from tests.live.visitors import Visitor, in_a_loop
from tests.made_up import decided, started
from tests.pages import stored
from tests.server import Server
from tournaments.live import apart
from tournaments.live.lanes import Lane
from tournaments.services import links

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="It looks at processes through /proc."),
    pytest.mark.django_db(transaction=True),
]


def descendants(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for each in lists for child in each.read_text().split()]
    return [each for child in children for each in (child, *descendants(child))]


@pytest.fixture
def large(store):
    return store(started(2600))


def test_only_a_large_download_is_made_by_a_worker_and_it_is_the_same_file(
    server_environment, store, large, client
):
    small = store(started(8))
    german = {"Accept-Language": "de"}
    with Server(server_environment) as server, server.client(headers=german) as visitor:
        for tournament in (small, large):
            url = f"{tournament.get_absolute_url()}download/standings.csv"
            answer, expected = visitor.get(url), client.get(url, headers=german)
            assert answer.content == expected.content
            assert answer.headers["content-disposition"] == expected["content-disposition"]
            assert bool(descendants(server.process.pid)) == (tournament is large)


def test_a_worker_knows_who_is_asking(server, store, organiser):
    private = store(started(2600), visibility="private")
    urls = [
        f"{private.get_absolute_url()}print/standings/",
        f"{private.manage_url}files/backup.json",
        f"/api/tournaments/{private.slug}/standings",
    ]
    token = {"Authorization": f"Bearer {links.create_api_token(private.owner, 'test')}"}
    with (
        server.client(cookies={"sessionid": organiser.session.session_key}, headers=token) as signed_in,
        server.client() as stranger,
    ):
        assert [signed_in.get(url).status_code for url in urls] == [200, 200, 200]
        assert [stranger.get(url).is_success for url in urls] == [False, False, False]


def test_where_anyone_can_sign_up_a_worker_does_the_pairing(server_environment, store, owner):
    tournament = store(decided(started(8)))
    token = {"Authorization": f"Bearer {links.create_api_token(owner, 'test')}"}
    with (
        Server(server_environment | {"SWISSAPP_SIGN_UP": "1"}) as server,
        server.client(headers=token) as client,
    ):
        answer = client.post(f"/api/tournaments/{tournament.slug}/rounds/1/close")
        assert answer.json()["round"]["number"] == len(stored(tournament).rounds) == 2
        assert descendants(server.process.pid)


@pytest.mark.parametrize(
    ("arguments", "end"), [((), "kill"), ((), "terminate"), (("--workers", "2"), "terminate")]
)
def test_no_worker_outlives_the_server(server_environment, large, arguments, end):
    with Server(server_environment, *arguments) as server, server.client() as client:
        assert client.get(f"/api/tournaments/{large.slug}/standings").status_code == 200
        workers, logged = descendants(server.process.pid), server.output
        assert workers
        getattr(server.process, end)()
        chores.wait_for(lambda: not any(map(chores.is_running, workers)))
        assert end == "kill" or server.output == logged


@in_a_loop
async def test_a_request_that_passes_its_deadline_is_told_so(monkeypatch):
    monkeypatch.setattr(apart, "DEADLINE_SECONDS", 0.1)
    monkeypatch.setattr(apart, "_answer", chores.never_answer)
    lane = Lane(apart.site_apart, threads=2, places=1, processes=1)
    try:
        visitor = Visitor(lane, "GET /t/cup/download/tournament.xlsx")
        assert await visitor == 503
        assert visitor.body.startswith(b"This was stopped after 0.1 seconds")
    finally:
        lane.workers.stop()
