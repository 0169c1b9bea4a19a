from tests.made_up import new_tournament, pairs, swiss
from tournaments.engine.actions.progress import pair_round


def test_dutch_falls_back_to_halves():
    tournament = new_tournament(6, "fide")
    assert pairs(pair_round(tournament, swiss(1))) == [(1, 4), (5, 2), (3, 6)]
    assert pairs(pair_round(tournament, swiss(1), general_rules=True)) == [(1, 4), (2, 5), (3, 6)]
