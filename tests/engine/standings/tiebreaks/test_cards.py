from dataclasses import replace
from fractions import Fraction

import pytest

from tests.made_up import (
    A,
    B,
    enter,
    new_tournament,
    score,
    values,
    with_rounds,
)
from tournaments.engine.standings.records import TeamRecords
from tournaments.engine.standings.tiebreaks.cards import match_win_rates
from tournaments.engine.tournament import Bye, Fight, Round


def card_tournament(*outcomes):
    """A's matches as games won and lost, or "bye"; each against a fresh opponent."""
    rounds = []
    for opponent, outcome in enumerate(outcomes, 2):
        if outcome == "bye":
            rounds.append(Round((Fight(19, 20, 1, "draw"),), (Bye(A),)))
        else:
            won, lost = outcome
            winner = "a" if won > lost else "b"
            result = "draw" if won == lost else winner
            rounds.append(Round((Fight(A, opponent, 1, result, score=score(*outcome)),)))
    return replace(new_tournament(20, "cards", rounds=9), rounds=tuple(rounds))


WON, LOST = (2, 0), (0, 2)


@pytest.mark.parametrize(
    ("outcomes", "rate"),
    [
        ([WON] * 5 + [LOST] * 2 + [(1, 1)], Fraction(16, 24)),
        ([WON] + [LOST] * 3, Fraction(33, 100)),
        (["bye", WON, WON, LOST, LOST], Fraction(9, 15)),
    ],
)
def test_match_win_rate(outcomes, rate):
    assert match_win_rates(TeamRecords(card_tournament(*outcomes)))[A] == rate


def test_game_win_rate_and_the_opponents_means():
    tournament = card_tournament((2, 0), (2, 1), (1, 2), (2, 0))
    floor = Fraction(33, 100)
    assert values(tournament, "gw")[A] == Fraction(21, 30)
    assert values(tournament, "omw")[A] == (3 * floor + 1) / 4
    assert values(tournament, "ogw")[A] == (2 * floor + Fraction(1, 3) + Fraction(2, 3)) / 4


def test_a_bye_is_a_two_nil_win_and_gives_no_opponent():
    tournament = card_tournament("bye", (1, 2))
    assert (values(tournament, "gw")[A], values(tournament, "omw")[A]) == (Fraction(9, 15), 1)


def test_drawn_games_are_worth_one_game_point():
    tournament = enter(
        with_rounds(new_tournament(2, "cards"), "A-B"), A, B, "a", score=score(1, 0), drawn_games=1
    )
    assert values(tournament, "gw")[A] == Fraction(4, 6)
