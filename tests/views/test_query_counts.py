import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.made_up import (
    decided,
    ranks,
)
from tests.pages import HTMX, stored
from tournaments.engine.results import version
from tournaments.models import Tournament
from tournaments.selectors.snapshots import snapshot
from tournaments.services.changes import change_tournament


def queries_of_a_whole_tournament(client, teams):
    counts = []

    def request(method, url, data=None, **more):
        with CaptureQueriesContext(connection) as queries:
            assert getattr(client, method)(url, data, **more).status_code in (200, 302)
        counts.append((url.split("/", 3)[-1].split("fights")[0], len(queries)))

    names = "\n".join(f"Team {number}" for number in range(teams))
    # Not counted: a large tournament is stored in as many steps as it takes to let other saves through.
    client.post(
        "/new/", {"name": "Cup", "preset": "club", "names": names, "rounds": 10, "avoid_repeats": "on"}
    )
    tournament = Tournament.objects.latest("pk")
    manage, public = tournament.manage_url, tournament.get_absolute_url()
    request("post", f"{manage}rounds/1/pair/")
    for number in range(1, 11):
        tournament.refresh_from_db()
        fight = snapshot(tournament).state.rounds[-1].fights[0]
        request("get", f"{manage}rounds/{number}/")
        posted = {"result": "a", "seen": version(fight)}
        request("post", f"{manage}rounds/{number}/fights/{fight.a}-{fight.b}/result/", posted, headers=HTMX)
        change_tournament(tournament, "test", decided)
        request("post", f"{manage}rounds/{number}/close/")
    for page in ("", "pairings/", "crosstable/", "teams/1/", "rules/", "projector/"):
        request("get", public + page)
    for page in ("teams/", "teams/1/", "check-in/", "history/", "share/", "settings/"):
        request("get", manage + page)
    assert len(ranks(stored(tournament))) == teams
    assert [round_.state for round_ in stored(tournament).rounds] == ["closed"] * 10
    return counts


@pytest.mark.django_db(transaction=True)
def test_a_thousand_teams_take_as_many_queries_as_eight(organiser):
    assert queries_of_a_whole_tournament(organiser, 1000) == queries_of_a_whole_tournament(organiser, 8)
