"""The table, and how each of its figures came about."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext

from tournaments.engine.event import Event
from tournaments.engine.labels import BYE_NAMES
from tournaments.engine.ledger import Entry
from tournaments.engine.standings import Row, Standings, standings
from tournaments.engine.text import number_text
from tournaments.engine.tiebreaks import TIE_BREAKS
from tournaments.engine.words import WORDS

Context = dict[str, Any]


def signed(points: Decimal) -> str:
    return f"{'+' if points > 0 else '−'}{number_text(abs(points))}"


def columns(event: Event) -> list[Context]:
    rules = [TIE_BREAKS[key] for key in event.rules.tie_breaks]
    return [
        {
            "key": rule.key,
            "name": gettext(rule.name),
            "short": rule.short,
            "description": gettext(rule.description),
        }
        for rule in rules
    ]


def deciders(event: Event) -> dict[str | None, str]:
    """The name of each thing that can put a row above the next."""
    return {
        None: "",
        "points": gettext("Points"),
        "playoff": gettext(WORDS[event.rules.words].playoff),
        "score_made": gettext("Score made"),
        "cut": gettext("Top cut"),
        **{key: gettext(TIE_BREAKS[key].name) for key in event.rules.tie_breaks},
    }


def standings_lines(
    event: Event, rows: Iterable[Row], home: str = "", after: int | None = None
) -> list[Context]:
    """`home` is the tournament's public address, for the links."""
    names, earlier = deciders(event), f"&after={after}" if after else ""
    lines = []
    for row in rows:
        record, team = row.record, row.record.team
        played, won, drawn, lost = record.tally
        url = f"{home}teams/{team.id}/"
        cells = [
            {
                "url": f"{url}why/?rule={key}{earlier}",
                "text": TIE_BREAKS[key].text(working.value),
                "decides": key == row.ahead_by,
            }
            for key, working in row.workings.items()
        ]
        lines.append(
            {
                "id": str(team.id),
                "url": url,
                "name": team.name,
                "club": team.club,
                "withdrawn": team.withdrawn,
                "rank": str(row.rank),
                "played": str(played),
                "record": f"{won}–{drawn}–{lost}",
                "points": number_text(record.points),
                "adjustment": signed(record.adjustment) if record.adjustment else "",
                "cells": cells,
                "ahead_by": names[row.ahead_by],
            }
        )
    return lines


def standings_table(event: Event, rows: Iterable[Row], home: str = "", after: int | None = None) -> Context:
    return {"columns": columns(event), "lines": standings_lines(event, rows, home, after)}


def entry_text(event: Event, entry: Entry) -> str:
    """What a round brought, from the team's own side."""
    if entry.fight is None:
        return gettext(BYE_NAMES["zero" if entry.outcome == "missed" else entry.outcome])  # type: ignore[index]
    name = event.team[entry.fight.b if entry.side == "a" else entry.fight.a].name
    if entry.fight.forfeit:
        won = entry.outcome == "win"
        template = (
            gettext("Won by forfeit against %(name)s") if won else gettext("Lost by forfeit against %(name)s")
        )
    elif entry.outcome == "pending":
        template = gettext("Playing %(name)s")
    elif entry.outcome == "draw":
        template = gettext("Drew with %(name)s")
    else:
        template = gettext("Beat %(name)s") if entry.outcome == "win" else gettext("Lost to %(name)s")
    return template % {"name": name}


def workings(table: Standings, row: Row, only: str = "") -> list[Context]:
    """Each tie-break of a row, opened to its terms."""
    event = table.ledger.event
    opened = []
    for column in columns(event):
        if only and column["key"] != only:
            continue
        rule, working = TIE_BREAKS[column["key"]], row.workings[column["key"]]
        terms = [
            {
                "round": str(index + 1),
                "what": entry_text(event, entry),
                "theirs": "" if entry.opponent is None else number_text(table.ledger.points[entry.opponent]),
                "term": rule.text(term),
                "dropped": index in working.dropped,
            }
            for index, (entry, term) in enumerate(zip(row.record.entries, working.terms, strict=False))
            if term is not None
        ]
        value = rule.text(working.value)
        opened.append({**column, "value": value, "terms": terms, "divisor": working.divisor})
    return opened


def placing(table: Standings, row: Row) -> list[str]:
    """Why the row is below the one before it, and above the next."""
    index, names = table.rows.index(row), deciders(table.ledger.event)
    sentences = []
    for upper, lower in zip(
        table.rows[max(0, index - 1) : index + 1], table.rows[max(1, index) : index + 2], strict=False
    ):
        rule = upper.ahead_by
        facts = {"upper": upper.record.team.name, "lower": lower.record.team.name, "rule": names[rule]}
        if rule is None:
            sentences.append(gettext("%(upper)s and %(lower)s are level, and share their place.") % facts)
        elif rule == "points" or rule in upper.workings:
            facts["more"], facts["less"] = (_figure(each, rule) for each in (upper, lower))
            sentences.append(
                gettext("%(upper)s is above %(lower)s on %(rule)s: %(more)s against %(less)s.") % facts
            )
        else:
            sentences.append(gettext("%(upper)s is above %(lower)s on %(rule)s.") % facts)
    return sentences


def _figure(row: Row, rule: str) -> str:
    if rule == "points":
        return number_text(row.record.points)
    return TIE_BREAKS[rule].text(row.workings[rule].value)


def _from_to(before: Decimal | int, after: Decimal | int) -> str:
    return number_text(after) if before == after else f"{number_text(before)} → {number_text(after)}"


def table_changes(before: Standings, after: Event) -> list[Context]:
    """The rows whose rank or points a change would alter."""
    earlier = {row.record.team.id: row for row in before.rows}
    return [
        {
            "name": row.record.team.name,
            "rank": _from_to(was.rank, row.rank),
            "points": _from_to(was.record.points, row.record.points),
        }
        for row in standings(after).rows
        if (was := earlier.get(row.record.team.id))
        and (was.rank, was.record.points) != (row.rank, row.record.points)
    ]


_MARKS = {"win": "+", "draw": "=", "loss": "−", "pending": "·"}


def crosstable_lines(table: Standings, rows: Iterable[Row]) -> list[Context]:
    """Opponents are given by their line in the table, since ranks can be shared."""
    line_of = {row.record.team.id: str(index) for index, row in enumerate(table.rows, 1)}
    sides = {"a": gettext("w"), "b": gettext("b")} if table.ledger.event.rules.words == "chess" else {}
    bye, forfeit = gettext("Bye"), gettext("f")

    def cell(entry: Entry) -> str:
        fight = entry.fight
        if fight is None:
            return bye if entry.outcome == "pairing" else f"({number_text(entry.points)})"
        opponent = line_of[fight.b if entry.side == "a" else fight.a]
        return f"{_MARKS[entry.outcome]}{opponent}{forfeit if fight.forfeit else sides.get(entry.side or '', '')}"

    return [
        {
            "id": str(row.record.team.id),
            "line": line_of[row.record.team.id],
            "name": row.record.team.name,
            "cells": list(map(cell, row.record.entries)),
            "points": number_text(row.record.points),
        }
        for row in rows
    ]
