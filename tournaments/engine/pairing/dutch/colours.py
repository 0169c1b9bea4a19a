"""Colours. Side "a" is White, and a history lists those of the games played, oldest first: "abba".

A history gives a preference for one colour, of some strength. Two players who want different colours both
get them. Otherwise the stronger preference wins, then the histories are read backwards to the latest game in
which they differ, and last the higher ranked player has it.
"""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from tournaments.engine.rules import Side

REVERSE: dict[str, Side] = {"a": "b", "b": "a"}


class Strength(IntEnum):
    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3


class Preference(NamedTuple):
    colour: Side | None
    strength: Strength


def difference(history: str) -> int:
    """1.6: Whites minus Blacks."""
    return 2 * history.count("a") - len(history)


@lru_cache(maxsize=4096)
def preference(history: str) -> Preference:
    """1.7. Where the difference and the last two games point opposite ways, the difference decides."""
    if not history:
        return Preference(None, Strength.NONE)
    surplus = difference(history)
    rarer: Side = "a" if surplus < 0 else "b"
    if abs(surplus) > 1:
        return Preference(rarer, Strength.ABSOLUTE)
    if history.endswith(("aa", "bb")):
        return Preference(REVERSE[history[-1]], Strength.ABSOLUTE)
    if surplus:
        return Preference(rarer, Strength.STRONG)
    return Preference(REVERSE[history[-1]], Strength.MILD)


def colour_of_higher(higher: str, lower: str) -> Side | None:
    """5.2, from the histories of the higher and the lower ranked player. None if neither has played."""
    mine, theirs = preference(higher), preference(lower)
    if theirs.colour is None:
        return mine.colour
    if mine.colour != theirs.colour:  # 5.2.1
        return REVERSE[theirs.colour]
    if _claim(higher) != _claim(lower):  # 5.2.2
        return mine.colour if _claim(higher) > _claim(lower) else REVERSE[theirs.colour]
    for had, other_had in zip(reversed(higher), reversed(lower), strict=False):  # 5.2.3
        if had != other_had:
            return REVERSE[had]
    return mine.colour  # 5.2.4


def colour_by_number(number: int, initial: Side) -> Side:
    """5.2.5, from the pairing number of the higher ranked player."""
    return initial if number % 2 else REVERSE[initial]


def _claim(history: str) -> tuple[Strength, int]:
    strength = preference(history).strength
    if strength == Strength.ABSOLUTE:
        return strength, abs(difference(history))
    return strength, 0
