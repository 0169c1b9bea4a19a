"""The pairing rules taken literally and slowly. Nothing here comes from the pairer.

A pairing is a list of (higher, lower) places in the field. The bye is a fight against `len(entrants)`.
"""

from functools import cache
from itertools import combinations

import networkx


def places(field, pairing):
    place = {entrant.id: index for index, entrant in enumerate(field.entrants)}
    fights = [tuple(sorted((place[a], place[b]))) for a, b in pairing.pairs]
    return sorted(fights if pairing.bye is None else [*fights, (place[pairing.bye], len(place))])


def must_take(sides):
    if len(sides) >= 2 and sides[-1] == sides[-2]:
        return "a" if sides[-1] == "b" else "b"
    if abs(sides.count("a") - sides.count("b")) >= 2:
        return min("ab", key=sides.count)
    return None


class Reference:
    def __init__(self, field):
        self.field, self.teams, self.rules = field, field.entrants, field.rules
        self.size = len(self.teams)
        self.everyone = tuple(range(self.size + self.size % 2))
        self.scores = sorted({team.points for team in self.teams}, reverse=True)
        self.groups = [
            [i for i, team in enumerate(self.teams) if team.points == score] for score in self.scores
        ]

    def fight(self, i, j):
        """Byes held, repeats, places above the last, clashes, each group's squared gap, kept apart."""
        one, gaps = self.teams[i], [0] * len(self.scores)
        if j == self.size:
            return [one.byes, 0, self.size - 1 - i, 0, *gaps, 0]
        other = self.teams[j]
        gaps[self.scores.index(one.points)] = (one.points - other.points) ** 2
        repeats = one.opponents.count(other.id) if self.rules.avoid_repeats else 0
        clash = self.rules.sides and must_take(one.sides) == must_take(other.sides) is not None
        club_mates = self.rules.clubs_apart and one.club == other.club != ""
        named = any(one.id in group and other.id in group for group in self.field.apart)
        return [0, repeats, 0, int(clash), *gaps, int(club_mates or named)]

    def totals(self, fights):
        return [sum(column) for column in zip(*(self.fight(*fight) for fight in fights), strict=True)]

    def measures(self, fights):
        """In order of precedence, without the look-ahead."""
        totals = self.totals(fights)
        if self.field.round == self.field.planned_rounds:
            totals[3], totals[4] = totals[4], totals[3]
        return totals

    def closeness(self, fights):
        """Smaller is closer to the plain pattern."""
        opponent = dict(fights) | {j: i for i, j in fights}
        choices = []
        for group in self.groups:
            floaters = [i for i in group if group[-1] < opponent[i] < self.size]
            choices.append([i not in floaters for i in reversed(group)])
            choices.append([opponent[i] for i in floaters])
            rest = [i for i in group if opponent[i] in group]
            choices.append([self._off_pattern(rest, i, opponent[i]) for i in rest if i < opponent[i]])
        return choices

    def _off_pattern(self, rest, i, j):
        half = len(rest) // 2
        plain = (rest[::2], rest[1::2]) if self.rules.pairing == "neighbours" else (rest[:half], rest[half:])
        wanted = next(b if a == i else a for a, b in zip(*plain, strict=True) if i in (a, b))
        return abs(rest.index(j) - rest.index(wanted)), -j

    def by_trying_all(self):
        """The pairing, for up to 10 teams."""
        candidates = list(_pairings(self.everyone))
        if self.rules.avoid_repeats:
            candidates = self._keeping_schedule(candidates) or candidates
        return min(candidates, key=lambda fights: (self.measures(fights), self.closeness(fights)))

    def _keeping_schedule(self, candidates):
        clean = [frozenset(fights) for fights in candidates if self.totals(fights)[:2] == [0, 0]]

        @cache
        def can_play(count, rounds):
            return count == 0 or any(
                can_play(count - 1, tuple(later for later in rounds[index + 1 :] if not later & first))
                for index, first in enumerate(rounds[: len(rounds) - count + 1])
            )

        later = self.field.planned_rounds - self.field.round
        if later >= len(self.everyone) - 1:
            return []
        return [sorted(now) for now in clean if can_play(later, tuple(r for r in clean if not r & now))]

    def by_matching(self):
        """The pairing without the look-ahead: first the floats, and then the rest of each group."""
        group_of = {i: group for group in self.groups for i in group}

        def float_choices(i, j):
            floats = j < self.size and j not in group_of[i]
            choices = [0] * 2 * self.size
            choices[group_of[i][0] + group_of[i][-1] + (group_of[i][0] - i)] = -floats
            choices[group_of[i][-1] + 1 + i] = j * floats
            return choices

        fights = [(i, j) for i, j in self._cheapest(self.everyone, float_choices) if j not in group_of[i]]
        gone = {i for fight in fights for i in fight}
        for group in self.groups:
            fights += self._pair_rest([i for i in group if i not in gone])
        return sorted(fights)

    def _pair_rest(self, rest):
        def choices(i, j):
            off, lower = self._off_pattern(rest, i, j)
            return [off * self.size + lower if each == i else 0 for each in rest]

        return self._cheapest(rest, choices)

    def _cheapest(self, teams, choices):
        def weight(i, j):
            total = 0
            for measure in self.measures([(i, j)]):
                total = (total << 40) + int(measure * 10_000)
            for choice in choices(i, j):
                total = (total << 20) + choice
            return total

        graph = networkx.Graph()
        graph.add_weighted_edges_from((i, j, weight(i, j)) for i, j in combinations(teams, 2))
        return [tuple(sorted(fight)) for fight in networkx.min_weight_matching(graph)]


def _pairings(teams):
    if not teams:
        yield []
    for other in teams[1:]:
        for rest in _pairings([team for team in teams[1:] if team != other]):
            yield [(teams[0], other), *rest]
