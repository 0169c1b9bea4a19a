from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import pytest

from tests.made_up import pairs, started
from tests.server import Server
from tests.system.hosting.installation import posix_only, revisions
from tournaments.formats.document import read_document
from tournaments.selectors.rows import load_state

CSRF = "t" * 32


@pytest.fixture
def servers(server, server_environment):
    with Server(server_environment) as second:
        logged = second.output
        yield server, second
        assert second.output == logged


class PublicVisit:
    """Writers at one tournament. Every result has a score of its own, by which it can be found again."""

    def __init__(self, tournament):
        self._api, self._manage = f"/api/tournaments/{tournament.slug}", tournament.manage_url
        self._scores = count(1)
        self.results, self.closes, self.undos, self.withdrawn = [], [], [], []

    @staticmethod
    def _accepted(response, success=200):
        assert response.status_code in (success, 404, 409, 422), response.text
        return response.status_code == success

    def _running(self, client):
        return int(client.get(self._api).raise_for_status().json()["rounds"][-1])

    def write(self, client, seed):
        dice = Random(seed)
        for turn in range(200):
            if turn >= 12 and len(self.closes) >= 5 and len(self.undos) >= 3:
                return
            number = self._running(client)
            self._enter_or_close(client, number, dice)
            if seed % 5 == 0 and turn == 3 + seed // 5:
                self._withdraw(client, seed + 1)
            if seed % 7 == 0 and number > 1 and len(self.undos) < 3:
                self._undo(client, number)

    def _enter_or_close(self, client, number, dice):
        at = f"{self._api}/rounds/{number}"
        if not self._accepted(round_ := client.get(at)):
            return
        if missing := [fight for fight in round_.json()["fights"] if not fight["result"]]:
            fight, score = dice.choice(missing), next(self._scores)
            body = {"result": "a", "score": [score, 0]}
            if self._accepted(client.put(f"{at}/fights/{fight['a']}-{fight['b']}", json=body)):
                self.results.append((number, fight["a"], fight["b"], score))
        elif self._accepted(client.post(f"{at}/close")):
            self.closes.append(number)

    def _undo(self, client, number):
        if self._accepted(client.post(f"{self._manage}rounds/{number}/undo/"), 302):
            self.undos.append(number)

    def _withdraw(self, client, team):
        fields = {"form": "withdraw", "withdraw-forfeit": "on"}
        assert client.post(f"{self._manage}teams/{team}/", data=fields).status_code == 302
        self.withdrawn.append(team)


def _scored(state, first_round=1):
    rounds = list(enumerate(state.rounds, 1))[first_round - 1 :]
    return [(n, f.a, f.b, int(f.score[0])) for n, round_ in rounds for f in round_.fights if f.score]


def test_twenty_writers_on_two_processes_lose_and_double_nothing(servers, store, organiser, as_owner):
    tournament = store(started(24, rounds=50))
    public = PublicVisit(tournament)
    cookies = {"sessionid": organiser.cookies["sessionid"].value, "csrftoken": CSRF}

    def writer(seed):
        with servers[seed % 2].client(headers=as_owner | {"X-CSRFToken": CSRF}, cookies=cookies) as client:
            public.write(client, seed)

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(writer, range(20)))

    state = load_state(tournament)
    undone = [read_document(line.before.encode()) for line in tournament.history.exclude(before="")]
    in_history = [result for before in undone for result in _scored(before, len(before.rounds))]
    assert len(public.closes) >= 5 and len(public.undos) >= 3
    assert Counter(_scored(state) + in_history) == Counter(public.results)
    assert len(state.rounds) == 1 + len(public.closes) - len(public.undos)
    assert [team.id for team in state.teams if team.withdrawn] == sorted(public.withdrawn) == [1, 6, 11, 16]
    assert tournament.history.count() == 1 + len(
        public.results + public.closes + public.undos + public.withdrawn
    )
    for server in servers:
        with server.client() as client:
            last = client.get(f"/api/tournaments/{tournament.slug}/rounds/{len(state.rounds)}").json()
        assert [(f["a"], f["b"], f["result"]) for f in last["fights"]] == [
            (f.a, f.b, f.result) for f in state.rounds[-1].fights
        ]


def _each_result_shows_at_once(tournament, writer, reader):
    public, api = tournament.get_absolute_url(), f"/api/tournaments/{tournament.slug}"
    with reader.stream("GET", f"{public}events") as stream:
        told = revisions(stream)
        next(told)
        for score, (a, b) in enumerate(pairs(load_state(tournament)), 7001):
            assert f"{score}–0" not in reader.get(f"{public}pairings/").text
            body = {"result": "a", "score": [score, 0]}
            writer.put(f"{api}/rounds/1/fights/{a}-{b}", json=body).raise_for_status()
            assert f"{score}–0" in reader.get(f"{public}pairings/").text
            assert next(told) == writer.get(api).json()["revision"]


def test_each_process_shows_the_changes_of_the_other_in_pages_and_streams(servers, store, as_owner):
    with servers[0].client(headers=as_owner) as one, servers[1].client(headers=as_owner) as other:
        _each_result_shows_at_once(store(started(4)), one, other)
        _each_result_shows_at_once(store(started(4)), other, one)


@posix_only
def test_two_workers_serve_one_site_and_stop_together(server_environment, store, as_owner):
    with Server(server_environment, "--workers", "2") as server:
        logged = server.output
        # A new connection for each request, so that either worker may answer.
        with server.client(headers=as_owner | {"Connection": "close"}) as client:
            _each_result_shows_at_once(store(started(16)), client, client)
        server.process.terminate()
        assert server.process.wait(30) == 0
        assert server.output == logged
