import pytest

from tests.formats.result_lines.samples import tournament_of
from tournaments.engine.tournament import Fight, Team, TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.result_lines import read_result_lines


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
    assert read_result_lines(line, tournament_of(*names)).rounds[0].fights == (Fight(1, 2, 1, "a"),)


def test_namesakes_are_named_with_their_clubs():
    tournament = TournamentState("Cup", teams=(Team(1, "Lee", "Aoi"), Team(2, "Lee", "Kenyu")))
    assert read_result_lines("Lee (Kenyu) - Lee (Aoi) 1-0", tournament).rounds[0].fights[0].winner == 2
    with pytest.raises(Refusal, match=r"Write one of these: Lee \(Aoi\), Lee \(Kenyu\)"):
        read_result_lines("Lee - Lee 1-0", tournament)
