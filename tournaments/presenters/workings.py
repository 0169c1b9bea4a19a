"""Each tie-break of a row, opened to lines that add up to its value."""

from django.utils.translation import gettext

from tournaments.engine.standings.levels import Row, Standings
from tournaments.engine.standings.records import RoundOutcome, TeamRecords
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.standings.tiebreaks.base import TieBreak, Value
from tournaments.engine.standings.tiebreaks.explanation import Line, explain
from tournaments.engine.text import number_text
from tournaments.presenters.standings import Context, columns, entry_message
from tournaments.presenters.text import say


def workings(standings: Standings, row: Row, only: str = "") -> list[Context]:
    wanted = [column for column in columns(standings.records.tournament) if only in ("", column["key"])]
    return [column | _opened(standings.records, row, TIE_BREAKS[column["key"]]) for column in wanted]


def _opened(records: TeamRecords, row: Row, rule: TieBreak) -> Context:
    working = row.workings[rule.key]
    lines, subtotal, last_step = explain(rule, records, row.record, working)
    opened: Context = {
        "value": rule.text(working.value),
        "terms": [_term(records, row.record.outcomes[line.round], rule, line) for line in lines],
        "divisor": working.divisor,
        "subtotal": rule.text(subtotal),
    }
    if last_step:
        opened["last_step"] = {"what": gettext(rule.last_step), "term": _signed(rule, last_step)}
    return opened


def _term(records: TeamRecords, outcome: RoundOutcome, rule: TieBreak, line: Line) -> Context:
    if line.reason:
        return {
            "what": gettext(line.reason),
            "term": _signed(rule, line.amount or 0),
            "dropped": line.dropped,
        }
    return {
        "round": str(line.round + 1),
        "what": say(entry_message(records.tournament, outcome)),
        "theirs": "" if outcome.opponent is None else number_text(records.points[outcome.opponent]),
        "term": "" if line.amount is None else rule.text(line.amount),
        "dropped": line.dropped,
    }


def _signed(rule: TieBreak, amount: Value) -> str:
    return f"+{rule.text(amount)}" if amount > 0 else f"−{rule.text(-amount)}"
