"""The part of a draft that the exact search must see. The other fights are held as they are.

Two teams are of one *kind* when they have the same points and must, and opponents in one group:
only their history tells them apart. The search gets the highest and lowest few of each kind, and
then, for each sort of fight that is held, two *stand-in* fights between teams whose history is ignored.

That is enough. Any better pairing differs by a ring of exchanges that gains by itself. A ring that
passes the same way through two held fights of one sort splits there into two rings, one of which
still gains. So some gaining ring needs just the stand-ins, and if the search leaves all of those
together, there is none.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from tournaments.engine.pairing.general.lineup import REPEAT, Lineup, Pair

# A team's group and must, and the group of its opponent in the draft.
Kind = tuple[int, int, int]

_FIRST_DEPTH = 2
# Held floats keep the draft's choice of teams, so they are held only where musts send down a flood.
_FLOOD = 16
_SMALL_FIELD = 128


class Core:
    def __init__(self, lineup: Lineup, pairs: list[Pair]) -> None:
        self.pairs = pairs
        self.opponent = lineup.opponents_in(pairs)
        group_of = lineup.group_of
        opponents_groups = [group_of[opponent] for opponent in self.opponent]
        self.kind = list(zip(group_of, lineup.must, opponents_groups, strict=True))
        self.members: dict[Kind, list[int]] = defaultdict(list)
        for team, kind in enumerate(self.kind):
            self.members[kind].append(team)
        # How many teams are searched at each end of a kind.
        self.depth = dict.fromkeys(self.members, _FIRST_DEPTH)
        for kind, members in self.members.items():
            group, _, opponents_group = kind
            floats = group != opponents_group
            if floats and (len(members) <= _FLOOD or lineup.size <= _SMALL_FIELD):
                self.depth[kind] = len(members)
        self.always_searched = [
            team for team, other in pairs if lineup.weighs_apart or lineup.faults(team, other) >= REPEAT
        ]

    def select(self) -> tuple[list[int], dict[int, int]]:
        """The teams to search, and the stand-ins among them with their opponents."""
        real = self._with_opponents(self.always_searched)
        for kind, members in self.members.items():
            depth = self.depth[kind]
            real |= self._with_opponents(members[:depth] + members[-depth:])
        stand_ins = self._stand_ins(real)
        return sorted(real | stand_ins), stand_ins

    def _stand_ins(self, real: dict[int, int]) -> dict[int, int]:
        stand_ins: dict[int, int] = {}
        for members in self.members.values():
            # The ends of each kind have the best claim to meet a floater, or to float.
            held = [team for team in members if team not in real]
            stand_ins |= self._with_opponents(held[:1] + held[-1:])
        sorts = Counter(self._sort_of_fight(team) for team in stand_ins)
        for one, other in self.pairs:
            if sorts[self._sort_of_fight(one)] < 2 and one not in real and one not in stand_ins:
                stand_ins |= {one: other, other: one}
                sorts.update((self._sort_of_fight(one), self._sort_of_fight(other)))
        return stand_ins

    def widen(self, teams: Iterable[int]) -> None:
        for kind in {self.kind[team] for team in teams}:
            self.depth[kind] *= 2

    def _with_opponents(self, teams: list[int]) -> dict[int, int]:
        """Their drafted fights, in both directions."""
        fights = {}
        for team in teams:
            opponent = self.opponent[team]
            fights[team] = opponent
            fights[opponent] = team
        return fights

    def _sort_of_fight(self, team: int) -> tuple[Kind, Kind]:
        return self.kind[team], self.kind[self.opponent[team]]
