import pytest

from tests.made_up import (
    A,
    B,
    closed,
    new_tournament,
    points,
    started,
    with_rounds,
)
from tests.pages import HTMX, hidden_fields, stored, text
from tournaments.engine.results import version


def test_a_stale_form_must_confirm(organiser, store):
    tournament = store(started(4))
    url, seen = f"{tournament.manage_url}rounds/1/fights/1-2/result/", version(started(4).rounds[0].fights[0])
    assert [
        organiser.post(url, {"result": "a", "seen": seen}, headers=HTMX).status_code for _ in range(2)
    ] == [200, 200]
    conflict = organiser.post(url, {"result": "b", "seen": seen}, headers=HTMX)
    assert (conflict.status_code, points(stored(tournament))[A]) == (409, 3)
    assert "It now stands as: A won" in conflict.json()["problem"]
    offer = conflict.json()["offer"]
    assert offer["label"] == "Replace it with: B won"
    organiser.post(url, {"result": "b", **offer["fields"]}, headers=HTMX)
    assert points(stored(tournament))[B] == 3


@pytest.mark.parametrize("headers", [HTMX, {}])
@pytest.mark.parametrize(
    ("number", "posted", "cause"),
    [
        (2, {"result": "a", "score_a": "1", "score_b": "7"}, "1–7 contradicts"),
        (2, {"result": "draw", "score_a": "1", "score_b": "7"}, "1–7 contradicts"),
        (2, {"result": "a", "score_a": "", "score_b": "7"}, "both scores"),
        (2, {"result": "a", "score_a": "x", "score_b": "7"}, "Enter a number"),
        (1, {"result": "b", "score_a": "1", "score_b": "7"}, "Round 1 is closed"),
    ],
)
def test_a_bad_result_is_named_kept_and_changes_nothing(organiser, store, headers, number, posted, cause):
    state = closed(started(4))
    tournament, fight = store(state), state.rounds[number - 1].fights[0]
    url = f"{tournament.manage_url}rounds/{number}/fights/{fight.a}-{fight.b}/result/"
    response = organiser.post(url, posted | {"seen": version(fight)}, headers=headers)
    assert (response.status_code, stored(tournament)) == (422, state)
    if headers:
        assert cause in response.json()["problem"]
    else:
        assert cause in text(response)
        assert 'name="score_b" value="7"' in response.content.decode()


def test_a_forfeit_offers_to_withdraw_the_no_show(organiser, store):
    tournament = store(started(4))
    posted = {"result": "a-forfeit", "seen": version(started(4).rounds[0].fights[0])}
    assert "Withdraw B" in text(
        organiser.post(f"{tournament.manage_url}rounds/1/fights/1-2/", posted, follow=True)
    )


@pytest.mark.parametrize(("later", "rounds"), [("keep", 2), ("undo", 1)])
def test_a_correction_shows_its_effect_before_it_is_stored(organiser, store, later, rounds):
    state = closed(with_rounds(new_tournament(4), "A>B C>D"))
    tournament = store(state)
    url = f"{tournament.manage_url}rounds/1/fights/1-2/"
    preview = organiser.post(url, {"result": "b", "seen": version(state.rounds[0].fights[0])})
    assert "B 3 → 1 0 → 3 A 1 → 3 3 → 0" in text(preview)
    assert 'value="keep" checked' in preview.content.decode()
    assert stored(tournament) == state
    organiser.post(url, hidden_fields(preview) | {"later": later})
    assert (points(stored(tournament))[B], len(stored(tournament).rounds)) == (3, rounds)
