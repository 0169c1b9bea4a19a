"""Lists as people really paste them are read rightly or asked about, and ordinary ones raise no question."""

import pytest

from tests.formats.roster.samples import filled_fields
from tournaments.engine.rules import PRESETS
from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.result_lines import read_result_lines
from tournaments.formats.roster import (
    ResultsGiven,
    read_pasted,
)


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
    assert (filled_fields(teams), questions) == (expected, [])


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
    _, [question] = read_pasted(text)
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
