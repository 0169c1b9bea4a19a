"""Measure 3: in a small field, keep the remaining rounds free of rematches and second byes.

Each fight or bye that has not yet happened gets one bit, so that a round is an integer. Ten teams have at
most 945 such rounds, and all are listed. To learn whether some number of them can still be played, the
search picks that many fights for every team, and then tries to split the picked fights into rounds. If the
best pairing leaves no such schedule and another would, the rounds are tried in order of merit until one does.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from tournaments.engine.pairing.field import Field
from tournaments.engine.pairing.general.costs import Costs
from tournaments.engine.pairing.general.lineup import Lineup, Pair
from tournaments.engine.pairing.general.pattern import pattern_opponent
from tournaments.engine.pairing.general.pool import distance
from tournaments.engine.pairing.matching.bits import members

LOOK_AHEAD_TEAMS = 10

Opponent = int | None  # a team's id, or None for the bye


class _Option(NamedTuple):
    """One way to pair this round. Options sort best first."""

    cost: int
    choices: list[int]
    pairs: list[Pair]
    round: int


def looks_ahead(field: Field) -> bool:
    small = len(field.entrants) <= LOOK_AHEAD_TEAMS
    return small and field.rules.avoid_repeats and field.round < field.planned_rounds


class Schedule:
    """The rounds that can still be played. Each is a set of bits, one for each fight or bye."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.later_rounds = field.planned_rounds - field.round
        met: dict[Opponent, tuple[Opponent, ...]] = {}
        for entrant in field.entrants:
            met[entrant.id] = (*entrant.opponents, None) if entrant.byes else entrant.opponents
        teams = [*met, None] if len(met) % 2 else list(met)

        self.bit: dict[frozenset[Opponent], int] = {}
        fights_of = dict.fromkeys(teams, 0)
        for one, other in combinations(teams, 2):
            if other not in met[one]:
                bit = 1 << len(self.bit)
                self.bit[frozenset((one, other))] = bit
                fights_of[one] |= bit
                fights_of[other] |= bit
        self.fights_of = list(fights_of.values())
        self.rounds = list(self._rounds_of(teams))
        self.dead_ends: set[int] = set()  # sets of fights that do not split into rounds

    def _bit_of(self, one: Opponent, other: Opponent) -> int:
        """0 if they have met."""
        return self.bit.get(frozenset((one, other)), 0)

    def _rounds_of(self, teams: list[Opponent]) -> Iterator[int]:
        if not teams:
            yield 0
            return
        first, *others = teams
        for opponent in others:
            bit = self._bit_of(first, opponent)
            if bit:
                remaining = [team for team in others if team != opponent]
                for rest in self._rounds_of(remaining):
                    yield bit | rest

    def _can_play(self, count: int, played: int = 0) -> bool:
        """Whether that many rounds can follow the played one.

        Choosing the fights first, and their rounds second, finds out early when the numbers do not add up.
        """
        rounds = [each for each in self.rounds if not each & played]
        possible = reduce(or_, rounds, 0)
        scarcest_first = sorted((possible & fights for fights in self.fights_of), key=int.bit_count)
        selections = _selections(scarcest_first, count, possible)
        return any(self._splits_into_rounds(fights, rounds) for fights in selections)

    def _splits_into_rounds(self, fights: int, rounds: list[int]) -> bool:
        if not fights:
            return True
        if fights in self.dead_ends:
            return False
        rounds = [each for each in rounds if each & fights == each]
        # The order of rounds does not matter, so the next may as well be the one with this fight.
        first = fights & -fights
        if any(self._splits_into_rounds(fights ^ each, rounds) for each in rounds if each & first):
            return True
        self.dead_ends.add(fights)
        return False

    def correct(self, lineup: Lineup, pairs: list[Pair]) -> tuple[Lineup, list[Pair]]:
        """That pairing, unless it spoils a clean schedule: then the best one that does not."""
        if not self._spoils_schedule(lineup, pairs):
            return lineup, pairs
        for candidate in self._lineups():
            for option in self._options(candidate):
                if self._can_play(self.later_rounds, option.round):
                    return candidate, option.pairs
        raise AssertionError("a clean schedule has a first round")

    def _spoils_schedule(self, lineup: Lineup, pairs: list[Pair]) -> bool:
        bits = [self._bit_of(lineup.ids[one], lineup.ids[other]) for one, other in pairs]
        if lineup.bye is not None:
            bits.append(self._bit_of(lineup.bye, None))
        if not all(bits):
            return False  # If the best round is not clean, none is.
        if self._can_play(self.later_rounds, sum(bits)):
            return False
        return self._can_play(self.later_rounds + 1)

    def _lineups(self) -> Iterator[Lineup]:
        """One for each choice of the bye, from the lowest team up."""
        size = len(self.field.entrants)
        if size % 2 == 0:
            yield Lineup(self.field, None)
            return
        for bye in reversed(range(size)):
            yield Lineup(self.field, bye)

    def _options(self, lineup: Lineup) -> list[_Option]:
        """The clean rounds in which just these teams fight, best first."""
        costs = Costs(lineup, range(lineup.size), {}, choosing=False)
        ids = lineup.ids
        bits = {(u, v): self._bit_of(ids[u], ids[v]) for u, v in combinations(range(lineup.size), 2)}
        options = []
        for round_ in self.rounds:
            pairs = [pair for pair, bit in bits.items() if bit & round_]
            if 2 * len(pairs) == lineup.size:
                cost = sum(costs.of(*pair) for pair in pairs)
                options.append(_Option(cost, _choices(lineup, pairs), pairs, round_))
        return sorted(options)


def _selections(fights_of: list[int], count: int, undecided: int, chosen: int = 0) -> Iterator[int]:
    """Every set of fights that gives each team exactly `count`."""
    if not fights_of:
        yield chosen
        return
    possible = chosen | undecided
    for fights in fights_of:
        if not (chosen & fights).bit_count() <= count <= (possible & fights).bit_count():
            return
    own, *others = fights_of
    open_fights = [1 << index for index in members(own & undecided)]
    missing = count - (chosen & own).bit_count()
    for taken in combinations(open_fights, missing):
        yield from _selections(others, count, undecided & ~own, chosen + sum(taken))


def _choices(lineup: Lineup, pairs: list[Pair]) -> list[int]:
    """Sorts pairings by their closeness to the plain pattern: who floats, to whom, and who meets whom."""
    opponent = lineup.opponents_in(pairs)
    choices: list[int] = []
    for group in lineup.groups:
        teams = group.teams
        choices += [opponent[team] < teams.stop for team in reversed(teams)]
        choices += [opponent[team] for team in teams if opponent[team] >= teams.stop]
        staying = [team for team in teams if opponent[team] in teams]
        for place, team in enumerate(staying):
            if team < opponent[team]:
                target = pattern_opponent(lineup, place, len(staying))
                choices.append(distance(staying.index(opponent[team]), target))
    return choices
