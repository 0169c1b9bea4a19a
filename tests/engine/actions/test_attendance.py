"""Leaving, sitting out and coming back: no default forfeits, deletes or hands out a point."""

import pytest

from tests.made_up import (
    A,
    B,
    C,
    D,
    E,
    F,
    closed,
    enter,
    new_tournament,
    pairs,
    points,
    started,
    swiss,
    with_rounds,
)
from tournaments.engine.actions import attendance, edits, progress
from tournaments.engine.actions.entries import add_teams
from tournaments.engine.tournament import Bye, Team
from tournaments.engine.wording.messages import Refusal
from tournaments.engine.wording.side_effects import side_effects


@pytest.fixture
def tournament():
    return with_rounds(new_tournament(5, "club"), "A-B C-D E")


def test_leaving_leaves_the_running_fight_and_the_bye_alone(tournament):
    left = attendance.withdraw_team(attendance.withdraw_team(tournament, A), E)
    assert left.rounds == tournament.rounds


def test_leaving_does_not_forfeit_a_running_fight_of_the_cut():
    tournament = closed(started(4, rounds=1, top_cut=4, critical_places=0, tie_breaks=()))
    first, second = tournament.cut[0].fights
    tournament = attendance.withdraw_team(enter(tournament, first.a, first.b, "a"), second.a)
    assert tournament.cut[0].missing == [second]


def test_a_bye_holder_who_goes_home_can_lose_the_point(tournament):
    assert points(attendance.withdraw_team(tournament, E, forfeit=True))[E] == 0
    assert points(attendance.set_absence(closed(tournament), E, 1, "zero"))[E] == 0


def test_a_forfeit_stands_and_is_mentioned_unless_it_is_taken_back(tournament):
    gone = attendance.withdraw_team(tournament, A, forfeit=True)
    back = attendance.reinstate_team(gone, A)
    assert points(back)[B] == 1
    assert [*map(str, side_effects(gone, back))] == ["A is back, and the forfeit in Board 1 (A – B) stands."]
    assert attendance.reinstate_team(gone, A, reopen=True) == tournament


def test_sitting_out_a_paired_round_leaves_the_opponent_waiting_without_points(tournament):
    tournament = attendance.set_absence(tournament, A, 1, "half")
    assert (pairs(tournament), points(tournament)) == ([(C, D)], {A: 0.5, B: 0, C: 0, D: 0, E: 1})
    assert edits.waiting_teams(tournament, tournament.rounds[0]) == [E, B]


def test_the_opponent_left_over_can_play_the_bye_holder(tournament):
    tournament = attendance.set_absence(tournament, A, 1, "half", opponent=E)
    assert (pairs(tournament), tournament.rounds[0].byes) == ([(B, E), (C, D)], (Bye(A, "half"),))


def test_the_opponent_left_over_can_have_the_bye_only_if_nobody_has(tournament):
    even = attendance.set_absence(
        with_rounds(new_tournament(4, "club"), "A-B C-D"), A, 1, "zero", opponent="bye"
    )
    assert even.rounds[0].bye_holder == B
    with pytest.raises(Refusal, match="one bye"):
        attendance.set_absence(tournament, A, 1, "zero", opponent="bye")


def test_a_fight_with_a_result_cannot_be_sat_out(tournament):
    with pytest.raises(Refusal, match="has a result"):
        attendance.set_absence(enter(tournament, A, B, "a"), A, 1, "half")


def test_the_absent_are_not_offered_to_a_latecomer():
    tournament = attendance.set_absence(new_tournament(5, "club"), B, 1, "half")
    tournament = add_teams(progress.pair_round(tournament, swiss(1)), [Team(0, "F")])
    assert edits.waiting_teams(tournament, tournament.rounds[0]) == [F]
    [warning] = edits.new_findings(tournament, edits.add_fight(tournament, swiss(1), F, B), swiss(1))
    assert "B was to miss this round" in str(warning.message)


def test_two_who_are_paired_late_get_the_colours_that_are_due():
    tournament = with_rounds(new_tournament(6, "club"), "A=B C=D E=F", "D-E F-C")
    assert pairs(attendance.join_round(tournament, A, B))[-1] == (B, A)


def test_two_taps_on_check_in_leave_a_left_out_player_out():
    tournament = new_tournament(5)
    for team in (A, B, C, D):
        tournament = attendance.check_in(tournament, team, True)
    tournament = progress.pair_round(attendance.leave_out_absent(tournament), swiss(1))
    assert attendance.check_in(attendance.check_in(tournament, E, True), E, False) == tournament


def test_the_rounds_and_the_cut_follow_those_who_have_come():
    tournament = new_tournament(30, "cards", top_cut=8)
    for team in range(1, 6):
        tournament = attendance.check_in(tournament, team, True)
    starting = attendance.leave_out_absent(tournament)
    assert (starting.planned_rounds, starting.rules.top_cut) == (3, 4)
