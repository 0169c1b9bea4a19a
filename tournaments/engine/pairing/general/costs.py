"""The measures as one integer for each fight, so that the cheapest matching is the best pairing.

Each measure has its own run of bits, wide enough for its sum over the round, above the next one's. So no
saving on a later measure makes up for a loss on an earlier one. From the highest bits down they are:
rematches, clashes, the point gaps of each group from the top, fights of teams to be kept apart, the choice
of floats, and stand-ins that part. In the last round the top group's gaps come before the clashes. A name
that ends in `_at` holds the lowest bit of a run.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby

from tournaments.engine.pairing.general.lineup import Lineup
from tournaments.engine.pairing.matching.blossom import Batch, Matching


class Costs:
    """For some teams of the lineup, which are the vertices 0, 1, 2… in the order given.

    A stand-in has met nobody, and pays a little to leave the opponent it comes with. With `choosing`,
    the rules on who floats, and to whom, decide between pairings that are equally good.
    """

    def __init__(
        self, lineup: Lineup, teams: Sequence[int], stand_ins: Mapping[int, int], *, choosing: bool
    ) -> None:
        self.lineup = lineup
        self.teams = teams
        self.stand_ins = stand_ins
        self.groups: list[range] = []
        self.points: list[int] = []
        self.group_of: list[int] = []
        for index, members in groupby(teams, lineup.group_of.__getitem__):
            start = len(self.group_of)
            size = len(list(members))
            self.group_of += [len(self.groups)] * size
            self.groups.append(range(start, start + size))
            self.points.append(lineup.groups[index].points)

        self.count_bits = len(teams).bit_length()
        self.choice_at: dict[int, tuple[int, int]] = {}
        self.apart_at = self._place_choices(self.count_bits) if choosing else self.count_bits
        self._place_measures(self.apart_at + self.count_bits)

    def _place_choices(self, bit: int) -> int:
        """In each group, a bit for each team's floating, above a number for each team's opponent."""
        for group in reversed(self.groups[:-1]):
            floats_at = bit + len(group) * self.count_bits
            for place, vertex in enumerate(group):
                opponent_at = floats_at - (place + 1) * self.count_bits
                self.choice_at[vertex] = (floats_at + place, opponent_at)
            bit = floats_at + len(group)
        return bit

    def _place_measures(self, bit: int) -> None:
        leaders_first = self.lineup.leaders_first and self.lineup.group_of[self.teams[0]] == 0
        self.gaps_at = [0] * len(self.groups)
        for index in reversed(range(len(self.groups))):
            if index == 0 and leaders_first:
                self.clash_at = bit
                bit += self.count_bits
            self.gaps_at[index] = bit
            widest_gap = self.points[index] - self.points[-1]
            largest_sum = len(self.groups[index]) * widest_gap**2
            bit += largest_sum.bit_length()
        if not leaders_first:
            self.clash_at = bit
            bit += self.count_bits
        self.repeat_at = bit

    def _gap(self, higher: int, lower: int) -> int:
        return (self.points[higher] - self.points[lower]) ** 2 << self.gaps_at[higher]

    def of(self, u: int, v: int) -> int:
        """The cost of a fight between two vertices, the smaller first."""
        lineup = self.lineup
        one, other = self.teams[u], self.teams[v]
        cost = 0
        if one in self.stand_ins or other in self.stand_ins:
            cost = int(self.stand_ins.get(one) != other)
        elif lineup.ids[other] in lineup.met[one]:
            cost = lineup.met[one].count(lineup.ids[other]) << self.repeat_at
        if lineup.must[one] * lineup.must[other] > 0:
            cost += 1 << self.clash_at
        if lineup.weighs_apart and lineup.are_apart(one, other):
            cost += 1 << self.apart_at
        if self.group_of[u] != self.group_of[v]:
            cost += self._gap(self.group_of[u], self.group_of[v])
            if self.choice_at:
                floats_at, opponent_at = self.choice_at[u]
                cost += (v << opponent_at) - (1 << floats_at)
        return cost

    def _batches(self, vertex: int) -> Iterator[Batch]:
        """Its own group, then those below, and last those above, whose gaps weigh more."""
        own = self.group_of[vertex]
        yield Batch(0, self.groups[own])
        above_any_choice = 1 << self.apart_at
        for other in chain(range(own + 1, len(self.groups)), reversed(range(own))):
            gap = self._gap(min(own, other), max(own, other))
            yield Batch(gap - above_any_choice, self.groups[other])

    def matching(self) -> Matching:
        return Matching(len(self.teams), self.of, self._batches)
