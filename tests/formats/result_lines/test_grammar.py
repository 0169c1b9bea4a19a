from dataclasses import replace

import pytest

from tests.formats.result_lines.samples import FIVE, tournament_of, with_and_without_a_list
from tournaments.engine.rules import PRESETS
from tournaments.engine.tournament import Bye, Fight, Team, TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.result_lines import read_result_lines


@with_and_without_a_list
@pytest.mark.parametrize(
    ("lines", "ending"),
    [
        (
            [
                "Ana - Dee 1-0",
                "Ana 1-0 Dee",
                "Ana vs Dee 1:0",
                "Ana–Dee 1 – 0",
                "Ana-Dee: 1-0",
                "Ana beat Dee",
            ],
            ("a",),
        ),
        (["1. Ana - Dee 0-1", "Board 2: Ana v. Dee (0-1)", "3\tAna\t0\t1\tDee", "Ana,Dee,0-1"], ("b",)),
        (["Ana (1850) - Dee (1700) 0-1", "Ana\tDee\t0-1", "1,Ana,0-1,Dee", "- Ana;Dee;0-1"], ("b",)),
        ([f"Ana - Dee {each}" for each in ("½-½", "0.5-0.5", "1/2-1/2", "0,5:0,5", "=", "draw")], ("draw",)),
        (
            ["Ana - Dee +/-", "Ana +:- Dee", "Ana - Dee +-", "Ana - Dee 1F-0F", "Ana - Dee 1-0 (forfeit)"],
            ("a", True),
        ),
        (["Ana - Dee -/+", "Ana --+ Dee", "Ana - Dee 0-1 ff"], ("b", True)),
        (["Ana - Dee -/-", "Ana - Dee 0-0"], ("neither", True)),
        (["Ana - Dee 2-1", "Ana 2 - 1 Dee", "Ana beat Dee 2-1"], ("a", False, (2, 1))),
        (["Ana - Dee 1½-2½", "Ana 1.5-2.5 Dee"], ("b", False, (1.5, 2.5))),
        (["Ana - Dee", "4. Ana vs Dee"], ()),
    ],
)
def test_a_result_is_read_as_people_write_it(tournament, lines, ending):
    for line in lines:
        read = read_result_lines(line, tournament)
        assert (read.rounds[0].fights, read.teams[:2]) == ((Fight(1, 2, 1, *ending),), FIVE.teams[:2]), line


@pytest.mark.parametrize(
    ("preset", "score", "ending"),
    [
        ("kendo", "0-0", ("draw", False, (0, 0))),
        ("cards", "1-0", ("a", False, (1, 0))),
        ("cards", "1-1-1", ("draw", False, (1, 1), 1)),
    ],
)
def test_a_score_means_what_it_does_in_the_sport(preset, score, ending):
    assert read_result_lines(f"A - B {score}", tournament_of(preset=preset)).rounds[0].fights == (
        Fight(1, 2, 1, *ending),
    )


@with_and_without_a_list
@pytest.mark.parametrize(
    ("kind", "lines"),
    [
        (
            "pairing",
            [
                "Ben bye",
                "Ben - BYE",
                "bye: Ben",
                "Ben (bye)",
                "Ben has a bye",
                "2. Ben - bye 1-0",
                "Ben 1-0 bye",
            ],
        ),
        ("half", ["Ben half-point bye", "Ben ½ bye", "Ben bye ½", "Half bye: Ben", "Ben - bye ½-½"]),
        ("full", ["Ben full-point bye"]),
        ("zero", ["Ben absent", "Ben zero-point bye", "Ben bye 0"]),
    ],
)
def test_a_bye_is_read_as_people_write_it(tournament, kind, lines):
    for line in lines:
        read = read_result_lines(f"Ana - Dee 1-0\n{line}", tournament)
        assert (read.rounds[0].byes, read.team[3].name) == ((Bye(3, kind),), "Ben"), line


@pytest.mark.parametrize(
    "text",
    [
        "Anne-Marie,Dee,1-0",
        '"Anne-Marie","Dee","1-0"',
        "Anne-Marie;1-0;Dee;",
        "Board,White,,Black,Result\n1,Anne-Marie,,Dee,1-0",
        "White\tResult\tBlack\nAnne-Marie\t1-0\tDee",
    ],
)
def test_a_row_of_a_spreadsheet_is_split_at_its_cells_and_not_at_a_hyphen(text):
    tournament = read_result_lines(text, tournament_of())
    assert [team.name for team in tournament.teams] == ["Anne-Marie", "Dee"]
    assert tournament.rounds[0].fights == (Fight(1, 2, 1, "a"),)


def test_decimal_commas_do_not_make_cells():
    assert read_result_lines("Ana 0,5-0,5 Dee", FIVE).rounds[0].fights == (Fight(1, 2, 1, "draw"),)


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
