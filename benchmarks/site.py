"""A scratch installation with a running server, and events to fill it with."""

import os
import secrets
import statistics
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from random import Random
from urllib.parse import urlsplit

import django
import psycopg

from tests.events import played, score
from tests.server import Server

SIZES = [int(size) for size in os.environ.get("SIZES", "16 256 1000 10000").split()]


@contextmanager
def scratch_database():
    """On PostgreSQL, a database of its own on the server that DATABASE_URL names."""
    with ExitStack() as stack:
        os.environ["SWISSAPP_DATA_DIR"] = stack.enter_context(tempfile.TemporaryDirectory())
        if url := os.environ.get("DATABASE_URL"):
            name = f"swissapp_bench_{secrets.token_hex(4)}"
            server = stack.enter_context(psycopg.connect(url, autocommit=True))
            server.execute(f"CREATE DATABASE {name}")
            stack.callback(server.execute, f"DROP DATABASE {name} WITH (FORCE)")
            os.environ["DATABASE_URL"] = urlsplit(url)._replace(path=f"/{name}").geturl()
        print("Database:", "PostgreSQL" if url else "SQLite", "\n")
        yield


@contextmanager
def running_site():
    """The server, and a client in which an administrator is signed in."""
    with scratch_database(), Server({}) as server:
        os.environ["DJANGO_SETTINGS_MODULE"] = "swissapp.settings"
        django.setup()
        from django.contrib.auth.models import User
        from django.test import Client

        from tournaments.services.links import create_api_token

        user, browser, csrf = User.objects.create_superuser("bench"), Client(), secrets.token_hex(16)
        browser.force_login(user)
        cookies = {"sessionid": browser.session.session_key, "csrftoken": csrf}
        headers = {"X-CSRFToken": csrf, "Authorization": f"Bearer {create_api_token(user, 'bench')}"}
        with server.client(cookies=cookies, headers=headers, follow_redirects=True) as client:
            yield server, client


def fresh_event(teams, rounds=9):
    """A kendo event with clubs and scores, different in every run. Its last round is complete but open."""
    dice = Random()
    state = played(teams, rounds, luck=dice.random(), rounds=rounds + 6)
    scores = {"a": score(3, 1), "b": score(2, 4), "draw": score(1, 1)}
    named = [
        team._replace(name=f"Dōjō {secrets.token_hex(5)}", club=f"Club {dice.randrange(40)}")
        for team in state.teams
    ]
    scored = [
        r._replace(fights=tuple(f._replace(score=scores[f.result]) for f in r.fights)) for r in state.rounds
    ]
    return replace(state, teams=tuple(named), rounds=tuple(scored))


def stored(state):
    from django.contrib.auth.models import User

    from tournaments.services.tournaments import create_tournament

    return create_tournament(state, User.objects.get(), "bench")


class Scorer:
    """Changes one result back and forth, as the round page does."""

    def __init__(self, client, tournament, state):
        from tournaments.engine.results import version

        fight = state.rounds[-1].fights[-1]
        self._client, self._seen, self._turn = client, version(fight), 0
        self._url = f"{tournament.manage_url}rounds/{len(state.rounds)}/fights/{fight.a}-{fight.b}/result/"

    def save(self):
        self._turn += 1
        posted = {"result": "ab"[self._turn % 2], "seen": self._seen}
        response = self._client.post(
            self._url, data=posted, headers={"HX-Request": "true"}
        ).raise_for_status()
        self._seen = response.json()["seen"]


def milliseconds(work, before=lambda: None, times=5):
    taken = []
    for _ in range(times):
        before()
        started = time.perf_counter()
        work()
        taken.append(1000 * (time.perf_counter() - started))
    return statistics.median(taken)


def print_table(corner, columns):
    """`columns` maps a heading to its figures by row."""
    print(f"| {corner} | {' | '.join(map(str, columns))} |\n|---|{'---:|' * len(columns)}")
    for row in dict.fromkeys(row for column in columns.values() for row in column):
        print(
            f"| {row} | {' | '.join(f'{column[row]:,.0f}' if row in column else '' for column in columns.values())} |"
        )
    print(flush=True)
