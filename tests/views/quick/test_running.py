import pytest

from tests.pages import hidden_fields, text
from tests.views.quick.steps import START, carried, press
from tournaments.formats.document import read_document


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
    ticked = page.context["rows"][0]["ticked"]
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
