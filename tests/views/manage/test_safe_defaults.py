"""No default does harm, and every ordinary request has a way through."""

import re
from decimal import Decimal

import pytest

from tests.made_up import (
    A,
    B,
    closed,
    decided,
    new_tournament,
    pairs,
    started,
)
from tests.pages import hidden_fields, stored, text, values_of
from tournaments.engine.actions import attendance, entries
from tournaments.engine.actions.settings import adjust_points
from tournaments.engine.actions.sheets import make_call
from tournaments.engine.tournament import Team
from tournaments.models import Tournament
from tournaments.services import links, registration


def create(client, **fields):
    response = client.post("/new/", {"name": "Cup", "preset": "kendo", "avoid_repeats": "on", **fields})
    return Tournament.objects.last() if response.status_code == 302 else response


@pytest.mark.parametrize(("chosen", "size"), [("", 3), (1, 1)])
def test_the_team_size_follows_the_list_unless_it_is_chosen(organiser, chosen, size):
    names = "Team,Member 1,Member 2,Member 3\nNorth,Ana,Ben,Cy\nSouth,Dee,Eli,Flo"
    assert stored(create(organiser, names=names, team_size=chosen)).rules.team_size == size


def test_a_new_kendo_tournament_keeps_club_mates_apart_in_round_1_only(organiser):
    tournament = create(organiser, names="Name,Club\nA,Cork\nB,Cork\nC,Köln\nD,Köln")
    organiser.post(f"{tournament.manage_url}rounds/1/pair/")
    state = stored(tournament)
    assert all(state.team[a].club != state.team[b].club for a, b in pairs(state))
    assert not state.rules.keeps_clubs_apart(2)


def test_a_bye_worth_more_than_a_win_is_refused_in_new_settings(organiser, store):
    assert "bye cannot be worth more" in text(create(organiser, names="A\nB", bye="4"))
    url = f"{store(new_tournament(4)).manage_url}settings/"
    posted = values_of(organiser.get(url).context["form"]) | {"bye": "4"}
    assert "bye cannot be worth more" in text(organiser.post(url, posted))


def test_a_stored_tournament_with_a_richer_bye_can_still_be_changed(organiser, store):
    tournament = store(new_tournament(4, points=new_tournament(4).rules.points._replace(bye=Decimal(4))))
    url = f"{tournament.manage_url}settings/"
    organiser.post(url, values_of(organiser.get(url).context["form"]) | {"rounds": 3})
    assert stored(tournament).rules.rounds == 3


def test_the_advice_follows_those_who_have_checked_in(organiser, store):
    state = new_tournament(30, "cards", top_cut=8)
    for team in range(1, 6):
        state = attendance.check_in(state, team, True)
    manage = store(state).manage_url
    assert "Ready for 3 rounds 5 entries need" in text(organiser.get(f"{manage}teams/"))
    assert "the top 8 becomes a top 4" in text(organiser.post(f"{manage}rounds/1/pair/"))


def test_declining_and_revoking_ask_first(organiser, store):
    tournament = store(new_tournament(2))
    registration.register(tournament, Team(0, "Noor"))
    links.create_personal_links(tournament, "owner")
    working = tournament.links.filter(revoked=False)
    for path, fields, rows in (
        ("registrations/", {"decline": tournament.registrations.get().pk}, tournament.registrations),
        ("share/", {"do": "revoke-personal"}, working),
    ):
        question = organiser.post(tournament.manage_url + path, fields)
        assert "cannot be undone" in text(question)
        assert rows.exists()
        organiser.post(tournament.manage_url + path, hidden_fields(question))
        assert not rows.exists()


def test_undoing_says_beforehand_what_becomes_of_a_penalty_and_restoring_is_named(organiser, store):
    state = decided(adjust_points(closed(started(4)), A, Decimal(-1), "Late"))
    tournament = store(state)
    undo = f"{tournament.manage_url}rounds/2/undo/"
    assert "now counts from round 1" in text(organiser.get(undo))
    organiser.post(undo)
    restore = f"{tournament.manage_url}history/{tournament.history.latest('pk').pk}/restore/"
    assert "Results brought in (2)" in text(organiser.get(restore))
    organiser.post(restore)
    history = text(organiser.get(f"{tournament.manage_url}history/"))
    assert re.search(
        r"Restored: what was there before the change by owner .*Results brought in \(2\)", history
    )
    assert stored(tournament) == state


@pytest.mark.parametrize(("answer", "first_sheet"), [("confirm", "Zoe"), ("details-other_people", "Sato")])
def test_a_members_name_that_is_nothing_like_the_old_one_is_asked_about(
    organiser, store, answer, first_sheet
):
    state = entries.edit_team(started(2), A, members=("Sato",))
    tournament = store(make_call(state, state.current, (A, B), 0, "time", None))
    url = f"{tournament.manage_url}teams/1/"
    question = organiser.post(url, {"form": "details", "details-name": "A", "details-members": "Zoe"})
    assert "Sato → Zoe" in text(question)
    organiser.post(url, hidden_fields(question) | {answer: "on"})
    assert stored(tournament).rounds[0].fights[0].bouts[0].a == first_sheet
