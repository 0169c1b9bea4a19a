"""The tie-breaks of the general rules."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate

from tournaments.engine.rules import ZERO
from tournaments.engine.standings.records import TeamRecord, TeamRecords
from tournaments.engine.standings.tiebreaks.base import TieBreak, Working, per_team, total
from tournaments.engine.wording.messages import gettext_noop

_SHARE_OF_OPPONENT = {"win": Decimal(1), "draw": Decimal("0.5"), "loss": ZERO}


def _opponents_points(records: TeamRecords, record: TeamRecord) -> list[Decimal]:
    """A round without a fight is a term of 0, so that everyone has as many terms to cut from."""
    points = records.points
    return [ZERO if outcome.opponent is None else points[outcome.opponent] for outcome in record.outcomes]


def _lowest_first(record: TeamRecord, terms: list[Decimal]) -> list[int]:
    """Indexes of the terms. A fight still going on is not yet a term."""
    settled = [index for index, outcome in enumerate(record.outcomes) if outcome.kind != "pending"]
    return sorted(settled, key=terms.__getitem__)


def buchholz(records: TeamRecords, record: TeamRecord) -> Working:
    return total(_opponents_points(records, record))


def median_buchholz(records: TeamRecords, record: TeamRecord) -> Working:
    terms = _opponents_points(records, record)
    order = _lowest_first(record, terms)
    return total(terms, (order[0], order[-1]) if len(order) > 2 else ())


def buchholz_cut1(records: TeamRecords, record: TeamRecord) -> Working:
    terms = _opponents_points(records, record)
    order = _lowest_first(record, terms)
    return total(terms, order[:1] if len(order) > 1 else ())


def sonneborn_berger(records: TeamRecords, record: TeamRecord) -> Working:
    points = records.points
    return total(
        [
            None if outcome.opponent is None else points[outcome.opponent] * _SHARE_OF_OPPONENT[outcome.kind]
            for outcome in record.outcomes
        ]
    )


def direct_encounter(records: TeamRecords, level: Sequence[TeamRecord]) -> list[Working]:
    rivals = {record.team.id for record in level}
    return [
        total([outcome.points if outcome.opponent in rivals else None for outcome in record.outcomes])
        for record in level
    ]


def point_differential(records: TeamRecords, record: TeamRecord) -> Working:
    return total([made - conceded for made, conceded in [outcome.score for outcome in record.outcomes]])


def wins(records: TeamRecords, record: TeamRecord) -> Working:
    return total([int(outcome.kind in ("win", "pairing")) for outcome in record.outcomes])


def progressive(records: TeamRecords, record: TeamRecord) -> Working:
    return total(list(accumulate(outcome.points for outcome in record.outcomes)))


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
