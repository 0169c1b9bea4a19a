"""Results that competitors report themselves."""

import pytest
from django.test import Client

from tests.made_up import (
    A,
    B,
    closed,
    new_tournament,
    score,
    started,
    with_rounds,
)
from tests.pages import stored, text
from tournaments.engine.results import FightResult
from tournaments.services import links, reports
from tournaments.services.changes import change_tournament


@pytest.mark.parametrize(
    ("other", "stands"), [(FightResult("a"), True), (FightResult("a", score=score(2, 0)), False)]
)
def test_a_score_that_only_one_report_gives_is_no_dispute(store, other, stands):
    tournament = store(started(4))
    for team, fight_result in ((A, FightResult("a", score=score(2, 1))), (B, other)):
        reports.report_result(tournament, "test", team, started(4).current, (A, B), fight_result)
    assert stored(tournament).rounds[0].fights[0].score == (score(2, 1) if stands else None)


def test_a_card_player_reports_a_score_that_names_its_winner(store, client):
    tournament = store(with_rounds(new_tournament(2, "cards"), "A-B"))
    links.create_personal_links(tournament, "owner")
    page = text(client.get(tournament.links.get(team=B).get_absolute_url(), follow=True))
    assert "A won (2–0) A won (2–1) draw (1–1) B won (2–1) B won (2–0)" in page


def test_undoing_says_that_unconfirmed_reports_go(organiser, store):
    tournament = store(started(4))
    reports.report_result(tournament, "test", A, started(4).current, (A, B), FightResult("a"))
    assert "not confirmed (1) go for good" in text(organiser.get(f"{tournament.manage_url}rounds/1/undo/"))


@pytest.fixture
def reporting(store):
    tournament = store(started(4))
    links.create_personal_links(tournament, "owner")

    def report(team, result, fight="1/1-2"):
        client = Client()
        client.get(tournament.links.get(team=team).get_absolute_url())
        return client.post(
            f"{tournament.manage_url}report/", {"result": result, "fight": f"{fight}/{team}"}, follow=True
        )

    return tournament, report


def test_two_matching_reports_stand(reporting):
    tournament, report = reporting
    report(A, "b")
    report(A, "b")
    assert stored(tournament).rounds[0].fights[0].result is None
    report(B, "b")
    assert stored(tournament).rounds[0].fights[0].result == "b"
    assert "The result is already in" in text(report(A, "a"))


def test_a_dispute_goes_to_the_organiser(reporting, organiser):
    tournament, report = reporting
    report(A, "a")
    assert "The reports differ" in text(report(B, "b"))
    page = text(organiser.get(f"{tournament.manage_url}rounds/1/"))
    assert "report different results. Enter the right one: Fight 1" in page
    assert "B reported: B won." in page
    assert stored(tournament).rounds[0].fights[0].result is None


def test_a_competitor_reports_neither_another_fight_nor_an_old_one(reporting):
    tournament, report = reporting
    assert report(A, "a", "1/3-4").status_code == 422
    report(A, "a")
    change_tournament(tournament, "owner", closed)
    assert report(B, "a").status_code == 422
    assert not tournament.reports.exists()
