import pytest

from tests.pages import hidden_fields, text
from tests.views.quick.steps import START, carried, names, press, set_up_fields


def test_each_unreadable_line_is_named_and_the_text_is_kept(client):
    response = client.post("/quick/", START | {"results": "Ana - Cy 1-0\nBen - Zed 1-0\nwhat?"})
    assert all(cause in text(response) for cause in ("Line 2", "Zed", "Line 3", "Ana - Cy 1-0"))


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


def test_after_undoing_round_1_the_list_and_the_kind_of_tournament_can_change(client):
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


def test_an_absence_that_outlasts_round_1_is_shown_and_can_be_dropped(client):
    late = press(client, client.post("/quick/", START), "add", latecomers="Fay", missed="half")
    listed = press(client, late, "undo")
    assert "Fay Round 1: " in text(listed)
    dropped = client.post("/quick/", set_up_fields(listed) | {"do": "attend:6"})
    assert "Fay Round 1: " not in text(dropped)
    assert carried(client.post("/quick/", set_up_fields(dropped))).rounds[0].byes == ()


def test_a_plain_line_can_be_added_to_the_columns_that_undoing_gives_back(client):
    first = client.post("/quick/", START | {"names": "Name,Club\nAna,Leeds\nClub 1900,"})
    fields = set_up_fields(press(client, first, "undo"))
    state = carried(client.post("/quick/", fields | {"names": fields["names"] + "Eli 1600"}))
    assert {team.name: team.rating for team in state.teams} == {"Eli": 1600, "Ana": None, "Club 1900": None}
