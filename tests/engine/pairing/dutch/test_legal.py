from dataclasses import replace

import pytest

from tests.engine.pairing.dutch.made_up import changed, entered, with_round
from tournaments.engine.pairing.dutch import NoLegalRound, pair_dutch
from tournaments.engine.tournament import Apart, Bye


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
