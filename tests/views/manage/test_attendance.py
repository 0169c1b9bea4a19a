"""Leaving, sitting out and coming back."""

import html
import re

import pytest

from tests.made_up import (
    A,
    B,
    E,
    closed,
    decided,
    new_tournament,
    pairs,
    started,
    with_rounds,
)
from tests.pages import HTMX, hidden_fields, stored, text
from tournaments.engine.actions import attendance


def buttons_of(page):
    """Each button's label, with the address and the fields that pressing it sends."""
    for action, form in re.findall(r'<form\s+method="post"\s+action="([^"]*)"(.*?)</form>', page, re.DOTALL):
        fields = dict(re.findall(r'<input type="hidden" name="([^"]+)"(?: value="([^"]*)")?', form))
        fields |= dict(re.findall(r'name="([^"]+)" value="([^"]*)" checked', form))
        for attributes, label in re.findall(r"<button([^>]*)>(.*?)</button>", form, re.DOTALL):
            own = dict(re.findall(r'name="([^"]+)" value="([^"]*)"', attributes))
            yield " ".join(html.unescape(label).split()), action, fields | own


def in_two_taps(client, tournament, team, label):
    """Follows a link on the round page, and presses the first button of that label which is about the team."""
    round_page = client.get(tournament.manage_url, follow=True).content.decode()
    for link in re.findall(r'href="(/manage/[^"]*/(?:fights/\d+-\d+|teams/\d+)/)"', round_page):
        for found, action, fields in buttons_of(client.get(link).content.decode()):
            if found.startswith(label) and action.endswith(f"/teams/{team}/"):
                answer = client.post(action, fields)
                if "already published" in text(answer):
                    answer = client.post(action, hidden_fields(answer))
                assert answer.status_code == 302
                return stored(tournament)
    raise AssertionError(f"No way to “{label}” for {team}")


STATES = {
    "draft": started(5, drafts=True),
    "open": started(5),
    "decided": decided(started(5)),
    "finished": closed(started(5, "club", rounds=1)),
    "cut": closed(started(5, "club", rounds=1, top_cut=2, tie_breaks=(), critical_places=0), lambda f: "a"),
}


@pytest.mark.parametrize("team", [A, E])
@pytest.mark.parametrize("state", STATES)
def test_leaving_and_coming_back_take_two_taps_each_and_change_no_result(organiser, store, state, team):
    tournament = store(STATES[state])
    assert in_two_taps(organiser, tournament, team, "Withdraw").team[team].withdrawn
    assert in_two_taps(organiser, tournament, team, "Reinstate") == STATES[state]


@pytest.mark.parametrize("team", [A, E])
@pytest.mark.parametrize("state", ["draft", "open", "decided"])
def test_sitting_out_and_cancelling_it_take_two_taps_each(organiser, store, state, team):
    tournament = store(STATES[state])
    number = 2 if (state, team) == ("decided", A) else 1
    assert in_two_taps(organiser, tournament, team, "Sit out for a draw").absences() == {
        (number, team): "half"
    }
    assert in_two_taps(organiser, tournament, team, "Cancel the absence").absences() == {}


def test_an_opponent_left_over_is_offered_the_bye_and_asked_about_at_the_close(organiser, store):
    tournament = store(decided(attendance.set_absence(started(4), A, 1, "half")))
    assert "Left without an opponent B" in text(organiser.post(f"{tournament.manage_url}rounds/1/close/"))
    page = organiser.get(tournament.manage_url, follow=True).content.decode()
    [(action, fields)] = [
        (url, fields) for label, url, fields in buttons_of(page) if label == "Give them the bye"
    ]
    organiser.post(action, fields)
    assert stored(tournament).rounds[0].bye_holder == B


def test_a_rematch_for_one_who_comes_back_is_asked_about(organiser, store):
    url = f"{store(with_rounds(new_tournament(4), 'A>B C>D', 'D-C')).manage_url}teams/1/"
    question = organiser.post(url, {"form": "play", "play-opponent": B})
    assert "A and B have met before" in text(question)
    assert organiser.post(url, hidden_fields(question)).status_code == 302


def test_a_published_cut_is_drawn_again_only_after_asking_and_a_walkover_leaves_it_alone(organiser, store):
    state = closed(started(8, "club", rounds=1, top_cut=4))
    tournament, leaver = store(state), state.cut[0].fights[0].a
    url = f"{tournament.manage_url}teams/{leaver}/"
    assert "already published" in text(organiser.post(url, {"form": "withdraw"}))
    organiser.post(url, {"form": "withdraw", "withdraw-forfeit": "on"})
    assert pairs(stored(tournament)) == pairs(state)
    assert stored(tournament).cut[0].fights[0].loser == leaver


def test_checking_out_one_who_is_playing_asks_first(organiser, store):
    tournament = store(started(4))
    url = f"{tournament.manage_url}check-in/"
    offer = organiser.post(url, {"gone": A}, headers=HTMX).json()["offer"]
    assert not stored(tournament).team[A].withdrawn
    organiser.post(url, {"gone": A, **offer["fields"]}, headers=HTMX)
    assert stored(tournament).team[A].withdrawn


def test_a_newcomer_after_the_swiss_rounds_is_asked_about(organiser, store):
    question = organiser.post(f"{store(STATES['cut']).manage_url}teams/", {"names": "Noor"})
    assert "would not be paired" in text(question)
