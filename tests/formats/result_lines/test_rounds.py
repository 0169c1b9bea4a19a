import re
from dataclasses import replace

import pytest

from tests.formats.mangling import assert_sound, mangled
from tournaments.engine.rules import PRESETS
from tournaments.engine.tournament import Absence, Bye, Fight, Team, TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.result_lines import names_and_results, read_result_lines, read_with_questions

EVENING = (
    "Round 1\n1. Ana - Dee 1-0\n2. Ben ½-½ Cy\nEli bye\n\nRound 2:\nEli vs Ana 0:1\nDee - Ben +/-\nBye: Cy\n"
)


def event_of(*names, preset="club"):
    return TournamentState(
        "Club night", PRESETS[preset], tuple(Team(n, name) for n, name in enumerate(names, 1))
    )


FIVE = event_of("Ana", "Dee", "Ben", "Cy", "Eli")
with_and_without_a_list = pytest.mark.parametrize(
    "tournament", [FIVE, event_of()], ids=["listed", "unlisted"]
)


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
    assert read_result_lines(f"A - B {score}", event_of(preset=preset)).rounds[0].fights == (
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
    ("names", "line"),
    [
        (["Anne-Marie", "Jean-Luc"], "Anne-Marie-Jean-Luc 1-0"),
        (["Anne-Marie", "Jörg Müller"], "anne marie - JORG MULLER 1-0"),
        (["Team 1", "Team 2"], "Team 1 1-0 Team 2"),
        (["Team 1", "Team 2"], "Team 1\t1-0\tTeam 2"),
        (["Cork - A", "Cork - B"], "Cork - A - Cork - B 1-0"),
        (["1. FC Köln", "Bye"], "1. FC Köln - Bye 1-0"),
        (["José", "Jose"], "josé - jose 1-0"),
    ],
)
def test_listed_names_may_hold_hyphens_and_digits_and_differ_in_case_or_accents(names, line):
    assert read_result_lines(line, event_of(*names)).rounds[0].fights == (Fight(1, 2, 1, "a"),)


def test_teams_are_taken_from_the_lines_once_each():
    tournament = read_result_lines(
        "Anne-Marie - Zoë 1-0\nTeam 1 - Team 2 0-1\nzoe-anne-marie 1-0", event_of()
    )
    assert [team.name for team in tournament.teams] == ["Anne-Marie", "Zoë", "Team 1", "Team 2"]


def test_namesakes_are_named_with_their_clubs():
    tournament = TournamentState("Cup", teams=(Team(1, "Lee", "Aoi"), Team(2, "Lee", "Kenyu")))
    assert read_result_lines("Lee (Kenyu) - Lee (Aoi) 1-0", tournament).rounds[0].fights[0].winner == 2
    with pytest.raises(Refusal, match=r"Write one of these: Lee \(Aoi\), Lee \(Kenyu\)"):
        read_result_lines("Lee - Lee 1-0", tournament)


def test_without_headings_a_round_starts_when_a_name_comes_again():
    tournament = read_result_lines(EVENING, FIVE)
    assert [(len(each.fights), each.state) for each in tournament.rounds] == [(2, "closed"), (2, "open")]
    assert read_result_lines(re.sub("Round.*", "", EVENING), FIVE) == tournament
    assert read_result_lines(f"{EVENING}Round 3", FIVE) == tournament
    assert tournament.rules == FIVE.rules


def test_the_lines_replace_the_rounds_and_settle_announced_absences():
    before = read_result_lines(EVENING, FIVE)
    before = before.with_team(before.team[5]._replace(absences=(Absence(1, "half"), Absence(3, "zero"))))
    after = read_result_lines("Ana - Dee 0-1", before)
    assert [each.byes for each in after.rounds] == [(Bye(5, "half"),)]
    assert after.team[5].absences == (Absence(3, "zero"),)


def test_more_rounds_than_were_chosen_are_refused():
    with pytest.raises(Refusal, match="only 1 are planned"):
        read_result_lines(EVENING, replace(FIVE, rules=replace(FIVE.rules, rounds=1)))


def test_every_bad_line_is_named_with_its_cause():
    text = (
        "Round 1\nAna - Dee 1-0\nwhat a night\nBen - Zed 1-0\nCy - Cy 1-0\n\nana bye\nRound 3\nAna - Dee 1-x"
    )
    with pytest.raises(Refusal) as refusal:
        read_result_lines(text, FIVE)
    assert str(refusal.value).splitlines() == [
        "Line 3: “what a night” is not a result. Write it as “Ana - Dee 1-0” or “Eli bye”.",
        "Line 4: “Zed” is not on the list.",
        "Line 5: Cy is on both sides.",
        "Line 7: Ana is already in this round, on line 2.",
        "Line 8: Round 2 should come here.",
        "Line 9: “Dee 1-x” is not on the list.",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana - Dee 1-x", "Line 1: .* is not a result"),
        ("Anne-Marie-Dee 1-0", "Line 1: .* is not a result"),
        ("Ana - Dee ½-0", "Line 1: The score 0.5–0 contradicts"),
        ("Ana vs Dee 1-0 well played", "Line 1: .* is not a result"),
        ("Ana - Dee\nAna - Ben 1-0", "Line 1: The result is missing"),
        ("Ana bye\nAna - Ben 1-0", "Line 1: A round needs at least one pairing"),
        ("Ana - Dee 1-0\n" * 51, "Line 51: .* at most 50 rounds"),
        (" \n", "There are no results"),
    ],
)
def test_doubtful_lines_are_refused_and_never_become_names(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_result_lines(text, event_of())


@with_and_without_a_list
def test_mangled_lines_are_read_soundly_or_refused_by_line(tournament):
    read_count = 0
    for seed in range(700):
        try:
            read = read_result_lines(mangled(EVENING.encode(), seed).decode(errors="replace"), tournament)
        except Refusal as refusal:
            assert all(re.match(r"Line \d+: .|There are no", each) for each in str(refusal).split("\n")), seed
        else:
            assert_sound(read)
            read_count += 1
    assert 50 < read_count < 650


def test_a_card_win_needs_its_games_in_a_line_too():
    with pytest.raises(Refusal, match="Line 1: Enter the games that each side won"):
        read_result_lines("Ana beat Dee", event_of(preset="cards"))


MISSPELT = "Round 1\nAna - Dee 1-0\nBen - Cy 1-0\nRound 2\nAna - Ben 1-0\nDea - Cy 1-0"


@pytest.mark.parametrize("tournament", [event_of(), event_of("Ana", "Dee", "Ben", "Cy")])
def test_a_name_that_may_be_misspelt_is_a_question_with_two_ways_through(tournament):
    _, [question] = read_with_questions(MISSPELT, tournament, {})
    assert (str(question.text), question.answer) == ("Who is “Dea” in round 2?", "")
    same, other = question.choices

    merged, questions = read_with_questions(MISSPELT, tournament, {question.key: same})
    assert merged.rounds == read_result_lines(MISSPELT.replace("Dea", "Dee"), tournament).rounds
    assert (len(merged.teams), [each.answer for each in questions]) == (4, [same])

    apart, questions = read_with_questions(MISSPELT, tournament, {question.key: other})
    assert (len(apart.teams), [each.key for each in questions[1:]]) == (5, ["bye-1", "bye-2"])


def test_similar_names_in_one_round_and_written_byes_raise_no_question():
    assert read_with_questions("Dee - Dea 1-0\nDeb bye\nDeb - Dee 1-0\nDea bye", event_of(), {})[1] == []


@pytest.mark.parametrize(
    ("answer", "byes", "is_answered"),
    [("team-Eli", (Bye(5),), True), ("none", (), True), ("team-Ana", (), False)],
)
def test_a_bye_that_was_not_written_is_a_question(answer, byes, is_answered):
    tournament, [question] = read_with_questions("Ana - Dee 1-0\nBen - Cy 1-0", FIVE, {"bye-1": answer})
    assert (tournament.rounds[0].byes, bool(question.answer)) == (byes, is_answered)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (EVENING, ("", EVENING)),
        ('"Ana","Ben","1-0"', ("", '"Ana","Ben","1-0"')),
        ("Ana\nBen\nCy\nCy bye\nAna - Ben 1-0", ("Ana\nBen\nCy", "Cy bye\nAna - Ben 1-0")),
        ("Ana - Cork\nBen - Köln\nTom Bye", ("Ana - Cork\nBen - Köln\nTom Bye", "")),
        (
            "Ana\tCork\t1850\t1990\nBen\tKöln\t1700\t1985",
            ("Ana\tCork\t1850\t1990\nBen\tKöln\t1700\t1985", ""),
        ),
    ],
)
def test_results_are_told_from_names(text, parts):
    assert names_and_results(text) == parts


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
    tournament = read_result_lines(text, event_of())
    assert [team.name for team in tournament.teams] == ["Anne-Marie", "Dee"]
    assert tournament.rounds[0].fights == (Fight(1, 2, 1, "a"),)


def test_decimal_commas_do_not_make_cells():
    assert read_result_lines("Ana 0,5-0,5 Dee", FIVE).rounds[0].fights == (Fight(1, 2, 1, "draw"),)
