"""The rows of a round, and what is typed into them."""

import pytest

from tests.made_up import (
    A,
    B,
    decided,
    enter,
    new_tournament,
    score,
    started,
    with_rounds,
)
from tests.pages import HTMX, stored, text
from tournaments.engine.results import FightResult, version
from tournaments.services import links
from tournaments.services.changes import change_tournament


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [
        (FightResult("a", score=score(2, 1)), ("", ""), FightResult("a")),
        (FightResult("a", score=score(2, 1)), ("1", "2"), FightResult("b", score=score(1, 2))),
        (FightResult("a", score=score(3, 4)), ("4", "5"), FightResult("a", score=score(4, 5))),
    ],
)
def test_changing_the_score_boxes(organiser, store, before, typed, after):
    state = enter(started(4, team_size=5), A, B, before.result, score=before.score)
    tournament = store(state)
    posted = {
        "result": "score",
        "score_a": typed[0],
        "score_b": typed[1],
        "seen": version(state.rounds[0].fights[0]),
    }
    organiser.post(f"{tournament.manage_url}rounds/1/fights/1-2/result/", posted, headers=HTMX)
    assert FightResult.of(stored(tournament).rounds[0].fights[0]) == after


@pytest.mark.parametrize(
    ("games", "drawn", "result", "shown"), [((1, 1), 1, "draw", "1–1–1"), ((1, 0), 0, "a", "1–0")]
)
def test_a_card_result_that_no_button_gives_shows_on_its_row(organiser, store, games, drawn, result, shown):
    state = enter(
        with_rounds(new_tournament(2, "cards"), "A-B"), A, B, result, score=score(*games), drawn_games=drawn
    )
    assert f"<b>{shown}</b>" in organiser.get(store(state).manage_url, follow=True).content.decode()


def test_a_missing_result_links_to_its_row(organiser, store):
    state = started(104)
    tournament = store(state)
    first, last = state.rounds[0].fights[0], state.rounds[0].fights[-1]
    two_missing = enter(decided(state), first.a, first.b, None)
    two_missing = enter(two_missing, last.a, last.b, None)
    change_tournament(tournament, "owner", lambda _: two_missing)
    tables = organiser.get(tournament.manage_url, follow=True).context["missing_tables"]
    assert tables == {"1": "#fight-1-2", "52": f"{tournament.manage_url}rounds/1/?page=2#fight-103-104"}


def test_a_scorer_of_one_court_is_told_of_that_court_only(store, client):
    tournament = store(started(12, areas=3))
    link = links.create_link(tournament, "owner", "scorer", "", 2)
    assert "2 results missing Fight 2 5 " in text(client.get(link.get_absolute_url(), follow=True))


def test_a_score_that_contradicts_the_chosen_winner_is_offered_as_the_result(organiser, store):
    state = enter(started(4), A, B, "a")
    posted = {"result": "score", "score_a": 1, "score_b": 2, "seen": version(state.rounds[0].fights[0])}
    refused = organiser.post(f"{store(state).manage_url}rounds/1/fights/1-2/result/", posted, headers=HTMX)
    assert refused.json()["offer"]["label"] == "Replace it with: B won (2–1)"
