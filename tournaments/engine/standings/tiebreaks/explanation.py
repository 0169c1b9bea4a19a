"""A tie-break value opened to lines that add up to it. Whatever a rule adjusts is a line of its own."""

from fractions import Fraction
from typing import NamedTuple

from tournaments.engine.standings.records import TeamRecord, TeamRecords
from tournaments.engine.standings.tiebreaks.base import TieBreak, Value, Working


class Line(NamedTuple):
    round: int  # from 0
    amount: Value | None  # None where the round is listed, but adds nothing by itself
    dropped: bool
    reason: str = ""  # set on a line that adjusts the one above it


class Explanation(NamedTuple):
    lines: list[Line]
    subtotal: Fraction  # of the lines that are not dropped, after any division
    last_step: Fraction  # from the subtotal to the value; the rule's `last_step` names it


def explain(rule: TieBreak, records: TeamRecords, record: TeamRecord, working: Working) -> Explanation:
    lines = []
    for index, term in enumerate(working.terms):
        if term is None:
            continue
        dropped = index in working.dropped
        plain, reason = term, ""
        if rule.before_adjustment:
            plain, reason = rule.before_adjustment(records, record.outcomes[index])
        lines.append(Line(index, plain if rule.is_a_sum else None, dropped))
        if plain != term:
            adjustment = Fraction(term) - Fraction(plain)
            lines.append(Line(index, adjustment, dropped, reason))

    counted = [Fraction(line.amount or 0) for line in lines if not line.dropped]
    subtotal = sum(counted, Fraction(0)) / (working.divisor or 1)
    return Explanation(lines, subtotal, Fraction(working.value) - subtotal)
