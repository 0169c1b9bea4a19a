"""A form acts on what its page showed, or asks."""

import re

import pytest

from tests.made_up import (
    A,
    B,
    C,
    D,
    closed,
    decided,
    enter,
    new_tournament,
    started,
    swiss,
)
from tests.pages import hidden_fields, revision, text
from tests.showcase import showcase
from tournaments.engine.actions import attendance, edits, progress
from tournaments.engine.tournament import Team
from tournaments.services import registration
from tournaments.services.changes import change_tournament


def swapped(state):
    return edits.swap_teams(state, state.current, B, C)


def a_result(state):
    return enter(state, A, B, "a")


WHOLE_ROUND = {"form": "whole", "whole-lines": "A - B\nC - D"}


FORFEIT = {"form": "withdraw", "withdraw-forfeit": "on"}


@pytest.mark.parametrize(
    ("state", "meanwhile", "path", "fields", "told"),
    [
        (started(4), swapped, "rounds/1/edit/", WHOLE_ROUND, "Pairing: from"),
        (started(4), closed, "teams/1/", FORFEIT, "Round 2 was paired"),
        (started(4), a_result, "teams/1/", FORFEIT, "A won"),
        (started(4), a_result, "rounds/1/undo/", {}, "A won"),
        (started(4), a_result, "delete/", {}, "A won"),
        (started(4), lambda state: decided(swapped(state)), "rounds/1/close/", {}, "Pairing: from"),
        (started(4, drafts=True), swapped, "rounds/1/publish/", {}, "Pairing: from"),
        (started(4, drafts=True), swapped, "rounds/1/pair-again/", {}, "Pairing: from"),
        (started(4), closed, "clock/", {"command": "start"}, "Round 2 was paired"),
        (
            new_tournament(4),
            lambda state: attendance.withdraw_team(state, D),
            "rounds/1/pair/",
            {},
            "D withdrew",
        ),
        (
            new_tournament(4),
            lambda state: progress.pair_round(state, swiss(1)),
            "teams/",
            {"names": "E"},
            "was paired",
        ),
    ],
)
def test_a_stale_form_asks_and_can_then_go_ahead(organiser, store, state, meanwhile, path, fields, told):
    tournament = store(state)
    url, seen = tournament.manage_url + path, revision(tournament)
    change_tournament(tournament, "Kim", meanwhile)
    changed = revision(tournament)

    question = organiser.post(url, {"seen_revision": seen, **fields})
    assert (question.status_code, revision(tournament)) == (409, changed)
    assert "Your page was out of date" in text(question)
    assert re.search(f"Kim: [^K]*{told}", text(question))
    assert organiser.post(url, hidden_fields(question)).status_code == 302
    assert revision(tournament) != changed


@pytest.mark.parametrize(
    ("meanwhile", "path", "fields"),
    [
        (a_result, "teams/3/", FORFEIT),
        (a_result, "rounds/1/edit/", {"form": "swap", "flip": "3-4"}),
        (decided, "rounds/1/close/", {}),
        (closed, "teams/1/", {"form": "details", "details-name": "Ann"}),
    ],
)
def test_a_change_that_does_not_bear_on_the_form_asks_nothing(organiser, store, meanwhile, path, fields):
    tournament = store(started(4))
    seen = revision(tournament)
    change_tournament(tournament, "Kim", meanwhile)
    assert organiser.post(tournament.manage_url + path, {"seen_revision": seen, **fields}).status_code == 302


def test_approving_all_asks_about_one_who_has_registered_since(organiser, store):
    tournament = store(new_tournament(2))
    seen = revision(tournament)
    registration.register(tournament, Team(0, "Noor"))
    question = organiser.post(
        f"{tournament.manage_url}registrations/", {"approve": "", "seen_revision": seen}
    )
    assert "Noor registered" in text(question)


def test_every_form_of_an_organiser_says_what_its_page_showed(organiser, owner):
    checked = 0
    for name, url in showcase(owner).items():
        page = organiser.get(url, follow=True).content.decode() if url.startswith("/manage/") else ""
        for form in re.findall(r'<form[^>]*method="post".*?</form>', page, re.DOTALL):
            if "sign-out" not in form and 'type="file"' not in form:  # A file goes to its preview first.
                assert re.search(r'name="seen_revision" value="\d+"|data-outbox', form), (name, form[:200])
                checked += 1
    assert checked > 20
