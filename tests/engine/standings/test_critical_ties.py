import pytest

from tests.made_up import (
    A,
    B,
    C,
    D,
    closed,
    enter,
    new_tournament,
    pairs,
    points,
    ranks,
    score,
    swiss,
    with_rounds,
)
from tournaments.engine.actions.attendance import withdraw_team
from tournaments.engine.actions.progress import close_round, share_places
from tournaments.engine.actions.results import correct_result
from tournaments.engine.next_round import is_final
from tournaments.engine.results import FightResult
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import RoundKey


def all_level(teams=4, **rules):
    fights = " ".join(f"{chr(65 + n)}={chr(66 + n)}" for n in range(0, teams, 2))
    return close_round(with_rounds(new_tournament(teams, rounds=1, **rules), fights), swiss(1))


def test_teams_level_in_a_critical_place_meet_each_other_once_and_go_again_while_level():
    tournament = all_level()
    assert pairs(tournament) == [(A, B), (A, C), (A, D), (B, C), (B, D), (C, D)]
    beats = {(A, B): "a", (A, C): "b", (B, C): "a"}
    tournament = closed(tournament, lambda fight: beats.get((fight.a, fight.b), "a"))
    assert ranks(tournament) == {A: 1, B: 1, C: 1, D: 4}
    assert tournament.current == RoundKey("playoffs", 2)
    tournament = closed(tournament, lambda fight: "b")
    assert ranks(tournament) == {C: 1, B: 2, A: 3, D: 4}
    assert is_final(rank_teams(tournament))
    assert set(points(tournament).values()) == {1}


def test_a_tie_below_the_critical_places_is_shared():
    tournament = close_round(
        with_rounds(new_tournament(6, rounds=1, critical_places=1), "A>B C=D E=F"), swiss(1)
    )
    assert is_final(rank_teams(tournament))
    assert sorted(ranks(tournament).values()) == [1, 2, 2, 2, 2, 6]


@pytest.mark.parametrize(
    ("critical_places", "expected"), [(3, {A: 1, C: 1, B: 3, D: 3}), (0, {C: 1, A: 2, D: 3, B: 4})]
)
def test_score_made_decides_only_where_no_play_off_is_due(critical_places, expected):
    tournament = with_rounds(new_tournament(4, rounds=1, critical_places=critical_places), "A-B C-D")
    tournament = enter(enter(tournament, A, B, "a", score=score(1, 0)), C, D, "a", score=score(3, 2))
    assert ranks(tournament) == expected


def test_a_withdrawn_team_forfeits_its_play_off_bouts():
    tournament = withdraw_team(all_level(2), A, forfeit=True)
    fight = tournament.playoffs[0].fights[0]
    assert (fight.result, fight.forfeit) == ("b", True)
    assert ranks(close_round(tournament, tournament.current)) == {B: 1, A: 2}


def test_the_organiser_may_declare_the_place_shared():
    tournament = share_places(all_level(2))
    assert tournament.playoffs == ()
    assert ranks(tournament) == {A: 1, B: 1}
    assert is_final(rank_teams(tournament))


def test_a_correction_that_ends_a_tie_takes_its_play_off_away():
    tournament = correct_result(all_level(2), swiss(1), (A, B), FightResult("b"))
    assert (tournament.playoffs, is_final(rank_teams(tournament))) == ((), True)


def test_a_new_tie_is_not_shared_just_because_an_old_one_was():
    tournament = correct_result(share_places(all_level(4)), swiss(1), (A, B), FightResult("a"))
    assert rank_teams(tournament).critical_ties == [[C, D]]
