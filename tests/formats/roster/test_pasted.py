"""Lists as people really paste them are read rightly or asked about, and ordinary ones raise no question."""

import io
from dataclasses import replace

import pytest
from xlsxwriter import Workbook

from tournaments.engine.rules import PRESETS
from tournaments.engine.tournament import Team, TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.result_lines import read_result_lines
from tournaments.formats.roster import (
    Mends,
    ResultsGiven,
    guess_layout,
    read_pasted,
    review_roster,
    sheet_from_file,
)


def facts(teams):
    return [tuple(filter(None, (team.name, team.club, team.rating))) for team in teams]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("こうた\nごうた\nカトウ\nガトウ", [("こうた",), ("ごうた",), ("カトウ",), ("ガトウ",)]),
        ("José\nJose（ok）", [("José",), ("Jose",)]),
        ("田中　１８５０\n佐藤、1700\n鈴木（１６００）", [("田中", 1850), ("佐藤", 1700), ("鈴木", 1600)]),
        ("Ana\nEli 1.650", [("Ana",), ("Eli", 1650)]),
        ("Team\nTeam 2\nTeam 3", [("Team",), ("Team 2",), ("Team 3",)]),
        ("Team\nTeam 1\nTeam 2", [("Team 1",), ("Team 2",)]),
        ("Name\tClub\nClub 1900\t\nEli 1600", [("Club 1900",), ("Eli", 1600)]),
        ("Dupont, Pierre, 1420\nDupont, Marie", [("Dupont, Pierre", 1420), ("Dupont, Marie",)]),
    ],
)
def test_a_list_is_read_without_a_question(text, expected):
    teams, questions = read_pasted(text)
    assert (facts(teams), questions) == (expected, [])


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("ガトウ\nｶﾞﾄｳ", "looks like “ガトウ”"),
        ("Ben, Leeds\nBen\nCy, York\nDee, Hull", "“Ben” on line 2 looks like “Ben, Leeds”"),
        ("Ben\nBen, Leeds\nCy", "“Ben, Leeds” on line 2 looks like “Ben”"),
        ("Ana, Leeds, 1500\nDee, 1500, York", "write “Ana, 1500, Leeds”"),
        ("Ana, Leeds, 1500\nBen 1700\nDee, 1500, York", "write “Ana, 1500, Leeds”"),
        ("Ana\nBen\nCy\nBYE", "“BYE” does not look like a name"),
        ("1) Ana 1850\n2) Ben\nReserve:\n3) Dee", "“Reserve:” does not look like a name"),
    ],
)
def test_a_doubtful_line_is_asked_about(text, asked):
    [question] = read_pasted(text)[1]
    assert asked in str(question)


@pytest.mark.parametrize(
    "text",
    [
        "Ana\tDee\t1-0\tlong game\nBen\tCy\t½-½\tagreed",
        "Ana,Dee,1-0,long game\nBen,Cy,0-1,on time",
        "Red;White;Result;Remarks\nKyoto;Osaka;3-2;close\nNara;Kobe;1-4;late",
    ],
)
def test_results_with_remarks_never_give_names(text):
    with pytest.raises(ResultsGiven):
        read_pasted(text)
    with pytest.raises(Refusal, match="is not a result"):
        read_result_lines(text, TournamentState("", PRESETS["club"]))


@pytest.mark.parametrize(
    ("written", "result", "score"),
    [("3(3)-2(4)", "a", (3, 4)), ("2(2)–2(4)", "b", (2, 4)), ("1(2) - 1(2)", "draw", (2, 2))],
)
def test_a_kendo_result_is_read_as_the_pages_write_it(written, result, score):
    tournament = TournamentState(
        "", replace(PRESETS["kendo"], team_size=5), (Team(1, "Kyoto"), Team(2, "Osaka"))
    )
    for line in (f"Kyoto - Osaka {written}", f"Kyoto {written} Osaka"):
        [fight] = read_result_lines(line, tournament).rounds[0].fights
        assert (fight.result, fight.score) == (result, score)


def test_a_win_on_bouts_between_teams_without_members_is_told_how_to_be_written():
    with pytest.raises(Refusal, match="write “Osaka beat Kyoto”"):
        read_result_lines("Kyoto - Osaka 2(4)-3(3)", TournamentState("", PRESETS["kendo"]))


def test_a_workbook_gives_its_open_sheet_with_merged_clubs_and_tells_of_errors():
    output = io.BytesIO()
    with Workbook(output) as book:
        book.add_worksheet("2025").write_column(0, 0, ["Name", "Old Ana"])
        sheet = book.add_worksheet("2026")
        sheet.activate()
        sheet.write_row("B2", ["Name", "Club", "Rating"])
        sheet.write_column("B3", ["Ana", "Ben", "Cy", "Dee"])
        sheet.merge_range("C3:C4", "Leeds")
        sheet.write_formula("C5", "=A1", None, "#REF!")
        sheet.write_formula("D6", "=1/0", None, "#DIV/0!")
    read = sheet_from_file(output.getvalue())
    roster = review_roster(read.grid, guess_layout(read.grid), Mends())
    assert (read.name, read.choices) == ("2026", ("2025", "2026"))
    assert facts(roster.teams) == [("Ana", "Leeds"), ("Ben", "Leeds"), ("Cy",)]
    club, rating = (str(doubt.message) for doubt in roster.doubts)
    assert "#REF!" in club
    assert "#DIV/0!" in rating
