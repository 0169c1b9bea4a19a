"""Measure 7 in a large field: part kept-apart teams by exchanges within score groups.

Two teams on the same points can change places without touching any point gap. A sweep finds the fights
inside a circle, such as a club. Each of their teams tries the others of its score group, nearest first,
and changes places with the first for whom the two new fights have fewer faults than the two old ones.
Every exchange lowers the faults of the round, so the sweeps come to an end.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable

from tournaments.engine.pairing.general.lineup import APART, Lineup, Pair
from tournaments.engine.pairing.general.pool import nearest_first


def keep_apart(lineup: Lineup, pairs: list[Pair]) -> list[Pair]:
    """Exchange teams until no single exchange would help."""
    exchanges = _Exchanges(lineup, pairs)
    while exchanges.sweep():
        pass
    return [(team, other) for team, other in enumerate(exchanges.opponent) if team < other]


class _Exchanges:
    def __init__(self, lineup: Lineup, pairs: list[Pair]) -> None:
        self.lineup = lineup
        self.opponent = lineup.opponents_in(pairs)
        self.members = [list(group.teams) for group in lineup.groups]

    def sweep(self) -> bool:
        """Whether any exchange was made."""
        circles = self.lineup.circles
        helped = False
        for (circle, group), movers in self._misplaced().items():
            candidates = self.members[group].copy()
            for mover in movers:
                if circle in circles[self.opponent[mover]]:
                    helped |= self._move(mover, circle, candidates)
        return helped

    def _misplaced(self) -> dict[tuple[Hashable, int], list[int]]:
        """The teams that fight inside a circle, by that circle and their score group."""
        circles = self.lineup.circles
        misplaced: dict[tuple[Hashable, int], list[int]] = defaultdict(list)
        for team, other in enumerate(self.opponent):
            if team > other:
                continue
            shared = circles[team] & circles[other]
            if shared:
                circle = min(shared, key=repr)
                # Lower-ranked teams move first, so that the leaders keep their tables.
                for mover in (other, team):
                    misplaced[circle, self.lineup.group_of[mover]].append(mover)
        return misplaced

    def _move(self, mover: int, circle: Hashable, candidates: list[int]) -> bool:
        """Candidates of no use to this circle are struck out, or one huge club would take n² steps."""
        useless = []
        moved = False
        for candidate in nearest_first(candidates, mover):
            if not self._could_help(candidate, circle):
                useless.append(candidate)
            elif self._exchange(mover, candidate):
                moved = True
                break
        for candidate in useless:
            del candidates[bisect_left(candidates, candidate)]
        return moved

    def _could_help(self, candidate: int, circle: Hashable) -> bool:
        circles = self.lineup.circles
        other = self.opponent[candidate]
        inside = (circle in circles[candidate]) + (circle in circles[other])
        return inside == 0 or (inside == 1 and self.lineup.are_apart(candidate, other))

    def _exchange(self, mover: int, candidate: int) -> bool:
        left, joined = self.opponent[mover], self.opponent[candidate]
        before = [(left, mover), (joined, candidate)]
        after = [(left, candidate), (joined, mover)]
        if self._faults(after) >= self._faults(before):
            return False
        for one, other in after:
            self.opponent[one], self.opponent[other] = other, one
        return True

    def _faults(self, pairs: list[Pair]) -> int:
        faults = 0
        for one, other in pairs:
            faults += self.lineup.faults(one, other)
            if self.lineup.are_apart(one, other):
                faults += APART
        return faults
