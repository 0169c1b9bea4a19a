"""Entries that people send in themselves, and their approval."""

from django.test import Client

from tests.made_up import (
    A,
    B,
    closed,
    new_tournament,
    pairs,
    started,
)
from tests.pages import hidden_fields, stored, text
from tournaments.engine.actions import entries
from tournaments.engine.tournament import Team
from tournaments.services import registration
from tournaments.services.changes import change_tournament


def test_a_finished_tournament_takes_no_registration(store):
    tournament = store(closed(started(5, "club", rounds=1)))
    registration.open_registration(tournament, "owner", None)
    refused = Client().post(tournament.links.get().get_absolute_url(), {"name": "Noor"})
    assert "Registration is closed" in text(refused)
    assert not tournament.registrations.exists()


def test_pairing_asks_about_registrations_that_are_not_approved(organiser, store):
    tournament = store(new_tournament(2))
    registration.register(tournament, Team(0, "Noor"))
    url = f"{tournament.manage_url}rounds/1/pair/"
    question = organiser.post(url)
    assert "1 registration is not approved Noor" in text(question)
    organiser.post(url, hidden_fields(question))
    assert pairs(stored(tournament)) == [(A, B)]


def test_approving_a_name_that_is_already_entered_merges_its_members(store):
    tournament = store(new_tournament(0))
    registration.register(tournament, Team(0, "North", rating=1500, members=("Ana", "Ben")))
    change_tournament(
        tournament, "owner", lambda state: entries.add_teams(state, [Team(0, "north", members=("ben",))])
    )
    registration.approve_registrations(tournament, "owner", None)
    [team] = stored(tournament).teams
    assert (team.members, team.rating) == (("ben", "Ana"), 1500)


def test_registration_has_a_cap_a_waiting_list_and_needs_approval(store, organiser):
    tournament = store(new_tournament(2))
    registration.open_registration(tournament, "owner", 3)
    url, visitor = tournament.links.get().get_absolute_url(), Client()
    answers = [text(visitor.post(url, {"name": name}, follow=True)) for name in ("Noor", "Ivo", "noor", "A")]
    assert "You are registered" in answers[0]
    assert "number 1 on the waiting list" in answers[1]
    assert all("is already registered" in answer for answer in answers[2:])
    assert len(stored(tournament).teams) == 2
    organiser.post(f"{tournament.manage_url}registrations/", {"approve": ""})
    assert [team.name for team in stored(tournament).teams] == ["A", "B", "Noor"]
    assert [waiting.name for waiting in tournament.registrations.all()] == ["Ivo"]
