from dataclasses import replace
from decimal import Decimal

import pytest

from tests.engine.pairing.dutch.events import entered, played_out, with_round
from tournaments.engine.pairing.dutch import NoLegalRound, last_of_group_a, pair_dutch, virtual_points
from tournaments.engine.pairing.dutch.players import Field
from tournaments.engine.tournament import Absence, Adjustment, Apart, Bye, Team, VirtualPoints


def changed(tournament, team, **facts):
    return tournament.with_team(tournament.team[team]._replace(**facts))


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


def test_players_are_kept_apart_only_in_the_rounds_named():
    tournament = entered(4, 3)
    assert pair_dutch(replace(tournament, apart=(Apart((1, 3)),))).pairs == [(1, 4), (3, 2)]
    assert pair_dutch(replace(tournament, apart=(Apart((1, 3), first_round=2),))).pairs == [(1, 3), (4, 2)]


def test_club_mates_are_kept_apart_and_those_without_a_club_are_not():
    tournament = changed(changed(entered(4, 3, clubs_apart=True), 1, club="Rook"), 3, club="ROOK")
    assert pair_dutch(tournament).pairs == [(1, 4), (3, 2)]


def test_only_topscorers_may_be_denied_an_absolute_preference():
    tournament = with_round(entered(4, 3), (1, 3, "a"), (2, 4, "a"))
    tournament = with_round(tournament, (1, 4, "a"), (2, 3, "a"))
    tournament = changed(changed(tournament, 3, withdrawn=True), 4, withdrawn=True)
    assert pair_dutch(tournament).pairs == [(2, 1)]
    with pytest.raises(NoLegalRound):
        pair_dutch(replace(tournament, rules=replace(tournament.rules, rounds=4)))


def test_the_refusal_names_a_player_with_no_opponent_left():
    tournament = replace(entered(6, 3), apart=tuple(Apart((2, other)) for other in (1, 3, 4, 5, 6)))
    with pytest.raises(NoLegalRound, match=r"no opponent is left for Player 2\."):
        pair_dutch(tournament)


def test_the_refusal_names_a_group_with_too_few_opponents():
    tournament = replace(entered(7, 3), apart=(Apart((2, 3, 4, 5, 6)),))
    with pytest.raises(NoLegalRound, match="round: Player 2, Player 3, Player 4, Player 5, Player 6 cannot"):
        pair_dutch(tournament)


def test_the_refusal_says_when_nobody_may_take_the_bye():
    tournament = with_round(entered(3, 3), (1, 2, "a", True), byes=[Bye(3)])
    with pytest.raises(NoLegalRound, match="each of them has already had the bye"):
        pair_dutch(with_round(tournament, (1, 3, "draw"), byes=[Bye(2)]))


def test_a_field_of_one_or_none_has_no_games():
    assert pair_dutch(entered(1, 1)) == ([], 1)
    assert pair_dutch(entered(0, 1)) == ([], None)


def test_a_large_event_has_everyone_once_in_each_round_and_no_rematch():
    tournament = played_out(2001, 5)
    assert all(sorted(round_.teams) == sorted(tournament.team) for round_ in tournament.rounds)
    games = [
        frozenset(fight[:2]) for round_ in tournament.rounds for fight in round_.fights if not fight.forfeit
    ]
    assert len(set(games)) == len(games)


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
