"""What the pairer is given, and what it answers."""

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
        entries = record.outcomes
        return cls(
            record.team.id,
            record.points,
            tuple([outcome.opponent for outcome in entries if outcome.opponent is not None]),
            record.count("pairing"),
            "".join([outcome.side or "" for outcome in entries if outcome.played]),
            record.team.club.casefold(),
        )


class Field(NamedTuple):
    entrants: Sequence[Entrant]  # two or more, in standings order
    rules: Rules
    round: int  # the one to pair
    planned_rounds: int
    apart: Sequence[tuple[int, ...]] = ()  # named groups; club-mates come from `rules.clubs_apart`


class Pairing(NamedTuple):
    pairs: Sequence[tuple[int, int]]  # (a, b), in table order
    bye: int | None
