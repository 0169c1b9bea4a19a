"""The teams that will fight, numbered from 0 in pairing order, and what each fight would cost.

Pairing order is that of the standings, except that `random` shuffles each score group. From here on a team
is its number, and what the search asks of it is in lists by that number. A team's *must* is 1 if it must
take side `a`, -1 if it must take `b`, and otherwise 0. Two teams that must take the same side *clash*.
"""

from bisect import bisect_left
from collections.abc import Hashable, Sequence
from functools import cached_property
from math import lcm
from random import Random
from typing import NamedTuple

from tournaments.engine.pairing.field import Entrant, Field
from tournaments.engine.pairing.general.sides import claim_after

Pair = tuple[int, int]  # two numbers of the lineup, the smaller first
Circles = frozenset[Hashable]  # two teams that share a circle are to be kept apart

EXACT_APART_TEAMS = 64

# What a fight's faults weigh. No number of lesser faults in a round adds up to a greater one.
APART = 1
CLASH = 1 << 16
REPEAT = 1 << 32


class Group(NamedTuple):
    points: int  # in the smallest unit that the field uses
    teams: range


class Lineup:
    def __init__(self, field: Field, bye: int | None) -> None:
        """`bye` is a place in `field.entrants`."""
        rules = field.rules
        self.field = field
        self.ranked = list(field.entrants)
        self.bye = None if bye is None else self.ranked.pop(bye).id
        self.size = len(self.ranked)
        self.groups = _score_groups(self.ranked)
        self.halves = rules.pairing == "halves"
        is_last_round = field.round >= field.planned_rounds
        # A leader who has the bye leaves no top group to favour.
        self.leaders_first = is_last_round and self.ranked[0].points == field.entrants[0].points

        self.ranks: list[int] | None = None  # each team's place in `ranked`, if that is not its number
        self.entrants = self.ranked
        if rules.pairing == "random":
            self.ranks = _shuffled(self.groups, rules.seed, field.round)
            self.entrants = [self.ranked[rank] for rank in self.ranks]
        self.ids = [entrant.id for entrant in self.entrants]

        self.met: list[tuple[int, ...]] = [()] * self.size
        if rules.avoid_repeats:
            self.met = [entrant.opponents for entrant in self.entrants]
        self.must = [0] * self.size
        if rules.sides:
            self.must = [claim_after(entrant.sides).must for entrant in self.entrants]
        self.has_musts = rules.sides and any(self.must)
        self.keeps_apart = rules.clubs_apart or bool(field.apart)
        self.weighs_apart = self.keeps_apart and len(field.entrants) <= EXACT_APART_TEAMS

    @cached_property
    def group_of(self) -> list[int]:
        group_of = []
        for index, group in enumerate(self.groups):
            group_of += [index] * len(group.teams)
        return group_of

    @cached_property
    def circles(self) -> list[Circles]:
        by_club = self.field.rules.clubs_apart
        circles: dict[int, list[Hashable]] = {}
        for entrant in self.entrants:
            circles[entrant.id] = [entrant.club] if by_club and entrant.club else []
        for index, named in enumerate(self.field.apart):
            for team in circles.keys() & named:
                circles[team].append(index)
        return [frozenset(each) for each in circles.values()]

    def are_apart(self, one: int, other: int) -> bool:
        return not self.circles[one].isdisjoint(self.circles[other])

    def faults(self, one: int, other: int) -> int:
        faults = self.met[one].count(self.ids[other]) * REPEAT
        if self.must[one] * self.must[other] > 0:
            faults += CLASH
        if self.weighs_apart and self.are_apart(one, other):
            faults += APART
        return faults

    def opponents_in(self, pairs: list[Pair]) -> list[int]:
        opponent = [0] * self.size
        for one, other in pairs:
            opponent[one], opponent[other] = other, one
        return opponent

    def in_table_order(self, pairs: list[Pair]) -> list[Pair]:
        """The fights as places in `ranked`, the higher first."""
        ranks = self.ranks
        if ranks:
            pairs = [(min(ranks[u], ranks[v]), max(ranks[u], ranks[v])) for u, v in pairs]
        return sorted(pairs)


def _score_groups(ranked: Sequence[Entrant]) -> list[Group]:
    spans = []
    start = 0
    while start < len(ranked):
        points = ranked[start].points
        stop = bisect_left(ranked, True, start, key=lambda entrant: entrant.points < points)
        spans.append(range(start, stop))
        start = stop

    ratios = [ranked[teams.start].points.as_integer_ratio() for teams in spans]
    scale = lcm(*[denominator for _, denominator in ratios])
    whole_points = [numerator * scale // denominator for numerator, denominator in ratios]
    return [Group(points, teams) for points, teams in zip(whole_points, spans, strict=True)]


def _shuffled(groups: list[Group], seed: int, round_: int) -> list[int]:
    # Python promises the same numbers on every version only for `random()`, not for `shuffle()`.
    draw = Random(f"{seed}/{round_}").random
    ranks = []
    for group in groups:
        ranks += sorted(group.teams, key=lambda _: draw())
    return ranks
