"""No default does harm, and every ordinary request has a way through."""

import html
import re
from decimal import Decimal

import pytest
from django.test import Client

from tests.events import (
    A,
    B,
    C,
    D,
    E,
    closed,
    decided,
    enter,
    new_tournament,
    pairs,
    score,
    started,
    with_rounds,
)
from tests.pages import HTMX, hidden_fields, stored, text, values_of
from tournaments.engine.actions import attendance, entries
from tournaments.engine.actions.settings import adjust_points
from tournaments.engine.actions.sheets import make_call
from tournaments.engine.results import FightResult, version
from tournaments.engine.tournament import Team
from tournaments.models import Tournament
from tournaments.services import links, registration, reports
from tournaments.services.changes import change_tournament


def buttons_of(page):
    """Each button's label, with the address and the fields that pressing it sends."""
    for action, form in re.findall(r'<form method="post" action="([^"]*)"(.*?)</form>', page, re.DOTALL):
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
    [(action, fields)] = [found[1:] for found in buttons_of(page) if found[0] == "Give them the bye"]
    organiser.post(action, fields)
    assert stored(tournament).rounds[0].bye_holder == B


def test_a_rematch_for_one_who_comes_back_is_asked_about(organiser, store):
    url = f"{store(with_rounds(new_tournament(4), 'A>B C>D', 'D-C')).manage_url}teams/1/"
    question = organiser.post(url, {"form": "play", "play-opponent": B})
    assert "A and B have met before" in text(question)
    assert organiser.post(url, hidden_fields(question)).status_code == 302


def create(client, **fields):
    response = client.post("/new/", {"name": "Cup", "preset": "kendo", "avoid_repeats": "on", **fields})
    return Tournament.objects.last() if response.status_code == 302 else response


@pytest.mark.parametrize(("chosen", "size"), [("", 3), (1, 1)])
def test_the_team_size_follows_the_list_unless_it_is_chosen(organiser, chosen, size):
    names = "Team,Member 1,Member 2,Member 3\nNorth,Ana,Ben,Cy\nSouth,Dee,Eli,Flo"
    assert stored(create(organiser, names=names, team_size=chosen)).rules.team_size == size


def test_a_new_kendo_event_keeps_club_mates_apart_in_round_1_only(organiser):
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


def test_a_stored_event_with_a_richer_bye_can_still_be_changed(organiser, store):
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


@pytest.mark.parametrize(
    ("other", "stands"), [(FightResult("a"), True), (FightResult("a", score=score(2, 0)), False)]
)
def test_a_score_that_only_one_report_gives_is_no_dispute(store, other, stands):
    tournament = store(started(4))
    for team, fight_result in ((A, FightResult("a", score=score(2, 1))), (B, other)):
        reports.report_result(tournament, "test", team, started(4).current, (A, B), fight_result)
    assert stored(tournament).rounds[0].fights[0].score == (score(2, 1) if stands else None)


def test_a_latecomer_gets_a_personal_link_of_their_own(organiser, store):
    tournament = store(new_tournament(3))
    links.create_personal_links(tournament, "owner")
    change_tournament(tournament, "owner", lambda state: entries.remove_team(state, C))
    change_tournament(
        tournament, "owner", lambda state: entries.add_teams(state, [Team(0, "D"), Team(0, "E")])
    )
    assert "Make a link for everyone" in text(organiser.get(f"{tournament.manage_url}share/"))
    organiser.post(f"{tournament.manage_url}share/", {"do": "personal", "team": D})
    assert sorted(tournament.links.filter(revoked=False).values_list("team", flat=True)) == [A, B, C, D]


def test_namesakes_have_different_cards(organiser, store):
    tournament = store(entries.add_teams(new_tournament(0), [Team(0, "Lee", "Cork"), Team(0, "Lee", "Köln")]))
    links.create_personal_links(tournament, "owner")
    cards = organiser.get(f"{tournament.manage_url}share/personal/").context["cards"]
    assert [card["label"] for card in cards] == ["Lee (Cork)", "Lee (Köln)"]


def test_a_finished_event_takes_no_registration(store):
    tournament = store(STATES["finished"])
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


def test_a_valid_link_works_whatever_others_at_that_address_have_tried(store, client):
    link = links.create_link(store(started(4)), "owner", "scorer", "")
    assert [client.get("/link/guess/").status_code for _ in range(31)][-1] == 429
    assert client.get(link.get_absolute_url()).status_code == 302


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
    change_tournament(
        tournament, "owner", lambda _: enter(enter(decided(state), *first[:2], None), *last[:2], None)
    )
    tables = organiser.get(tournament.manage_url, follow=True).context["missing_tables"]
    assert tables == {"1": "#fight-1-2", "52": f"{tournament.manage_url}rounds/1/?page=2#fight-103-104"}


def test_a_scorer_of_one_court_is_told_of_that_court_only(store, client):
    tournament = store(started(12, areas=3))
    link = links.create_link(tournament, "owner", "scorer", "", 2)
    assert "2 results missing Fight 2 5 " in text(client.get(link.get_absolute_url(), follow=True))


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


def test_a_published_cut_is_drawn_again_only_after_asking_and_a_walkover_leaves_it_alone(organiser, store):
    state = closed(started(8, "club", rounds=1, top_cut=4))
    tournament, leaver = store(state), state.cut[0].fights[0].a
    url = f"{tournament.manage_url}teams/{leaver}/"
    assert "already published" in text(organiser.post(url, {"form": "withdraw"}))
    organiser.post(url, {"form": "withdraw", "withdraw-forfeit": "on"})
    assert pairs(stored(tournament)) == pairs(state)
    assert stored(tournament).cut[0].fights[0].loser == leaver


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


def test_checking_out_one_who_is_playing_asks_first(organiser, store):
    tournament = store(started(4))
    url = f"{tournament.manage_url}check-in/"
    offer = organiser.post(url, {"gone": A}, headers=HTMX).json()["offer"]
    assert not stored(tournament).team[A].withdrawn
    organiser.post(url, {"gone": A, **offer["fields"]}, headers=HTMX)
    assert stored(tournament).team[A].withdrawn


def test_a_card_player_reports_a_score_that_names_its_winner(store, client):
    tournament = store(with_rounds(new_tournament(2, "cards"), "A-B"))
    links.create_personal_links(tournament, "owner")
    page = text(client.get(tournament.links.get(team=B).get_absolute_url(), follow=True))
    assert "A won (2–0) A won (2–1) draw (1–1) B won (2–1) B won (2–0)" in page


def test_a_score_that_contradicts_the_chosen_winner_is_offered_as_the_result(organiser, store):
    state = enter(started(4), A, B, "a")
    posted = {"result": "score", "score_a": 1, "score_b": 2, "seen": version(state.rounds[0].fights[0])}
    refused = organiser.post(f"{store(state).manage_url}rounds/1/fights/1-2/result/", posted, headers=HTMX)
    assert refused.json()["offer"]["label"] == "Replace it with: B won (2–1)"


def test_undoing_says_that_unconfirmed_reports_go(organiser, store):
    tournament = store(started(4))
    reports.report_result(tournament, "test", A, started(4).current, (A, B), FightResult("a"))
    assert "not confirmed (1) go for good" in text(organiser.get(f"{tournament.manage_url}rounds/1/undo/"))


def test_a_newcomer_after_the_swiss_rounds_is_asked_about(organiser, store):
    question = organiser.post(f"{store(STATES['cut']).manage_url}teams/", {"names": "Noor"})
    assert "would not be paired" in text(question)
