"""The teams that will fight, numbered from 0 in pairing order, and what each fight would cost."""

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
APART, CLASH, REPEAT = 1, 1 << 16, 1 << 32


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
        # A leader who has the bye leaves no top group to favour.
        self.leaders_first = (
            field.round >= field.planned_rounds and self.ranked[0].points == field.entrants[0].points
        )

        self.ranks = _shuffled(self.groups, rules.seed, field.round) if rules.pairing == "random" else None
        self.entrants = [self.ranked[rank] for rank in self.ranks] if self.ranks else self.ranked
        self.ids = [entrant.id for entrant in self.entrants]
        self.met = [each.opponents for each in self.entrants] if rules.avoid_repeats else [()] * self.size
        self.must = (
            [claim_after(each.sides).must for each in self.entrants] if rules.sides else [0] * self.size
        )
        self.has_musts = rules.sides and any(self.must)
        self.keeps_apart = rules.clubs_apart or bool(field.apart)
        self.weighs_apart = self.keeps_apart and len(field.entrants) <= EXACT_APART_TEAMS

    @cached_property
    def group_of(self) -> list[int]:
        return [index for index, group in enumerate(self.groups) for _ in group.teams]

    @cached_property
    def circles(self) -> list[Circles]:
        by_club = self.field.rules.clubs_apart
        circles: dict[int, list[Hashable]] = {
            entrant.id: [entrant.club] if by_club and entrant.club else [] for entrant in self.entrants
        }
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
        if ranks := self.ranks:
            pairs = [(min(ranks[u], ranks[v]), max(ranks[u], ranks[v])) for u, v in pairs]
        return sorted(pairs)


def _score_groups(ranked: Sequence[Entrant]) -> list[Group]:
    found, start = [], 0
    while start < len(ranked):
        points = ranked[start].points
        stop = bisect_left(ranked, True, start, key=lambda each: each.points < points)
        found.append((points.as_integer_ratio(), range(start, stop)))
        start = stop
    scale = lcm(*[denominator for (_, denominator), _ in found])
    return [Group(numerator * scale // denominator, teams) for (numerator, denominator), teams in found]


def _shuffled(groups: list[Group], seed: int, round_: int) -> list[int]:
    # Python promises the same numbers on every version only for `random()`, not for `shuffle()`.
    draw = Random(f"{seed}/{round_}").random
    return [rank for group in groups for rank in sorted(group.teams, key=lambda _: draw())]
