"""The quality criteria, C6 to C21. Each is a list of charges on pairs, whose sum is to be least.

A charge names two sets of players, and is paid for each pair with one player in each. "As few downfloaters
as possible" is thus a charge on pairs between the bracket and those below it. The functions yield the criteria
in order of priority, and each is applied only to the candidates that the earlier ones have left.
"""

from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

from tournaments.engine.pairing.dutch.colours import (
    REVERSE,
    Strength,
    colour_of_higher,
    difference,
    preference,
)
from tournaments.engine.pairing.dutch.players import Field
from tournaments.engine.pairing.matching.bits import Bits
from tournaments.engine.pairing.matching.candidates import Charge

Criterion = list[Charge]


class Bracket(NamedTuple):
    moved_down: Bits
    residents: Bits
    next_group: Bits  # the residents of the next bracket

    @property
    def players(self) -> Bits:
        return self.moved_down | self.residents


def downfloat_criteria(field: Field, bracket: Bracket, below: Bits) -> Iterator[Criterion]:
    """C6 to C8. Whoever is paired with someone `below` the bracket leaves it."""
    yield [Charge(bracket.players, below)]  # C6
    yield from _by_score(field, bracket.moved_down, below)  # C7; the residents' share follows from C6
    if bracket.next_group & below:  # C8: C6 and C7 of the next bracket
        further = below ^ bracket.next_group
        yield [Charge(bracket.players | bracket.next_group, further)]
        yield from _by_score(field, bracket.players, further)


def bye_criterion(field: Field, takers: Bits) -> Criterion:
    """C9: the more games a player has missed, the dearer is the bye."""
    most = max(map(len, field.histories))
    bye = 1 << len(field.players)
    by_games = field.by(lambda player: len(player.colours))
    return [
        Charge(players & takers, bye, most - games) for games, players in by_games.items() if games < most
    ]


def colour_criteria(field: Field, players: Bits) -> Iterator[Criterion]:
    """C10 to C13. Of two who want the same colour, the one with the weaker preference is denied it."""
    if players & field.topscorers:
        yield _breaches(field, players, lambda history: abs(difference(history)) > 2)  # C10
        yield _breaches(field, players, lambda history: history.endswith(("aaa", "bbb")))  # C11
    for strength in (Strength.MILD, Strength.STRONG):  # C12, C13
        rivals = [players & field.wanting(colour, strength) for colour in REVERSE.values()]
        yield [Charge(alike, alike) for alike in rivals]


def float_criteria(field: Field, bracket: Bracket, below: Bits) -> Iterator[Criterion]:
    """C14 to C21."""
    moved_down, residents = bracket.moved_down, bracket.residents
    floats = [(field.floated("down", rounds_ago), field.floated("up", rounds_ago)) for rounds_ago in (1, 2)]
    for down, up in floats:
        yield [Charge(residents & down, below)]  # C14, C16
        yield [Charge(moved_down, residents & up)]  # C15, C17
    for down, up in floats:
        # C18, C20: a moved-down player's score difference is larger if he or she moves further down.
        yield from _by_score(field, moved_down & down, below)
        yield from _by_score(field, moved_down, residents & up)  # C19, C21


def _by_score(field: Field, players: Bits, partners: Bits) -> Iterator[Criterion]:
    """Lists of scores compare from the top, so each score is a criterion of its own."""
    for group in field.score_groups:
        if players & group:
            yield [Charge(players & group, partners)]


def _breaches(field: Field, players: Bits, breaks_limit: Callable[[str], bool]) -> Criterion:
    """Only a player denied an absolute preference breaks a limit, and only an equal one can deny it."""
    histories = {}
    for history, holders in field.histories.items():
        if players & holders and preference(history).strength == Strength.ABSOLUTE:
            histories[history] = players & holders
    charges = []
    for one, other in combinations_with_replacement(histories, 2):
        colour = preference(one).colour
        if colour and colour == preference(other).colour:
            given = colour_of_higher(one, other) or colour
            count = breaks_limit(one + given) + breaks_limit(other + REVERSE[given])
            if count:
                charges.append(Charge(histories[one], histories[other], count))
    return charges
