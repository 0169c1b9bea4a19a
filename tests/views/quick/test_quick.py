import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.events import played
from tests.pages import hidden_fields, stored, text
from tournaments.engine.actions.progress import pair_round
from tournaments.engine.rules import PRESETS
from tournaments.engine.tournament import RoundKey, Team, TournamentState
from tournaments.formats.document import read_document, write_document
from tournaments.formats.roster.pasted import CONFIRMATION
from tournaments.models import Tournament
from tournaments.views.plumbing import throttle
from tournaments.views.quick import work

START = {"do": "start", "preset": "club", "names": "Ana\nBen\nCy\nDee\nEli"}


def press(client, page, command, **fields):
    ticks = {name.replace("_", "-"): value for name, value in fields.items()}
    return client.post("/quick/", hidden_fields(page) | ticks | {"do": command})


def carried(page):
    return read_document(hidden_fields(page)["document"].encode())


def names(state):
    return [team.name for team in state.teams]


def opened(client, content):
    return client.post("/quick/", START | {"do": "open", "file": SimpleUploadedFile("night.json", content)})


def set_up_fields(page):
    return {field.name: field.value() or "" for field in page.context["form"]} | {"do": "start"}


def test_quick_pairing_never_touches_the_database(client):
    """Without the `db` fixture, any query fails the test."""
    first = client.post("/quick/", START)
    second = client.post(
        "/quick/", hidden_fields(first) | {"do": "next", "result-1": "a", "result-2": "draw"}
    )
    assert "Round 2 of 3" in text(second)
    download = client.post("/quick/", hidden_fields(second) | {"do": "download"})
    assert [fight.result for fight in read_document(download.content).rounds[0].fights] == ["a", "draw"]
    assert "Round 1 of 3" in text(client.post("/quick/", hidden_fields(second) | {"do": "undo"}))


def test_a_missing_result_is_named_and_the_ticks_are_kept(client):
    response = client.post(
        "/quick/", hidden_fields(client.post("/quick/", START)) | {"do": "next", "result-1": "a"}
    )
    assert "Board 2 (Ben – Dee)" in text(response)
    assert read_document(hidden_fields(response)["document"].encode()).rounds[0].fights[0].result == "a"


def test_each_unreadable_line_is_named_and_the_text_is_kept(client):
    response = client.post("/quick/", START | {"results": "Ana - Cy 1-0\nBen - Zed 1-0\nwhat?"})
    assert all(cause in text(response) for cause in ("Line 2", "Zed", "Line 3", "Ana - Cy 1-0"))


def test_one_more_round_can_be_played_after_the_last(client):
    posted = {"document": write_document(played(4, 2, "club", rounds=2)).decode(), "do": "next"}
    final = client.post("/quick/", posted)
    assert "Final standings" in text(final)
    assert "Round 3 of 3" in text(client.post("/quick/", hidden_fields(final) | {"do": "more"}))


def test_it_can_be_kept_after_signing_in(client, owner):
    posted = hidden_fields(client.post("/quick/", START)) | {"do": "keep", "result-1": "b"}
    assert client.post("/quick/", posted)["Location"] == "/account/sign-in/?next=/quick/%3Fkeep"
    client.force_login(owner)
    client.post("/quick/", posted)
    assert stored(Tournament.objects.get(owner=owner)).rounds[0].fights[0].result == "b"


@pytest.mark.parametrize(("players", "status"), [(512, 200), (513, 422)])
def test_it_takes_512_players(client, players, status):
    assert (
        client.post("/quick/", START | {"names": "\n".join(f"P{n}x" for n in range(players))}).status_code
        == status
    )


@pytest.mark.parametrize(
    "posted", [START | {"rounds": 21}, START | {"results": "x" * 700_000}, {"document": "[" * 700_000}]
)
def test_too_much_work_is_refused(client, posted):
    assert "512 players and 20 rounds at most" in text(client.post("/quick/", posted))


def test_an_address_that_has_had_its_share_of_pairing_can_still_tick_and_download(client, monkeypatch):
    monkeypatch.setattr("tournaments.views.quick.work.QUICK_MILLISECONDS", throttle.Throttle("quick", 50, 60))
    first = client.post("/quick/", START)
    refused = press(client, first, "next", result_1="a", result_2="b")
    assert refused.status_code == 429
    assert [fight.result for fight in carried(refused).rounds[0].fights] == ["a", "b"]
    assert press(client, first, "", result_1="a").status_code == 200
    assert press(client, first, "download").status_code == 200


def test_work_under_way_counts_against_its_address_and_the_unused_time_comes_back(rf, monkeypatch):
    share = throttle.Throttle("quick", 1000 * work.DEADLINE_SECONDS, 60)
    request = rf.post("/quick/")
    monkeypatch.setattr(work, "QUICK_MILLISECONDS", share)
    monkeypatch.setattr(work, "run_apart", lambda function, seconds: function())
    assert work.apart(request, lambda: share.is_spent(request))
    assert not share.is_spent(request)


def test_pairing_that_passes_its_deadline_loses_nothing(client, monkeypatch):
    state = played(4, 1, "club", rounds=3)
    monkeypatch.setattr("tournaments.views.quick.work.DEADLINE_SECONDS", 0.2)
    monkeypatch.setattr("tournaments.views.quick.running.carry_out", endless_command)
    page = client.post("/quick/", {"document": write_document(state).decode(), "do": "next"})
    assert "stopped after 0.2 seconds" in text(page)
    assert carried(page) == state


def endless_command(*arguments):
    while True:
        pass


def test_a_card_win_without_games_gets_the_engines_refusal_and_the_other_ticks_stand(client):
    first = client.post("/quick/", START | {"preset": "cards"})
    page = press(client, first, "next", result_1="a", result_2="2–1")
    assert "Enter the games that each side won" in text(page)
    assert [fight.score for fight in carried(page).rounds[0].fights] == [None, (2, 1)]


def test_the_next_round_button_is_disabled_until_every_result_is_in(client):
    first = client.post("/quick/", START)
    assert " disabled >" in " ".join(press(client, first, "", result_1="a").text.split())
    assert " disabled >" not in " ".join(press(client, first, "", result_1="a", result_2="b").text.split())


def test_a_result_can_be_cleared(client):
    ticked = press(client, client.post("/quick/", START), "", result_1="a", result_2="b")
    cleared = press(client, ticked, "", result_1="clear")
    assert [fight.result for fight in carried(cleared).rounds[0].fights] == [None, "b"]


@pytest.mark.parametrize(
    ("preset", "result"), [("club", "+/-"), ("club", "-/-"), ("kendo", "3-1"), ("cards", "1-1-1")]
)
def test_a_result_that_no_button_gives_survives_until_another_is_ticked(client, preset, result):
    page = client.post("/quick/", {"do": "start", "preset": preset, "results": f"A - B {result}\nC - D"})
    ticked = page.context["lines"][0]["ticked"]
    assert f'value="{ticked}" checked' in page.text
    assert carried(press(client, page, "", result_1=ticked)) == carried(page)
    assert carried(press(client, page, "", result_1="draw")).rounds[0].fights[0][3:6] == ("draw", False, None)


def test_a_result_is_corrected_after_the_last_round_is_closed(client):
    first = client.post("/quick/", START | {"rounds": 1})
    final = press(client, first, "next", result_1="a", result_2="a")
    corrected = press(client, final, "", result_1="b")
    assert "Final standings" in text(corrected)
    assert [fight.result for fight in carried(corrected).rounds[0].fights] == ["b", "a"]


def test_a_result_of_an_earlier_round_is_corrected_and_the_running_round_stands(client):
    second = press(client, client.post("/quick/", START), "next", result_1="a", result_2="a")
    first = press(client, second, "show:1", result_1="draw")
    state = carried(press(client, first, "show:2", result_2="b"))
    assert [[fight.result for fight in each.fights] for each in state.rounds] == [["a", "b"], ["draw", None]]


def test_a_latecomer_can_play_the_holder_of_the_bye(client):
    late = press(client, client.post("/quick/", START), "add", latecomers="Fay 1500", result_1="a")
    assert "Pair Eli with Fay in this round" in text(late)
    round_ = carried(press(client, late, "pair:5:6")).rounds[0]
    assert (round_.fights[0].result, round_.fights[2][:2], round_.byes) == ("a", (5, 6), ())


def test_a_latecomer_who_is_refused_stays_in_the_box(client):
    page = press(client, client.post("/quick/", START), "add", latecomers="Fay\nAna")
    assert page.status_code == 422
    assert page.context["late_form"]["latecomers"].value() == "Fay\nAna"
    assert len(carried(page).teams) == 5


def test_a_latecomer_who_may_be_entered_already_is_asked_about(client):
    first = client.post("/quick/", START | {"names": "José García\nBen"})
    assert "If they are the same" in text(press(client, first, "add", latecomers="Jose Garcia"))
    assert len(carried(press(client, first, "add", latecomers=f"Jose Garcia {CONFIRMATION}")).teams) == 3


def test_withdrawing_forfeits_nothing_and_coming_back_is_paired_again(client):
    gone = press(client, client.post("/quick/", START), "withdraw:1")
    assert carried(gone).rounds[0].fights[0].result is None
    second = press(client, gone, "next", result_1="a", result_2="a")
    assert 1 not in carried(second).rounds[1].teams
    third = press(client, press(client, second, "reinstate:1"), "next", result_1="a", result_2="a")
    assert 1 in carried(third).rounds[2].teams


def test_an_evening_can_finish_early(client):
    final = press(client, client.post("/quick/", START), "end", result_1="a", result_2="a")
    assert "The tournament is finished" in text(final)


def test_a_play_off_can_be_waived(client):
    first = client.post("/quick/", {"do": "start", "preset": "kendo", "names": "A\nB", "rounds": 1})
    play_off = press(client, first, "next", result_1="draw")
    assert carried(play_off).playoffs
    assert "The tournament is finished" in text(press(client, play_off, "share"))


@pytest.mark.parametrize("command", ["withdraw:99", "withdraw:x", "pair:1:1", "pair:1", "dance"])
def test_a_command_that_makes_no_sense_changes_nothing(client, command):
    first = client.post("/quick/", START)
    page = press(client, first, command)
    assert (page.status_code, carried(page)) == (422, carried(first))


def test_its_own_download_opens(client):
    second = press(client, client.post("/quick/", START), "next", result_1="a", result_2="draw")
    assert carried(opened(client, press(client, second, "download").content)) == carried(second)


def test_a_draft_in_an_opened_file_becomes_a_round_to_play(client):
    state = TournamentState("Cup", replace(PRESETS["club"], drafts=True), (Team(1, "Ana"), Team(2, "Ben")))
    page = opened(client, write_document(pair_round(state, RoundKey("rounds", 1))))
    assert carried(press(client, page, "", result_1="a")).rounds[0].fights[0].result == "a"


@pytest.mark.parametrize(
    ("content", "cause"), [(b"Ana\nBen", "not a file that “Download” made"), (b'{"teams": [', "is broken")]
)
def test_another_file_is_refused_and_the_typed_names_stay(client, content, cause):
    page = opened(client, content)
    assert cause in text(page)
    assert page.context["form"]["names"].value() == START["names"]


def test_an_event_that_cannot_be_read_is_handed_back(client):
    posted = {"document": json.dumps({"format": "swissapp/9", "teams": []}), "result-1": "a"}
    page = client.post("/quick/", posted)
    assert hidden_fields(page).items() >= posted.items()
    assert press(client, page, "download").text == posted["document"]


def test_keeping_twice_gives_one_tournament_until_the_event_changes(organiser):
    first = organiser.post("/quick/", START)
    kept = press(organiser, first, "keep", result_1="b")
    after_going_back = press(organiser, first, "", result_1="b")
    assert press(organiser, after_going_back, "keep")["Location"] == kept["Location"]
    assert Tournament.objects.count() == 1
    assert press(organiser, after_going_back, "keep", result_2="a")["Location"] != kept["Location"]


LISTS = [
    "Name;Club;Rating\nAna;Cork;1700\nAna;Köln;1800",
    "Name;Rating;Title;FIDE id;Fed\nAna;2400;IM;1503014;IRL\nBen, Jr;85;;;",
    "Name;Sex;Date of birth\nAna;f;1990-05-17\nBen;m;",
    "Name;Rating\nRoom 101;\nBen;7",
    "Team;Members\nAoi;Sato / Ito / Abe\nKenyu;Lee / Kim / Cho",
    "Team;Senpo;Chuken;Taisho\nAoi;Sato;;Abe\nKenyu;Lee;Kim;Cho",
    "Ana 1850\nBen",
]


@pytest.mark.parametrize("pasted", LISTS)
def test_undoing_round_1_loses_nothing(client, pasted):
    first = client.post("/quick/", START | {"names": pasted})
    fields = set_up_fields(press(client, first, "undo"))
    assert carried(client.post("/quick/", fields)) == carried(first)
    longer = carried(client.post("/quick/", fields | {"names": fields["names"].rstrip("\n") + "\nZoe"}))
    assert longer.teams[:2] == carried(first).teams
    assert names(longer)[2:] == ["Zoe"]


def test_after_undoing_round_1_the_list_and_the_kind_of_event_can_change(client):
    gone = press(client, client.post("/quick/", START), "withdraw:2")
    fields = set_up_fields(press(client, gone, "undo")) | {
        "names": "Dee\nBen\nAna\nCy 1500",
        "preset": "cards",
    }
    state = carried(client.post("/quick/", fields))
    assert (names(state), state.rules.preset) == (["Cy", "Dee", "Ben", "Ana"], "cards")
    assert state.team[2].withdrawn


def test_the_list_is_shown_as_it_is_read(client):
    page = client.post("/quick/", START | {"do": "", "names": "Ben\n1700 Cy\n1850 Ana"})
    assert "The list as read 3 Ana Rating: 1850 Cy Rating: 1700 Ben" in text(page)


@pytest.mark.parametrize("above", ["", "Ana\nBen\nCy\nDee\nEli\n\n"])
def test_results_pasted_as_names_are_read_as_results(client, above):
    state = carried(
        client.post("/quick/", START | {"names": f"{above}Round 1\nAna - Ben 1-0\nCy - Dee 0-1\nEli bye"})
    )
    assert (names(state), len(state.rounds)) == (["Ana", "Ben", "Cy", "Dee", "Eli"], 2)


def test_a_bad_result_below_the_names_is_named_by_its_own_line(client):
    page = client.post("/quick/", START | {"names": "Ana\nBen\nCy\n\nAna - Ben 1-0\nCy - Zork 1-0"})
    assert "Line 6: “Zork” is not on the list" in text(page)


@pytest.mark.parametrize("box", ["names", "results"])
def test_a_pgn_file_is_refused(client, box):
    pgn = '[Event "Club"]\n[White "Ana"]\n[Black "Ben"]\n[Result "1-0"]\n\n1. e4 e5 2. Nf3 Nc6 1-0'
    page = client.post("/quick/", START | {"names": "", box: pgn})
    assert (page.status_code, "document" in hidden_fields(page)) == (422, False)


def test_doubtful_results_are_asked_about_before_pairing(client):
    results = "Round 1\nAna - Dee 1-0\nBen - Cy 1-0\nRound 2\nAna - Ben 1-0\nDea - Sam 1-0\nCy bye"
    posted = START | {"names": "", "results": results}
    assert "Who is “Dea” in round 2?" in text(client.post("/quick/", posted))
    posted["who-Dea"] = "team-Dee"
    assert "Sam had the bye" in text(client.post("/quick/", posted))
    state = carried(client.post("/quick/", posted | {"bye-1": "team-Sam"}))
    assert names(state) == ["Ana", "Dee", "Ben", "Cy", "Sam"]
    assert state.rounds[0].byes[0][:2] == (6, "pairing")
    assert len(state.rounds) == 3


def test_a_latecomer_who_is_still_in_the_box_is_added_before_pairing(client):
    page = press(client, client.post("/quick/", START), "next", latecomers="Fay", result_1="a", result_2="a")
    assert 6 in carried(page).rounds[1].teams
    assert not page.context["late_form"]["latecomers"].value()


def test_a_latecomer_in_the_last_round_is_promised_nothing_and_is_not_ranked(client):
    late = press(client, client.post("/quick/", START | {"rounds": 1}), "add", latecomers="Fay")
    assert "No further round is planned" in text(late)
    assert "did not take part" not in text(late)
    final = press(client, late, "next", result_1="a", result_2="a")
    assert "– Fay did not take part" in text(final)
    assert 6 in carried(press(client, final, "more")).rounds[1].teams


def test_an_absence_that_outlasts_round_1_is_shown_and_can_be_dropped(client):
    late = press(client, client.post("/quick/", START), "add", latecomers="Fay", missed="half")
    listed = press(client, late, "undo")
    assert "Fay Round 1: " in text(listed)
    dropped = client.post("/quick/", set_up_fields(listed) | {"do": "attend:6"})
    assert "Fay Round 1: " not in text(dropped)
    assert carried(client.post("/quick/", set_up_fields(dropped))).rounds[0].byes == ()


def test_a_plain_line_can_be_added_to_the_table_that_undoing_gives_back(client):
    first = client.post("/quick/", START | {"names": "Name,Club\nAna,Leeds\nClub 1900,"})
    fields = set_up_fields(press(client, first, "undo"))
    state = carried(client.post("/quick/", fields | {"names": fields["names"] + "Eli 1600"}))
    assert {team.name: team.rating for team in state.teams} == {"Eli": 1600, "Ana": None, "Club 1900": None}
