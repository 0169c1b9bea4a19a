from dataclasses import replace
from itertools import combinations

import pytest

from tests.engine.pairing.general.made_up import CLUB, KENDO, Scenario, level
from tests.engine.pairing.general.reference import Reference, places
from tournaments.engine.pairing.general import pair_field


@pytest.mark.parametrize("teams", [8, 200])
def test_named_teams_are_kept_apart(teams):
    pairs = pair_field(level(teams, KENDO, apart=[(1, 2, 3), (7, 8, 999)])).pairs
    assert not any({a, b} <= {1, 2, 3} or {a, b} == {7, 8} for a, b in pairs)
    assert sorted(team for pair in pairs for team in pair) == list(range(1, teams + 1))


@pytest.mark.parametrize("clubs", [("x", "x", "x", "y", ""), tuple("wxyz")], ids=["one huge", "four"])
def test_no_exchange_within_a_group_parts_more_club_mates_in_a_large_field(clubs):
    scenario = Scenario(90, 5, replace(CLUB, clubs_apart=True), clubs=clubs, apart=(tuple(range(1, 90, 4)),))
    for field, pairing in scenario.play():
        reference, fights = Reference(field), places(field, pairing)
        careless = pair_field(field._replace(rules=CLUB, apart=()))
        assert reference.measures(fights)[:-1] == reference.measures(places(field, careless))[:-1]
        for first, second in combinations(fights, 2):
            for (i, j), (k, m) in [(x, y) for x in (first, first[::-1]) for y in (second, second[::-1])]:
                if field.entrants[j].points == field.entrants[m].points:
                    exchanged = [sorted((i, m)), sorted((k, j))]
                    assert reference.measures(exchanged) >= reference.measures([first, second])
