"""A scratch installation with a running server, and tournaments to fill it with."""

import os
import re
import secrets
import statistics
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import django
import psycopg
from django.urls import reverse

from tests.made_up import played, score
from tests.server import Server

SIZES = [int(size) for size in os.environ.get("SIZES", "16 256 1000 10000").split()]
SCORES = {"a": score(3, 1), "b": score(2, 4), "draw": score(1, 1)}


@contextmanager
def scratch_database():
    """On PostgreSQL, a database of its own on the server that DATABASE_URL names."""
    with ExitStack() as stack:
        os.environ["SWISSAPP_DATA_DIR"] = stack.enter_context(tempfile.TemporaryDirectory())
        url = os.environ.get("DATABASE_URL")
        if url:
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

        user = User.objects.create_superuser("bench")
        csrf = secrets.token_hex(16)
        browser = Client()
        browser.force_login(user)
        cookies = {"sessionid": browser.session.session_key, "csrftoken": csrf}
        headers = {"X-CSRFToken": csrf, "Authorization": f"Bearer {create_api_token(user, 'bench')}"}
        with server.client(cookies=cookies, headers=headers, follow_redirects=True) as client:
            yield server, client


def _with_scores(round_):
    return round_._replace(
        fights=tuple(fight._replace(score=SCORES[fight.result]) for fight in round_.fights)
    )


def fresh_state(teams, rounds=9):
    """A kendo tournament with clubs and scores, different in every run. Its last round is complete but open."""
    dice = Random()
    state = played(teams, rounds, luck=dice.random(), rounds=rounds + 6)
    named = [
        team._replace(name=f"Dōjō {secrets.token_hex(5)}", club=f"Club {dice.randrange(40)}")
        for team in state.teams
    ]
    scored = [_with_scores(round_) for round_ in state.rounds]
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
        self._client = client
        self._seen = version(fight)
        self._turn = 0
        self._url = reverse("manage:save_result", args=[tournament.slug, state.current, fight.a, fight.b])

    def save(self):
        self._turn += 1
        posted = {"result": "ab"[self._turn % 2], "seen": self._seen}
        response = self._client.post(self._url, data=posted, headers={"HX-Request": "true"})
        response.raise_for_status()
        self._seen = response.json()["seen"]


def milliseconds(work, before=lambda: None, times=5):
    taken = []
    for _ in range(times):
        before()
        started = time.perf_counter()
        work()
        taken.append(1000 * (time.perf_counter() - started))
    return statistics.median(taken)


def process_figure(server, name):
    """A number from the server's /proc status. Sizes are in kB."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(rf"{name}:\s+(\d+)", status)[1])


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_table(corner, columns):
    """`columns` maps a heading to its figures by row."""
    print_row(corner, *columns)
    print("|---|" + "---:|" * len(columns))
    for row in dict.fromkeys(chain.from_iterable(columns.values())):
        cells = [f"{column[row]:,.0f}" if row in column else "" for column in columns.values()]
        print_row(row, *cells)
    print(flush=True)
