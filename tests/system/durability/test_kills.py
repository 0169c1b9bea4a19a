import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import httpx
from django.db import connection

from tests.server import Server
from tests.system.durability.scorer import TEAMS, Scorer
from tournaments.models import Fight, RoundSlot, Tournament

KILLS = 100 if os.environ.get("CI") else 3


def _play_until_the_server_dies(scorer, client):
    with suppress(httpx.TransportError):
        for _ in range(1000):
            scorer.step(client)


def test_a_killed_server_loses_no_acknowledged_result_and_leaves_no_half_round(server_environment, as_owner):
    scorers, dice = [Scorer(seed) for seed in range(3)], Random(0)
    # With no connection left open, each start has to recover the embedded database from its log.
    connection.close()
    for _ in range(KILLS):
        with ThreadPoolExecutor() as pool, Server(server_environment) as server:
            started = server.output
            with server.client(headers=as_owner) as client:
                for scorer in scorers:
                    scorer.check(client, last=2)
                    scorer.closing.clear()
                playing = [pool.submit(_play_until_the_server_dies, scorer, client) for scorer in scorers]
                # One scorer has just asked for a close; the others are wherever they happen to be.
                assert dice.choice(scorers).closing.wait(30)
                time.sleep(dice.uniform(0, 0.04))
                server.process.kill()
                for each in playing:
                    each.result()
            assert server.output == started

    with Server(server_environment) as server, server.client(headers=as_owner) as client:
        for scorer in scorers:
            scorer.step(client)
            scorer.check(client)
    assert RoundSlot.objects.count() == 2 * Fight.objects.count()
    for tournament in Tournament.objects.all():
        assert tournament.teams.count() == TEAMS
        rounds = tournament.rounds
        results = Fight.objects.filter(round__tournament=tournament).exclude(result="").count()
        created_and_paired = 1 + rounds.exists()
        assert (
            tournament.history.count() == created_and_paired + results + rounds.filter(state="closed").count()
        )
