from collections import Counter
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

import pytest

from tests.engine.pairing.general.events import CLUB, KENDO, Scenario
from tests.engine.pairing.general.reference import Reference, places
from tournaments.engine.pairing.field import Entrant, Field
from tournaments.engine.pairing.general import pair_field
from tournaments.engine.rules import PRESETS
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import Bye, Fight, Round, Team, TournamentState

A, B, C, D, E, F = range(1, 7)


def field_after(teams, *rounds, rules=KENDO, planned=9):
    """A round is written as in "A>B C=D E", where E has the bye."""

    def played(text):
        words = [[ord(word[0]) - 64, *word[1:]] for word in text.split()]
        fights = [
            Fight(a, ord(rest[1]) - 64, 0, "a" if rest[0] == ">" else "draw") for a, *rest in words if rest
        ]
        return Round(tuple(fights), tuple(Bye(a) for a, *rest in words if not rest))

    entered = tuple(Team(id_, chr(64 + id_)) for id_ in range(1, teams + 1))
    tournament = TournamentState("Cup", rules, entered, tuple(map(played, rounds)))
    return Field(
        [Entrant.from_record(row.record) for row in rank_teams(tournament).rows],
        rules,
        len(rounds) + 1,
        planned,
    )


def level(teams, rules, round_=1, **more):
    return Field([Entrant(id_, Decimal(0)) for id_ in range(1, teams + 1)], rules, round_, 9, **more)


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


def test_largest_field_is_paired_whole_and_the_same_way_twice():
    for field, pairing in Scenario(9_999, 5, CLUB).play():
        assert Counter([pairing.bye, *(team for pair in pairing.pairs for team in pair)]) == Counter(
            range(1, 10_000)
        )
        assert rematches(field, pairing) == 0
    assert pair_field(field) == pairing
