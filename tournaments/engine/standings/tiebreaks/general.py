"""The tie-breaks of the general rules."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate

from tournaments.engine.rules import ZERO
from tournaments.engine.standings.records import Ledger, Record
from tournaments.engine.standings.tiebreaks.base import TieBreak, Working, per_team, total
from tournaments.engine.wording.messages import gettext_noop

_SHARE_OF_OPPONENT = {"win": Decimal(1), "draw": Decimal("0.5"), "loss": ZERO}


def _opponents_points(ledger: Ledger, record: Record) -> list[Decimal]:
    """A round without a fight is a term of 0, so that everyone has as many terms to cut from."""
    points = ledger.points
    return [ZERO if entry.opponent is None else points[entry.opponent] for entry in record.entries]


def _lowest_first(record: Record, terms: list[Decimal]) -> list[int]:
    """Indexes of the terms. A fight still going on is not yet a term."""
    settled = [index for index, entry in enumerate(record.entries) if entry.outcome != "pending"]
    return sorted(settled, key=terms.__getitem__)


def buchholz(ledger: Ledger, record: Record) -> Working:
    return total(_opponents_points(ledger, record))


def median_buchholz(ledger: Ledger, record: Record) -> Working:
    terms = _opponents_points(ledger, record)
    order = _lowest_first(record, terms)
    return total(terms, (order[0], order[-1]) if len(order) > 2 else ())


def buchholz_cut1(ledger: Ledger, record: Record) -> Working:
    terms = _opponents_points(ledger, record)
    order = _lowest_first(record, terms)
    return total(terms, order[:1] if len(order) > 1 else ())


def sonneborn_berger(ledger: Ledger, record: Record) -> Working:
    points = ledger.points
    return total(
        [
            None if entry.opponent is None else points[entry.opponent] * _SHARE_OF_OPPONENT[entry.outcome]
            for entry in record.entries
        ]
    )


def direct_encounter(ledger: Ledger, level: Sequence[Record]) -> list[Working]:
    rivals = {record.team.id for record in level}
    return [
        total([entry.points if entry.opponent in rivals else None for entry in record.entries])
        for record in level
    ]


def point_differential(ledger: Ledger, record: Record) -> Working:
    return total([made - conceded for made, conceded in [entry.score for entry in record.entries]])


def wins(ledger: Ledger, record: Record) -> Working:
    return total([int(entry.outcome in ("win", "pairing")) for entry in record.entries])


def progressive(ledger: Ledger, record: Record) -> Working:
    return total(list(accumulate(entry.points for entry in record.entries)))


TIE_BREAKS = (
    TieBreak(
        "buchholz",
        gettext_noop("Buchholz"),
        "BH",
        gettext_noop("The sum of the opponents’ points."),
        per_team(buchholz),
    ),
    TieBreak(
        "median_buchholz",
        gettext_noop("Median Buchholz"),
        "MBH",
        gettext_noop(
            "Buchholz without its highest and lowest term, once there are three. "
            "A round without an opponent is a term of 0."
        ),
        per_team(median_buchholz),
    ),
    TieBreak(
        "sonneborn_berger",
        gettext_noop("Sonneborn-Berger"),
        "SB",
        gettext_noop("The points of each opponent beaten, plus half the points of each opponent drawn."),
        per_team(sonneborn_berger),
    ),
    TieBreak(
        "direct_encounter",
        gettext_noop("Direct Encounter"),
        "DE",
        gettext_noop("Points won against those who are still level when this rule is reached."),
        direct_encounter,
    ),
    TieBreak(
        "point_differential",
        gettext_noop("Point Differential"),
        "PD",
        gettext_noop("Score made minus score conceded."),
        per_team(point_differential),
    ),
    TieBreak(
        "buchholz_cut1",
        gettext_noop("Buchholz cut 1"),
        "BH-1",
        gettext_noop(
            "Buchholz without its lowest term, once there are two. "
            "A round without an opponent is a term of 0."
        ),
        per_team(buchholz_cut1),
    ),
    TieBreak(
        "wins",
        gettext_noop("Wins"),
        "WIN",
        gettext_noop("The number of wins. The bye for an odd number counts as one."),
        per_team(wins),
    ),
    TieBreak(
        "progressive",
        gettext_noop("Progressive score"),
        "PS",
        gettext_noop("The sum of the running total after each round."),
        per_team(progressive),
    ),
)
