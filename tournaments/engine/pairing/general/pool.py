"""Teams waiting for an opponent, and the count that tells which of them may meet.

If more than half of some teams must take one side, a few of them have to meet each other. `Balance` keeps
that count as teams are paired off, and so knows which musts a team can meet without causing one more clash
later. `Pool` keeps a sorted list of free places for each must, and walks outwards from the place wanted
until it comes to a team that is neither met nor kept apart.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain

from tournaments.engine.pairing.general.lineup import CLASH, Lineup

MUSTS = (1, 0, -1)


class Balance:
    """For each side, the teams that must take it minus all the others.

    Half of a surplus is a number of clashes that no pairing of these teams avoids.
    """

    def __init__(self, lineup: Lineup, teams: Sequence[int]) -> None:
        musts = [lineup.must[team] for team in teams] if lineup.has_musts else []
        self.a = 2 * musts.count(1) - len(teams)
        self.b = 2 * musts.count(-1) - len(teams)

    @property
    def clashes(self) -> int:
        return max(0, self.a, self.b) // 2

    def without(self, must: int) -> tuple[int, int]:
        """`a` and `b` once a team with that must has left."""
        a = self.a - 1 if must == 1 else self.a + 1
        b = self.b - 1 if must == -1 else self.b + 1
        return a, b

    def remove(self, must: int) -> None:
        self.a, self.b = self.without(must)

    def subtract(self, part: "Balance") -> None:
        self.a -= part.a
        self.b -= part.b

    def partners(self, must: int) -> frozenset[int]:
        """The musts that such a team can meet without adding to the clashes."""
        sign_a = (self.a > 0) - (self.a < 0)
        sign_b = (self.b > 0) - (self.b < 0)
        return _partners(must, sign_a, sign_b)

    def strain(self, a: int, b: int) -> int:
        """0 if a part with that balance can be paired on its own without adding to the clashes."""
        strain_a = abs(a) + abs(self.a - a) - abs(self.a)
        strain_b = abs(b) + abs(self.b - b) - abs(self.b)
        return strain_a + strain_b


@cache
def _partners(must: int, sign_a: int, sign_b: int) -> frozenset[int]:
    def suits(other: int, side: int, sign: int) -> bool:
        # Two of a kind may meet only while it is in surplus, and none only while it is short.
        needing_side = (must, other).count(side)
        if needing_side == 2:
            return sign > 0
        if needing_side == 0:
            return sign < 0
        return True

    return frozenset(other for other in MUSTS if suits(other, 1, sign_a) and suits(other, -1, sign_b))


def distance(place: int, target: int) -> int:
    """Orders places by nearness to the target, the lower-ranked of two equally near first."""
    return 2 * abs(place - target) - (place > target)


def nearest_first(places: Sequence[int], target: int) -> Iterator[int]:
    """Sorted places in the order of `distance`."""
    below = bisect_left(places, target)
    above = below - 1
    while above >= 0 or below < len(places):
        if above < 0 or (below < len(places) and places[below] - target <= target - places[above]):
            yield places[below]
            below += 1
        else:
            yield places[above]
            above -= 1


class Pool:
    """The places in `teams` that are still free, kept by must so that a search skips a kind at once."""

    def __init__(self, lineup: Lineup, teams: Sequence[int]) -> None:
        self.lineup = lineup
        self.teams = teams
        self.free: dict[int, list[int]] = {must: [] for must in MUSTS}
        if lineup.has_musts:
            for place, team in enumerate(teams):
                self.free[lineup.must[team]].append(place)
        else:
            self.free[0] += range(len(teams))

    def free_teams(self) -> list[int]:
        teams = self.teams
        places = sorted(chain(*self.free.values()))
        return [teams[place] for place in places]

    def free_musts(self) -> list[int]:
        return [must for must, places in self.free.items() if places]

    def discard(self, place: int) -> bool:
        """Whether it was free."""
        free = self.free[self.lineup.must[self.teams[place]]]
        index = bisect_left(free, place)
        if index == len(free) or free[index] != place:
            return False
        del free[index]
        return True

    def nearest_opponent(self, team: int, target: int, musts: Iterable[int]) -> int | None:
        """The nearest free place with one of those musts that is neither met nor kept apart."""
        best = None
        for must in musts:
            for place in nearest_first(self.free[must], target):
                if self.lineup.faults(team, self.teams[place]) in (0, CLASH):
                    if best is None or distance(place, target) < distance(best, target):
                        best = place
                    break
        return best
