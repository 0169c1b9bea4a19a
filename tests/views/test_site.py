import pytest

from tests.made_up import (
    new_tournament,
)
from tests.pages import HTMX, stored, text
from tournaments.models import Tournament


def test_a_tournament_needs_only_a_name_and_pasted_names(organiser):
    response = organiser.post(
        "/new/", {"name": "Cup", "preset": "club", "names": "Bob\nAlice 1850", "avoid_repeats": "on"}
    )
    tournament = Tournament.objects.get()
    assert (response["Location"], tournament.visibility) == (tournament.manage_url, "unlisted")
    assert [(team.id, team.name, team.club, team.rating) for team in stored(tournament).teams] == [
        (2, "Alice", "", 1850),
        (1, "Bob", "", None),
    ]
    assert stored(tournament).rules == new_tournament(2, "club").rules


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"names": "Solo"}, "at least two"),
        ({"names": "Ana\nBen\nana"}, "ana is on line 1 and again on line 3"),
        ({"names": "Ana\n" + "x" * 101}, "Line 2"),
        ({"win": "0"}, "win must be worth more"),
        ({"rounds": "51"}, "50"),
        ({"name": "a\0b"}, "Null characters"),
    ],
)
def test_bad_input_is_named_kept_and_stores_nothing(organiser, fields, cause):
    posted = {"name": "Cup", "preset": "kendo", "names": "Ana\nBen"} | fields
    response = organiser.post("/new/", posted)
    assert (response.status_code, Tournament.objects.count()) == (422, 0)
    assert cause in text(response)
    assert posted["names"] in response.content.decode()


def test_the_form_shows_the_rounds_the_chain_and_forced_rematches(organiser):
    posted = {
        "preset": "kendo",
        "names": "A 1850\nB\nC\nD\nE\nF",
        "rounds": 6,
        "tie_break": "direct_encounter",
        "draw": "1,5",
    }
    hints = text(organiser.post("/new/", posted, headers=HTMX))
    assert "Preview: A (Rating 1850) · B" in hints
    assert "6 entries need 3 rounds" in hints
    assert "everyone has met everyone after round 5" in hints
    assert "Direct Encounter → Buchholz → Median Buchholz → Sonneborn-Berger → Point Differential" in hints
    assert "draw 1.5" in hints
