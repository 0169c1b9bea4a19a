"""Who must take which side, and who gets side `a` once the fights are known.

The sides that a team has taken give it a claim in three parts, and the claims of two opponents are compared
part by part. Where they are equal, both are due the same side. Going down the tables, it then goes to the
lower and the higher team in turn. Two teams that have not yet fought stand with the higher one on `a`.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from tournaments.engine.pairing.field import Entrant


class Claim(NamedTuple):
    """A team's claim to side `a`. The greater claim wins; a negative part speaks for `b`."""

    must: int  # 1 if it must take `a`, -1 if it must take `b`
    owed: int  # times `b` minus times `a`
    turn: int  # 1 after `b`, -1 after `a`, 0 before the first fight

    @property
    def is_due_a(self) -> bool:
        return (self.must or self.owed or self.turn) > 0


@lru_cache(maxsize=4096)
def claim_after(sides: str) -> Claim:
    owed = sides.count("b") - sides.count("a")
    turn = {"": 0, "a": -1, "b": 1}[sides[-1:]]
    if sides.endswith(("aa", "bb")):
        must = turn
    elif owed >= 2:
        must = 1
    elif owed <= -2:
        must = -1
    else:
        must = 0
    return Claim(must, owed, turn)


def with_sides(entrants: Sequence[Entrant], fights: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Turn (higher, lower) ranks, given in table order, into (a, b) ids."""
    favours_higher = cycle((False, True))
    pairs = []
    for higher_rank, lower_rank in fights:
        higher, lower = entrants[higher_rank], entrants[lower_rank]
        claim, rival = claim_after(higher.sides), claim_after(lower.sides)
        if claim != rival:
            higher_is_a = claim > rival
        elif not higher.sides:
            higher_is_a = True
        else:
            higher_is_a = next(favours_higher) == claim.is_due_a
        pairs.append((higher.id, lower.id) if higher_is_a else (lower.id, higher.id))
    return pairs
