from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.events import (
    A,
    B,
    C,
    D,
    closed,
    decided,
    enter,
    new_tournament,
    pairs,
    points,
    ranks,
    started,
    with_rounds,
)
from tests.pages import HTMX, hidden_fields, stored, text, values_of
from tournaments.engine.actions.attendance import check_in
from tournaments.engine.demo import demo_tournament
from tournaments.engine.results import version
from tournaments.models import Tournament
from tournaments.selectors.snapshots import snapshot
from tournaments.services.changes import change_tournament


def test_a_tournament_needs_only_a_name_and_pasted_names(organiser):
    response = organiser.post(
        "/new/", {"name": "Cup", "preset": "club", "names": "Bob\nAlice 1850", "avoid_repeats": "on"}
    )
    tournament = Tournament.objects.get()
    assert (response["Location"], tournament.visibility) == (tournament.manage_url, "unlisted")
    assert [team[:4] for team in stored(tournament).teams] == [(2, "Alice", "", 1850), (1, "Bob", "", None)]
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


def test_teams_are_added_renamed_reordered_and_removed(organiser, store):
    tournament = store(new_tournament(3))
    url = f"{tournament.manage_url}teams/"
    organiser.post(url, {"names": "Dora 1900"})
    organiser.post(f"{url}1/", {"form": "details", "details-name": "Ann", "details-members": "X\n\nY"})
    organiser.post(f"{url}order/", {"order": "3:1"})
    organiser.post(f"{url}2/", {"form": "remove"})
    assert [(team.name, team.members) for team in stored(tournament).teams] == [
        ("C", ()),
        ("Dora", ()),
        ("Ann", ("X", "Y")),
    ]
    assert (
        "“dora” is entered twice"
        in text(organiser.post(f"{url}3/", {"form": "details", "details-name": "dora"})).lower()
    )


def test_those_not_checked_in_are_left_out_only_after_a_confirmation(organiser, store):
    tournament = store(check_in(check_in(new_tournament(3), A, True), B, True))
    url = f"{tournament.manage_url}rounds/1/pair/"
    question = organiser.post(url)
    assert "1 has not checked in C" in text(question)
    assert stored(tournament).rounds == ()
    organiser.post(url, hidden_fields(question))
    assert stored(tournament).rounds[0].teams == [A, B]


def test_situation_15_closing_with_a_result_missing_is_refused_by_table(organiser, store):
    tournament = store(enter(started(4, "club"), A, C, "a"))
    assert (
        'aria-describedby="missing" disabled'
        in organiser.get(f"{tournament.manage_url}rounds/1/").content.decode()
    )
    response = organiser.post(f"{tournament.manage_url}rounds/1/close/")
    assert (response.status_code, len(stored(tournament).rounds)) == (409, 1)
    assert "Board 2 (B – D)" in text(response)


def test_a_retry_of_close_cannot_close_the_next_round(organiser, store):
    tournament = store(decided(closed(started(8))))
    assert "Round 1 is already closed" in text(
        organiser.post(f"{tournament.manage_url}rounds/1/close/", follow=True)
    )
    assert len(stored(tournament).rounds) == 2


def test_situation_17_a_stale_form_must_confirm(organiser, store):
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


def test_changing_the_points_mid_event_is_previewed_and_then_noted_in_public(organiser, store):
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


def test_publishing_round_1_asks_about_those_not_checked_in(organiser, store):
    tournament = store(check_in(check_in(started(3, drafts=True), B, True), C, True))
    url = f"{tournament.manage_url}rounds/1/publish/"
    organiser.post(url, hidden_fields(organiser.post(url)))
    assert (pairs(stored(tournament)), stored(tournament).rounds[0].state) == ([(B, C)], "draft")
    organiser.post(url)
    assert stored(tournament).rounds[0].state == "open"


def test_an_organiser_arranges_the_tie_breaks(organiser, store):
    tournament = store(new_tournament(4, "club"))
    url = f"{tournament.manage_url}settings/"
    organiser.post(
        url, values_of(organiser.get(url).context["form"]) | {"tie_break_0": "wins", "tie_break_4": "omw"}
    )
    assert stored(tournament).rules.tie_breaks == ("wins", "sonneborn_berger", "omw")


def test_a_warning_of_the_checker_must_be_overridden_and_an_impossible_round_cannot_be(organiser, store):
    tournament = store(closed(with_rounds(new_tournament(4), "A>B C>D")))
    url, rematch = f"{tournament.manage_url}rounds/2/edit/", {"form": "whole", "whole-lines": "a - b\nC vs D"}
    assert "A and B have met before" in text(organiser.post(url, rematch, headers=HTMX))
    assert organiser.post(url, rematch).status_code == 422
    doubled = organiser.post(url, {"form": "whole", "whole-lines": "A - B\nC - A\nD", "confirm": "on"})
    assert "more than once: A" in text(doubled)
    assert "Line 2: “Q” is not on the list" in text(
        organiser.post(url, {"form": "whole", "whole-lines": "A - B\nC - Q"})
    )
    assert pairs(stored(tournament)) == [(A, C), (B, D)]
    organiser.post(url, rematch | {"confirm": "on"})
    organiser.post(url, {"form": "swap", "flip": "3-4"})
    assert pairs(stored(tournament)) == [(A, B), (D, C)]


def test_where_fide_allows_no_round_the_general_rules_are_offered_and_marked(organiser, store):
    tournament = store(with_rounds(new_tournament(2, "fide", rounds=2), "A>B"))
    url = f"{tournament.manage_url}rounds/1/close/"
    offer = organiser.post(url)
    assert "FIDE’s rules allow no pairing" in text(offer)
    assert len(stored(tournament).rounds) == 1
    assert "Paired by the general rules" in text(organiser.post(url, hidden_fields(offer), follow=True))


def test_a_penalty_shows_in_the_table_and_in_the_history(organiser, store):
    tournament = store(with_rounds(new_tournament(4), "A>B C>D"))
    organiser.post(
        f"{tournament.manage_url}teams/1/",
        {"form": "adjust", "adjust-points": "-½", "adjust-reason": "Phone rang"},
    )
    assert "A −0.5 2.5" in text(organiser.get(tournament.get_absolute_url()))
    assert "A was given -0.5: Phone rang" in text(organiser.get(f"{tournament.manage_url}history/"))
    organiser.post(
        f"{tournament.manage_url}teams/1/",
        {"form": "lift", "lift-round": 1, "lift-points": "-0.5", "lift-reason": "Phone rang"},
    )
    assert points(stored(tournament))[A] == Decimal(3)


def test_deleting_says_what_goes_and_can_be_restored(organiser, store):
    tournament = store(decided(started(4)))
    assert "4 entries and 2 results" in text(organiser.get(f"{tournament.manage_url}delete/"))
    organiser.post(f"{tournament.manage_url}delete/")
    assert organiser.get(tournament.get_absolute_url()).status_code == 404
    assert f"{tournament.manage_url}restore/" in organiser.get("/").content.decode()
    organiser.post(f"{tournament.manage_url}restore/")
    assert organiser.get(tournament.get_absolute_url()).status_code == 200
    assert stored(tournament) == decided(started(4))


def test_the_round_clock_starts_pauses_and_extends(organiser, store):
    tournament = store(started(4))

    def left(**posted):
        organiser.post(f"{tournament.manage_url}clock/", posted)
        tournament.refresh_from_db()
        return round((tournament.clock_ends_at - tournament.clock_paused_at).total_seconds() / 60)

    organiser.post(f"{tournament.manage_url}clock/", {"command": "start", "minutes": 40})
    assert (left(command="pause"), left(command="extend")) == (40, 45)
    change_tournament(tournament, "owner", closed)
    assert tournament.clock_ends_at is None


def test_a_copy_has_the_rules_and_teams_and_nothing_played(organiser, store):
    organiser.post(f"{store(demo_tournament()).manage_url}copy/", {"name": "Next week"})
    copy = stored(Tournament.objects.get(name="Next week"))
    assert (copy.rules, copy.teams, copy.rounds) == (demo_tournament().rules, demo_tournament().teams, ())


def test_the_backup_restores_everything(organiser, store):
    tournament = store(demo_tournament(), visibility="private")
    change_tournament(tournament, "Kim", decided)
    backup = SimpleUploadedFile(
        "backup.json", organiser.get(f"{tournament.manage_url}files/backup.json").content
    )
    preview = organiser.post("/open/", {"file": backup})
    assert Tournament.objects.count() == 1
    organiser.post("/open/", hidden_fields(preview) | {"store": ""})
    restored = Tournament.objects.exclude(pk=tournament.pk).get()
    assert (stored(restored), restored.visibility) == (stored(tournament), "private")
    assert "Kim" in text(organiser.get(f"{restored.manage_url}history/"))


def test_a_broken_file_is_refused_with_its_cause(organiser):
    response = organiser.post(
        "/open/", {"file": SimpleUploadedFile("x.json", b'{"format": "swissapp/1", "teams": [')}
    )
    assert (response.status_code, Tournament.objects.count()) == (422, 0)
    assert "The document is broken" in text(response)


def test_situation_18_a_roster_with_namesakes_imported_twice(organiser, store):
    tournament = store(new_tournament(0))
    url, roster = (
        f"{tournament.manage_url}teams/import/",
        "Name;Club\nAna Ruiz;Cork\nAna Ruiz;Köln\nBen;Cork\nana ruiz;cork\n",
    )
    for summary in ("New: 3. Already entered: 0.", "New: 0. Already entered: 3."):
        preview = organiser.post(url, {"file": SimpleUploadedFile("list.csv", roster.encode("cp1252"))})
        assert summary in text(preview)
        assert "Line 5 was left out: ana ruiz is already on line 2" in text(preview)
        organiser.post(url, hidden_fields(preview) | values_of(preview.context["form"]) | {"store": ""})
    assert [team[1:3] for team in stored(tournament).teams] == [
        ("Ana Ruiz", "Cork"),
        ("Ana Ruiz", "Köln"),
        ("Ben", "Cork"),
    ]


def test_the_preview_lets_the_organiser_say_that_a_number_is_no_rating(organiser, store):
    tournament = store(new_tournament(0))
    url = f"{tournament.manage_url}teams/import/"
    preview = organiser.post(url, {"text": "Squad 2000\nBob"})
    assert preview.context["lines"][0][0].rating == 2000
    organiser.post(url, hidden_fields(preview) | {"role_0": "name", "store": ""})
    assert [team.name for team in stored(tournament).teams] == ["Squad 2000", "Bob"]


def queries_of_a_whole_event(client, teams):
    counts = []

    def request(method, url, data=None, **more):
        with CaptureQueriesContext(connection) as queries:
            assert getattr(client, method)(url, data, **more).status_code in (200, 302)
        counts.append((url.split("/", 3)[-1].split("fights")[0], len(queries)))

    names = "\n".join(f"Team {number}" for number in range(teams))
    # Not counted: a large tournament is stored in as many steps as it takes to let other saves through.
    client.post(
        "/new/", {"name": "Cup", "preset": "club", "names": names, "rounds": 10, "avoid_repeats": "on"}
    )
    tournament = Tournament.objects.latest("pk")
    manage, public = tournament.manage_url, tournament.get_absolute_url()
    request("post", f"{manage}rounds/1/pair/")
    for number in range(1, 11):
        tournament.refresh_from_db()
        fight = snapshot(tournament).state.rounds[-1].fights[0]
        request("get", f"{manage}rounds/{number}/")
        posted = {"result": "a", "seen": version(fight)}
        request("post", f"{manage}rounds/{number}/fights/{fight.a}-{fight.b}/result/", posted, headers=HTMX)
        change_tournament(tournament, "test", decided)
        request("post", f"{manage}rounds/{number}/close/")
    for page in ("", "pairings/", "crosstable/", "teams/1/", "rules/", "projector/"):
        request("get", public + page)
    for page in ("teams/", "teams/1/", "check-in/", "history/", "share/", "settings/"):
        request("get", manage + page)
    assert len(ranks(stored(tournament))) == teams
    assert [round_.state for round_ in stored(tournament).rounds] == ["closed"] * 10
    return counts


@pytest.mark.django_db(transaction=True)
def test_a_thousand_teams_take_as_many_queries_as_eight(organiser):
    assert queries_of_a_whole_event(organiser, 1000) == queries_of_a_whole_event(organiser, 8)
