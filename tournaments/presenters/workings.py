"""Each tie-break of a row, opened to lines that add up to its value."""

from typing import TypedDict

from django.utils.translation import gettext

from tournaments.engine.standings.levels import Row, Standings
from tournaments.engine.standings.records import RoundOutcome, TeamRecords
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.standings.tiebreaks.base import TieBreak, Value
from tournaments.engine.standings.tiebreaks.explanation import Line, explain
from tournaments.engine.text import number_text
from tournaments.presenters.outcomes import outcome_message
from tournaments.presenters.text import say


class Term(TypedDict):
    round: str  # empty on a line that adjusts what is above it
    what: str
    theirs: str  # the opponent's points
    amount: str
    dropped: bool


class WorkingView(TypedDict):
    name: str
    description: str
    value: str
    terms: list[Term]
    divisor: int | None
    subtotal: str
    last_step: Term | None  # from the subtotal to the value


def workings(standings: Standings, row: Row, only: str = "") -> list[WorkingView]:
    """Of every tie-break, or of `only` the one with that key."""
    keys = standings.records.tournament.rules.tie_breaks
    return [_opened(standings.records, row, TIE_BREAKS[key]) for key in keys if only in ("", key)]


def _opened(records: TeamRecords, row: Row, rule: TieBreak) -> WorkingView:
    working = row.workings[rule.key]
    explanation = explain(rule, records, row.record, working)
    last_step = None
    if explanation.last_step:
        last_step = _adjustment(rule, rule.last_step, explanation.last_step)
    return {
        "name": gettext(rule.name),
        "description": gettext(rule.description),
        "value": rule.text(working.value),
        "terms": [_term(records, row.record.outcomes[line.round], rule, line) for line in explanation.lines],
        "divisor": working.divisor,
        "subtotal": rule.text(explanation.subtotal),
        "last_step": last_step,
    }


def _term(records: TeamRecords, outcome: RoundOutcome, rule: TieBreak, line: Line) -> Term:
    if line.reason:
        return _adjustment(rule, line.reason, line.amount or 0, dropped=line.dropped)
    return {
        "round": str(line.round + 1),
        "what": say(outcome_message(records.tournament, outcome)),
        "theirs": "" if outcome.opponent is None else number_text(records.points[outcome.opponent]),
        "amount": "" if line.amount is None else rule.text(line.amount),
        "dropped": line.dropped,
    }


def _adjustment(rule: TieBreak, reason: str, amount: Value, *, dropped: bool = False) -> Term:
    signed = f"+{rule.text(amount)}" if amount > 0 else f"−{rule.text(-amount)}"
    return {"round": "", "what": gettext(reason), "theirs": "", "amount": signed, "dropped": dropped}
