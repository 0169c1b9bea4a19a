from dataclasses import replace
from decimal import Decimal

from tests.engine.pairing.dutch.made_up import changed, entered
from tournaments.engine.pairing.dutch import last_of_group_a, pair_dutch, virtual_points
from tournaments.engine.tournament import Absence, Team, VirtualPoints


def test_baku_gives_group_a_a_win_and_then_half_of_one():
    group_a = (1, 2, 3, 4, 5, 6)
    assert virtual_points(entered(10, 9, baku=True)) == ((1, 1, 3, group_a), (Decimal("0.5"), 4, 5, group_a))
    assert virtual_points(entered(10, 2, baku=True)) == ((1, 1, 1, group_a),)
    assert virtual_points(entered(10, 9)) == ()
    assert pair_dutch(entered(8, 5, baku=True)).pairs == [(1, 3), (4, 2), (5, 7), (8, 6)]


def test_group_a_is_counted_among_the_starters():
    tournament = changed(entered(9, 5, baku=True), 2, absences=(Absence(1, "zero"),))
    assert last_of_group_a(tournament) == 5


def test_a_late_entry_above_the_last_of_group_a_joins_it():
    tournament = entered(8, 5, baku=True)
    tournament = replace(
        tournament, baku_last=last_of_group_a(tournament), teams=(Team(9, "Late"), *tournament.teams)
    )
    assert virtual_points(tournament)[0].teams == (9, 1, 2, 3, 4)


def test_virtual_points_that_are_spelled_out_override_baku():
    spelled_out = (VirtualPoints(Decimal(1), 1, 1, (1, 8)),)
    tournament = replace(entered(8, 5, baku=True), virtual_points=spelled_out)
    assert virtual_points(tournament) == spelled_out
    assert pair_dutch(tournament).pairs[0] == (1, 8)
