from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pytest

from tests.engine.pairing.general.made_up import CLUB, KENDO, Scenario, level
from tests.engine.pairing.general.reference import Reference, places
from tests.made_up import A, B, C, D, E, new_tournament, with_rounds
from tournaments.engine.pairing.field import Entrant, Field
from tournaments.engine.pairing.general import pair_field
from tournaments.engine.rules import PRESETS
from tournaments.engine.standings.table import rank_teams


def field_after(teams, *rounds, rules=KENDO, planned=9):
    """A round is written as in "A>B C=D E", where E has the bye."""
    tournament = with_rounds(replace(new_tournament(teams), rules=rules), *rounds)
    entrants = [Entrant.from_record(row.record) for row in rank_teams(tournament).rows]
    return Field(entrants, rules, round=len(rounds) + 1, planned_rounds=planned)


def rematches(field, pairing):
    opponents = {team.id: team.opponents for team in field.entrants}
    return sum(b in opponents[a] for a, b in pairing.pairs)


def test_bottom_teams_are_not_stranded_by_the_top_ones():
    field = field_after(6, "A>C B>D E=F", "A>B C>E D>F")
    pairing = pair_field(field)
    assert (len(pairing.pairs), rematches(field, pairing)) == (3, 0)


def test_two_triangles_of_strangers_cost_exactly_one_rematch():
    field = field_after(6, "A>D B>E C>F", "A>E B>F C>D", "A>F B>D C>E", planned=5)
    pairing = pair_field(field)
    assert (len(pairing.pairs), rematches(field, pairing)) == (3, 1)


@pytest.mark.parametrize("teams", [4, 128])
def test_round_of_draws_is_followed_by_the_next_neighbours(teams):
    _, (_, pairing) = Scenario(teams, 2, draws=1).play()
    assert pairing.pairs == [(first + k, first + k + 2) for first in range(1, teams, 4) for k in (0, 1)]


def test_five_teams_have_one_bye_each_though_one_always_loses():
    rounds = Scenario(5, 5, draws=0, favourite_wins=1).play()
    assert sorted(pairing.bye for _, pairing in rounds) == [A, B, C, D, E]


def test_last_team_gets_no_second_bye():
    rules = replace(KENDO, points=KENDO.points._replace(bye=Decimal(1)))
    field = field_after(5, "A=B C=D E", rules=rules)
    assert field.entrants[-1].id == E
    assert pair_field(field).bye == D


def test_random_order_is_fixed_by_the_seed_and_the_round():
    cards = PRESETS["cards"]
    assert pair_field(level(9, replace(cards, seed=7))) == ([(1, 2), (3, 5), (4, 6), (7, 8)], 9)
    draws = {tuple(pair_field(level(20, replace(cards, seed=s), r)).pairs) for s in (1, 2) for r in (1, 2)}
    assert len(draws) == 4


def test_random_rounds_are_as_good_as_any_and_listed_by_rank():
    for field, pairing in Scenario(21, 8, PRESETS["cards"]).play():
        reference, fights = Reference(field), places(field, pairing)
        assert reference.measures(fights) == reference.measures(reference.by_matching())
        ids = [team.id for team in field.entrants]
        assert pairing.pairs == [(ids[i], ids[j]) for i, j in fights if j < len(ids)]


def test_largest_field_is_paired_whole_and_the_same_way_twice():
    for field, pairing in Scenario(9_999, 5, CLUB).play():
        assert Counter([pairing.bye, *(team for pair in pairing.pairs for team in pair)]) == Counter(
            range(1, 10_000)
        )
        assert rematches(field, pairing) == 0
    assert pair_field(field) == pairing
