"""The tie-breaks of the general rules.

Each takes one term from every round, may drop the lowest or the highest, and adds up the rest. Unlike FIDE's,
they use the opponents' points as they stand, count a forfeit as a fight, and invent no opponent for a bye.
"""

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
    if len(order) < 3:
        return total(terms)
    return total(terms, dropped=(order[0], order[-1]))


def buchholz_cut1(records: TeamRecords, record: TeamRecord) -> Working:
    terms = _opponents_points(records, record)
    order = _lowest_first(record, terms)
    if len(order) < 2:
        return total(terms)
    return total(terms, dropped=order[:1])


def sonneborn_berger(records: TeamRecords, record: TeamRecord) -> Working:
    terms: list[Decimal | None] = []
    for outcome in record.outcomes:
        if outcome.opponent is None:
            terms.append(None)
        else:
            terms.append(records.points[outcome.opponent] * _SHARE_OF_OPPONENT[outcome.kind])
    return total(terms)


def direct_encounter(records: TeamRecords, level: Sequence[TeamRecord]) -> list[Working]:
    rivals = {record.team.id for record in level}
    workings = []
    for record in level:
        terms = [outcome.points if outcome.opponent in rivals else None for outcome in record.outcomes]
        workings.append(total(terms))
    return workings


def point_differential(records: TeamRecords, record: TeamRecord) -> Working:
    scores = [outcome.score for outcome in record.outcomes]
    return total([made - conceded for made, conceded in scores])


def wins(records: TeamRecords, record: TeamRecord) -> Working:
    return total([int(outcome.kind in ("win", "pairing")) for outcome in record.outcomes])


def progressive(records: TeamRecords, record: TeamRecord) -> Working:
    running_totals = list(accumulate(outcome.points for outcome in record.outcomes))
    return total(running_totals)


TIE_BREAKS = (
    TieBreak(
        key="buchholz",
        name=gettext_noop("Buchholz"),
        short="BH",
        description=gettext_noop("The sum of the opponents’ points."),
        measure=per_team(buchholz),
    ),
    TieBreak(
        key="median_buchholz",
        name=gettext_noop("Median Buchholz"),
        short="MBH",
        description=gettext_noop(
            "Buchholz without its highest and lowest term, once there are three. "
            "A round without an opponent is a term of 0."
        ),
        measure=per_team(median_buchholz),
    ),
    TieBreak(
        key="sonneborn_berger",
        name=gettext_noop("Sonneborn-Berger"),
        short="SB",
        description=gettext_noop(
            "The points of each opponent beaten, plus half the points of each opponent drawn."
        ),
        measure=per_team(sonneborn_berger),
    ),
    TieBreak(
        key="direct_encounter",
        name=gettext_noop("Direct Encounter"),
        short="DE",
        description=gettext_noop("Points won against those who are still level when this rule is reached."),
        measure=direct_encounter,
    ),
    TieBreak(
        key="point_differential",
        name=gettext_noop("Point Differential"),
        short="PD",
        description=gettext_noop("Score made minus score conceded."),
        measure=per_team(point_differential),
    ),
    TieBreak(
        key="buchholz_cut1",
        name=gettext_noop("Buchholz cut 1"),
        short="BH-1",
        description=gettext_noop(
            "Buchholz without its lowest term, once there are two. "
            "A round without an opponent is a term of 0."
        ),
        measure=per_team(buchholz_cut1),
    ),
    TieBreak(
        key="wins",
        name=gettext_noop("Wins"),
        short="WIN",
        description=gettext_noop("The number of wins. The bye for an odd number counts as one."),
        measure=per_team(wins),
    ),
    TieBreak(
        key="progressive",
        name=gettext_noop("Progressive score"),
        short="PS",
        description=gettext_noop("The sum of the running total after each round."),
        measure=per_team(progressive),
    ),
)
