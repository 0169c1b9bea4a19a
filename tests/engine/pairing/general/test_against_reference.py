from dataclasses import replace
from decimal import Decimal

import pytest

from tests.engine.pairing.general.made_up import CLUB, KENDO, Scenario, random_scenario, tangled_field
from tests.engine.pairing.general.reference import Reference, places
from tournaments.engine.pairing.field import Entrant, Field
from tournaments.engine.pairing.general import pair_field


@pytest.mark.parametrize("seed", range(60))
def test_small_tournament_gets_the_pairing_found_by_trying_all(seed):
    for field, pairing in random_scenario(seed, 2, 10, most_rounds=13).play(seed):
        assert places(field, pairing) == Reference(field).by_trying_all()


@pytest.mark.parametrize("teams", [7, 8, 9, 10])
def test_round_robin_gets_the_pairing_found_by_trying_all(teams):
    for field, pairing in Scenario(teams, teams - 1 + teams % 2, CLUB).play(teams):
        if field.round > 3:
            assert places(field, pairing) == Reference(field).by_trying_all()


@pytest.mark.parametrize(
    ("seed", "smallest", "largest", "most_rounds"),
    [(seed, 13, 22, 25) for seed in range(20)] + [(seed, 23, 60, 10) for seed in range(20, 32)],
)
def test_tournament_gets_the_pairing_of_a_full_graph_matching(seed, smallest, largest, most_rounds):
    for field, pairing in random_scenario(seed, smallest, largest, most_rounds).play(seed):
        if len(field.entrants) > 10:
            assert places(field, pairing) == Reference(field).by_matching()


@pytest.mark.parametrize(("seed", "size"), [(seed, 21 + seed) for seed in range(50)] + [(225, 55), (3, 140)])
def test_tangled_field_gets_the_pairing_of_a_full_graph_matching(seed, size):
    field = tangled_field(seed, size)
    assert places(field, pair_field(field)) == Reference(field).by_matching()


def test_floater_finds_its_only_opponent_in_the_middle_of_a_large_group():
    met = [team for team in range(1, 80) if team != 40]
    others = [Entrant(team, Decimal(0), (0,) * (team in met)) for team in range(1, 80)]
    # The two leaders have met, so that first choices alone do not settle the round.
    leaders = [Entrant(100, Decimal(9), (101,)), Entrant(101, Decimal(9), (100,))]
    chasers = [Entrant(102, Decimal(6)), Entrant(103, Decimal(6))]
    field = Field([*leaders, *chasers, Entrant(0, Decimal(3), tuple(met)), *others], KENDO, 2, 9)
    assert pair_field(field).pairs[:3] == [(100, 102), (101, 103), (0, 40)]


@pytest.mark.parametrize("rules", [CLUB, replace(KENDO, sides=True)], ids=["halves", "neighbours"])
def test_flood_of_floats_is_as_good_as_a_full_graph_matching(rules):
    *_, (field, pairing) = Scenario(150, 3, rules, draws=0.02, a_always_wins=True).play()
    reference = Reference(field)
    assert reference.measures(places(field, pairing)) == reference.measures(reference.by_matching())
