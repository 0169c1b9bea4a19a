from decimal import Decimal
from itertools import combinations

import pytest

from tests.engine.pairing.general.made_up import CLUB, KENDO, Scenario
from tournaments.engine.pairing.field import Entrant, Field
from tournaments.engine.pairing.general import pair_field
from tournaments.engine.rules import PRESETS


@pytest.mark.parametrize("rules", [KENDO, CLUB, PRESETS["cards"]], ids=lambda rules: rules.preset)
@pytest.mark.parametrize(("teams", "rounds"), [(6, 5), (9, 9), (10, 9)])
def test_small_field_plays_a_round_robin(teams, rounds, rules):
    for seed in range(10):
        fights = [
            sorted(pair) for _, each in Scenario(teams, rounds, rules).play(seed) for pair in each.pairs
        ]
        assert sorted(map(tuple, fights)) == list(combinations(range(1, teams + 1), 2))


def test_look_ahead_gives_up_on_a_schedule_whose_numbers_do_not_add_up():
    # Eight teams need all their seven strangers, which would give the other two eight fights each.
    met = {id_: (id_ % 8 + 1, (id_ - 2) % 8 + 1) for id_ in range(1, 9)} | {9: (10,), 10: (9,)}
    entrants = [Entrant(id_, Decimal(0), opponents) for id_, opponents in met.items()]
    assert pair_field(Field(entrants, KENDO, 3, 9)).pairs == [(1, 3), (2, 4), (5, 7), (6, 9), (8, 10)]
