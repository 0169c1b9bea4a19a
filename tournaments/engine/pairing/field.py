"""What the general pairer is given, and what every pairer answers."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from tournaments.engine.rules import Rules
from tournaments.engine.standings.records import TeamRecord


class Entrant(NamedTuple):
    id: int
    points: Decimal
    opponents: tuple[int, ...] = ()  # one for each earlier meeting; they need not be in the field
    byes: int = 0  # of the kind "pairing"
    sides: str = ""  # those taken, oldest first, as in "abba"
    club: str = ""  # without letter case

    @classmethod
    def from_record(cls, record: TeamRecord) -> "Entrant":
        opponents = []
        sides = ""
        for outcome in record.outcomes:
            if outcome.opponent is not None:
                opponents.append(outcome.opponent)
            if outcome.side and outcome.played:
                sides += outcome.side
        byes = record.count("pairing")
        club = record.team.club.casefold()
        # By position, since keywords are slower and this runs for every team.
        return cls(record.team.id, record.points, tuple(opponents), byes, sides, club)


class Field(NamedTuple):
    entrants: Sequence[Entrant]  # two or more, in standings order
    rules: Rules
    round: int  # the one to pair
    planned_rounds: int
    apart: Sequence[tuple[int, ...]] = ()  # named groups; club-mates come from `rules.clubs_apart`


class Pairing(NamedTuple):
    pairs: Sequence[tuple[int, int]]  # (a, b), in table order
    bye: int | None
