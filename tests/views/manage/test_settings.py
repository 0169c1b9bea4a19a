from tests.made_up import (
    A,
    decided,
    new_tournament,
    points,
    started,
    with_rounds,
)
from tests.pages import hidden_fields, stored, text, values_of


def test_changing_the_points_mid_tournament_is_previewed_and_then_noted_in_public(organiser, store):
    tournament = store(with_rounds(new_tournament(4), "A>B C=D"))
    url = f"{tournament.manage_url}settings/"
    posted = values_of(organiser.get(url).context["form"])
    organiser.post(url, posted)
    assert tournament.history.count() == 1
    preview = organiser.post(url, posted | {"win": "2"})
    assert "A 1 3 → 2" in text(preview)
    assert points(stored(tournament))[A] == 3
    organiser.post(url, hidden_fields(preview) | {"confirm": ""})
    assert points(stored(tournament))[A] == 2
    assert "Changed during round 1. Points: from “win 3," in text(
        organiser.get(f"{tournament.get_absolute_url()}rules/")
    )


def test_a_settings_page_left_open_does_not_put_back_old_values(organiser, store):
    tournament = store(new_tournament(4))
    url = f"{tournament.manage_url}settings/"
    page = organiser.get(url)
    assert 'name="initial-visibility" value="unlisted"' in page.content.decode()
    stale = values_of(page.context["form"])
    organiser.post(url, stale | {"visibility": "private", "rounds": 5, "drafts": "on"})
    organiser.post(url, stale | {"areas": 2})
    tournament.refresh_from_db()
    assert (tournament.visibility, stored(tournament).rules) == (
        "private",
        new_tournament(4, rounds=5, drafts=True, areas=2).rules,
    )


def test_an_organiser_arranges_the_tie_breaks(organiser, store):
    tournament = store(new_tournament(4, "club"))
    url = f"{tournament.manage_url}settings/"
    organiser.post(
        url, values_of(organiser.get(url).context["form"]) | {"tie_break_0": "wins", "tie_break_4": "omw"}
    )
    assert stored(tournament).rules.tie_breaks == ("wins", "sonneborn_berger", "omw")


def test_deleting_says_what_goes_and_can_be_restored(organiser, store):
    tournament = store(decided(started(4)))
    assert "4 entries and 2 results" in text(organiser.get(f"{tournament.manage_url}delete/"))
    organiser.post(f"{tournament.manage_url}delete/")
    assert organiser.get(tournament.get_absolute_url()).status_code == 404
    assert f"{tournament.manage_url}restore/" in organiser.get("/").content.decode()
    organiser.post(f"{tournament.manage_url}restore/")
    assert organiser.get(tournament.get_absolute_url()).status_code == 200
    assert stored(tournament) == decided(started(4))
