from dataclasses import replace
from decimal import Decimal

import pytest

from tests.engine.pairing.dutch.made_up import changed, entered, played_out, with_round
from tournaments.engine.pairing.dutch import pair_dutch
from tournaments.engine.pairing.dutch.players import Field
from tournaments.engine.tournament import Absence, Adjustment, Bye, Team


def test_round_one_folds_the_field_and_alternates_colours():
    assert pair_dutch(entered(7, 5)) == ([(1, 4), (5, 2), (3, 6)], 7)
    assert pair_dutch(entered(7, 5, initial_side="b")) == ([(4, 1), (2, 5), (6, 3)], 7)


def test_a_player_who_has_never_been_paired_takes_no_pairing_number():
    tournament = changed(entered(9, 5), 2, absences=(Absence(1, "half"),))
    assert pair_dutch(tournament) == ([(1, 6), (7, 3), (4, 8), (9, 5)], None)


def test_pairing_numbers_are_the_seed_order_whatever_the_ids():
    tournament = entered(4, 3)
    assert pair_dutch(replace(tournament, teams=tournament.teams[::-1])).pairs == [(4, 2), (1, 3)]


def test_boards_go_by_the_higher_score_then_the_sum_then_the_pairing_number():
    tournament = with_round(entered(8, 5), (1, 5, "a"), (6, 2, "draw"), (3, 7, "b"), (8, 4, "a"))
    assert pair_dutch(tournament).pairs == [(7, 1), (2, 8), (4, 6), (5, 3)]


def test_a_forfeit_is_no_meeting():
    assert pair_dutch(with_round(entered(2, 2), (1, 2, "a", True))).pairs == [(1, 2)]


@pytest.mark.parametrize(("kind", "taker"), [("pairing", 2), ("full", 2), ("half", 3), ("zero", 3)])
def test_the_bye_skips_whoever_has_had_a_win_without_playing(kind, taker):
    tournament = with_round(entered(3, 3), (1, 2, "a", True), byes=[Bye(3, kind)])
    tournament = replace(tournament, adjustments=(Adjustment(3, Decimal(-2), "Late", 1),))
    assert pair_dutch(tournament).bye == taker


def test_a_late_entry_is_paired_on_no_points_and_a_withdrawn_player_is_not():
    tournament = with_round(entered(4, 3), (1, 3, "a"), (4, 2, "b"))
    tournament = replace(tournament, teams=(Team(9, "Late"), *tournament.teams))
    assert pair_dutch(changed(tournament, 4, withdrawn=True)) == ([(2, 1), (3, 9)], None)


def test_an_adjustment_moves_a_player_but_does_not_rewrite_earlier_floats():
    tournament = with_round(entered(4, 3), (1, 3, "draw"), (4, 2, "draw"))
    for since, floated in ((1, None), (0, "down")):
        top = Field(replace(tournament, adjustments=(Adjustment(4, Decimal(1), "Bonus", since),))).players[0]
        assert (top.team.id, top.score, top.floats[0]) == (4, Decimal("1.5"), floated)


def test_a_field_of_one_or_none_has_no_games():
    assert pair_dutch(entered(1, 1)) == ([], 1)
    assert pair_dutch(entered(0, 1)) == ([], None)


def test_a_large_tournament_has_everyone_once_in_each_round_and_no_rematch():
    tournament = played_out(2001, 5)
    assert all(sorted(round_.teams) == sorted(tournament.team) for round_ in tournament.rounds)
    games = [
        frozenset((fight.a, fight.b))
        for round_ in tournament.rounds
        for fight in round_.fights
        if not fight.forfeit
    ]
    assert len(set(games)) == len(games)
