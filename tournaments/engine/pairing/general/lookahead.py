"""Measure 3: in a small field, keep the remaining rounds free of rematches and second byes."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from operator import or_

from tournaments.engine.pairing.field import Field
from tournaments.engine.pairing.general.costs import Costs
from tournaments.engine.pairing.general.lineup import Lineup, Pair
from tournaments.engine.pairing.general.pattern import pattern_opponent
from tournaments.engine.pairing.general.pool import distance

LOOK_AHEAD_TEAMS = 10


def looks_ahead(field: Field) -> bool:
    small = len(field.entrants) <= LOOK_AHEAD_TEAMS
    return small and field.rules.avoid_repeats and field.round < field.planned_rounds


class Schedule:
    """The rounds that can still be played. Each is a set of bits, one for each fight or bye."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.later_rounds = field.planned_rounds - field.round
        # None is the opponent of whoever has the bye.
        met: dict[int | None, tuple[int | None, ...]] = {
            each.id: (*each.opponents, None) if each.byes else each.opponents for each in field.entrants
        }
        teams = [*met, None] if len(met) % 2 else list(met)
        fresh = [frozenset((one, other)) for one, other in combinations(teams, 2) if other not in met[one]]
        self.bit = {fight: 1 << index for index, fight in enumerate(fresh)}
        self.fights_of = [sum(bit for fight, bit in self.bit.items() if team in fight) for team in teams]
        self.rounds = list(self._rounds_of(teams))
        self.dead_ends: set[int] = set()

    def _rounds_of(self, teams: list[int | None]) -> Iterator[int]:
        if not teams:
            yield 0
        for other in teams[1:]:
            if bit := self.bit.get(frozenset((teams[0], other))):
                yield from (bit | rest for rest in self._rounds_of([t for t in teams[1:] if t != other]))

    def _can_play(self, count: int, played: int = 0) -> bool:
        """Whether that many rounds can follow the played one.

        Choosing the fights first, and their rounds second, finds out early when the numbers do not add up.
        """
        rounds = [each for each in self.rounds if not each & played]
        possible = reduce(or_, rounds, 0)
        scarcest_first = sorted((possible & fights for fights in self.fights_of), key=int.bit_count)
        return any(
            self._splits_into_rounds(fights, rounds)
            for fights in _selections(scarcest_first, count, possible)
        )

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
        ids = lineup.ids
        fights: list[frozenset[int | None]] = [frozenset((ids[one], ids[other])) for one, other in pairs]
        fights += [frozenset((each.id, None)) for each in self.field.entrants if each.id not in ids]
        if not all(fight in self.bit for fight in fights):
            return lineup, pairs
        if self._can_play(self.later_rounds, sum(self.bit[fight] for fight in fights)):
            return lineup, pairs
        if not self._can_play(self.later_rounds + 1):
            return lineup, pairs
        return next(
            (candidate, its_pairs)
            for candidate, its_pairs, round_ in self._best_first()
            if self._can_play(self.later_rounds, round_)
        )

    def _best_first(self) -> Iterator[tuple[Lineup, list[Pair], int]]:
        entrants = self.field.entrants
        for bye in reversed(range(len(entrants))) if len(entrants) % 2 else [None]:
            lineup = Lineup(self.field, bye)
            costs = Costs(lineup, range(lineup.size), {}, choosing=False)
            bits = {
                (u, v): self.bit.get(frozenset((lineup.ids[u], lineup.ids[v])), 0)
                for u, v in combinations(range(lineup.size), 2)
            }
            ranked = []
            for round_ in self.rounds:
                pairs = [pair for pair, bit in bits.items() if bit & round_]
                if 2 * len(pairs) == lineup.size:
                    ranked.append(
                        (sum(costs.of(*pair) for pair in pairs), _choices(lineup, pairs), pairs, round_)
                    )
            yield from ((lineup, pairs, round_) for _, _, pairs, round_ in sorted(ranked))


def _selections(fights_of: list[int], count: int, undecided: int, chosen: int = 0) -> Iterator[int]:
    """Every set of fights that gives each team exactly `count`."""
    if not fights_of:
        yield chosen
    elif all(
        (chosen & own).bit_count() <= count <= ((chosen | undecided) & own).bit_count() for own in fights_of
    ):
        own, *others = fights_of
        options = [1 << index for index in range(own.bit_length()) if own & undecided & 1 << index]
        for taken in combinations(options, count - (chosen & own).bit_count()):
            yield from _selections(others, count, undecided & ~own, chosen + sum(taken))


def _choices(lineup: Lineup, pairs: list[Pair]) -> list[int]:
    """Sorts pairings by their closeness to the plain pattern."""
    opponent = lineup.opponents_in(pairs)
    choices: list[int] = []
    for _, teams in lineup.groups:
        choices += [opponent[team] < teams.stop for team in reversed(teams)]
        choices += [opponent[team] for team in teams if opponent[team] >= teams.stop]
        staying = [team for team in teams if opponent[team] in teams]
        choices += [
            distance(staying.index(opponent[team]), pattern_opponent(lineup, place, len(staying)))
            for place, team in enumerate(staying)
            if team < opponent[team]
        ]
    return choices
