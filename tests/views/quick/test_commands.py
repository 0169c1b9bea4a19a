import pytest

from tests.made_up import played
from tests.pages import hidden_fields, text
from tests.views.quick.steps import START, carried, press
from tournaments.formats.document import write_document
from tournaments.formats.roster.pasted import CONFIRMATION


def test_one_more_round_can_be_played_after_the_last(client):
    posted = {"document": write_document(played(4, 2, "club", rounds=2)).decode(), "do": "next"}
    final = client.post("/quick/", posted)
    assert "Final standings" in text(final)
    assert "Round 3 of 3" in text(client.post("/quick/", hidden_fields(final) | {"do": "more"}))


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
