"""Sets of small numbers, as the bits of an integer."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

Bits = int
Graph = dict[int, Bits]  # symmetric; neighbours that are not among its keys are ignored


def union(sets: Iterable[Bits]) -> Bits:
    return reduce(or_, sets, 0)


def set_of(numbers: Iterable[int]) -> Bits:
    return union([1 << number for number in numbers])


def below(number: int) -> Bits:
    """All the smaller numbers."""
    return (1 << number) - 1


def first(bits: Bits) -> int:
    """The smallest member."""
    return (bits & -bits).bit_length() - 1


def members(bits: Bits) -> list[int]:
    """In ascending order."""
    found = []
    while bits:
        highest = bits.bit_length() - 1
        found.append(highest)
        bits ^= 1 << highest
    found.reverse()
    return found
