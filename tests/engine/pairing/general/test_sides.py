from dataclasses import replace
from decimal import Decimal

import pytest

from tests.engine.pairing.general.made_up import KENDO
from tournaments.engine.pairing.field import Entrant, Field
from tournaments.engine.pairing.general import pair_field


def with_histories(*sides):
    entrants = [Entrant(id_, Decimal(0), sides=each) for id_, each in enumerate(sides, 1)]
    return pair_field(Field(entrants, replace(KENDO, sides=True, avoid_repeats=False), 5, 9)).pairs


@pytest.mark.parametrize(
    ("takes_a", "takes_b"),
    [
        ("aaabb", "bab"),  # twice running comes before the count
        ("aba", "bbbaa"),
        ("bbab", "bab"),
        ("bba", "ab"),
        ("ab", "ba"),
        ("ab", ""),
        ("", "ba"),
        ("bbb", "abb"),  # both must
    ],
)
def test_side_a_goes_to_the_stronger_claim_whatever_the_rank(takes_a, takes_b):
    assert with_histories(takes_a, takes_b) == [(1, 2)]
    assert with_histories(takes_b, takes_a) == [(2, 1)]


def test_equal_claims_favour_the_lower_and_the_higher_team_in_turn():
    pairs = with_histories("b", "b", "", "", "b", "b", "a", "a", "a", "a")
    assert pairs == [(2, 1), (3, 4), (5, 6), (7, 8), (10, 9)]
