import re
from dataclasses import replace

import pytest

from tests.formats.mangling import assert_sound, mangled
from tests.formats.result_lines.samples import EVENING, FIVE, tournament_of, with_and_without_a_list
from tournaments.engine.tournament import Absence, Bye
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.result_lines import read_result_lines


def test_teams_are_taken_from_the_lines_once_each():
    tournament = read_result_lines(
        "Anne-Marie - Zoë 1-0\nTeam 1 - Team 2 0-1\nzoe-anne-marie 1-0", tournament_of()
    )
    assert [team.name for team in tournament.teams] == ["Anne-Marie", "Zoë", "Team 1", "Team 2"]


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
        read_result_lines(text, tournament_of())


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
        read_result_lines("Ana beat Dee", tournament_of(preset="cards"))
