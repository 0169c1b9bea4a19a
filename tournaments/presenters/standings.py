"""The table, and how each of its figures came about."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext

from tournaments.engine.rules import Side
from tournaments.engine.standings.levels import Row, Standings
from tournaments.engine.standings.records import RoundOutcome, outcome_for
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Fight, TournamentState
from tournaments.engine.wording.labels import BYE_NAMES
from tournaments.engine.wording.messages import Message, gettext_noop
from tournaments.engine.wording.vocabulary import WORDS, club_beside_label

Context = dict[str, Any]

NO_RANK = "–"


def signed(points: Decimal) -> str:
    return f"{'+' if points > 0 else '−'}{number_text(abs(points))}"


def _with_true_minus(number: str) -> str:
    return number.replace("-", "−")


def rank_text(row: Row) -> str:
    return str(row.rank) if row.record.ranked else NO_RANK


def absence_mark(row: Row) -> str:
    if not row.record.ranked:
        return gettext("did not take part")
    return gettext("withdrawn") if row.record.team.withdrawn else ""


def columns(state: TournamentState) -> list[Context]:
    rules = [TIE_BREAKS[key] for key in state.rules.tie_breaks]
    return [
        {
            "key": rule.key,
            "name": gettext(rule.name),
            "short": rule.short,
            "description": gettext(rule.description),
        }
        for rule in rules
    ]


def deciders(state: TournamentState) -> dict[str | None, str]:
    """The name of each thing that can put a row above the next."""
    return {
        None: "",
        "points": gettext("Points"),
        "playoff": gettext(WORDS[state.rules.words].playoff),
        "score_made": gettext("Score made"),
        "cut": gettext("Top cut"),
        **{key: gettext(TIE_BREAKS[key].name) for key in state.rules.tie_breaks},
    }


def standings_lines(
    state: TournamentState, rows: Iterable[Row], home: str = "", after: int | None = None
) -> list[Context]:
    """`home` is the tournament's public address, for the links."""
    names, earlier = deciders(state), f"&after={after}" if after else ""
    lines = []
    for row in rows:
        record, team = row.record, row.record.team
        played, won, drawn, lost = record.tally
        url = f"{home}teams/{team.id}/"
        cells = [
            {
                "url": f"{url}why/?rule={key}{earlier}",
                "text": _with_true_minus(TIE_BREAKS[key].text(working.value)),
                "decides": key == row.ahead_by,
            }
            for key, working in row.workings.items()
        ]
        lines.append(
            {
                "id": str(team.id),
                "url": url,
                "name": state.label[team.id],
                "club": club_beside_label(state, team.id),
                "absence": absence_mark(row),
                "ranked": record.ranked,
                "rank": rank_text(row),
                "played": str(played),
                "record": f"{won}–{drawn}–{lost}",
                "points": _with_true_minus(number_text(record.points)),
                "adjustment": signed(record.adjustment) if record.adjustment else "",
                "cells": cells,
                "ahead_by": names[row.ahead_by],
            }
        )
    return lines


def standings_view(
    state: TournamentState, rows: Iterable[Row], home: str = "", after: int | None = None
) -> Context:
    return {"columns": columns(state), "lines": standings_lines(state, rows, home, after)}


_PLAYED = {
    "win": gettext_noop("Beat %(name)s"),
    "draw": gettext_noop("Drew with %(name)s"),
    "loss": gettext_noop("Lost to %(name)s"),
    "pending": gettext_noop("Playing %(name)s"),
}
_FORFEITED = {
    "win": gettext_noop("Won by forfeit against %(name)s"),
    "loss": gettext_noop("Lost by forfeit against %(name)s"),
}


def fight_message(state: TournamentState, fight: Fight, side: Side) -> Message:
    """How a fight went for one side, without the score."""
    templates = _FORFEITED if fight.forfeit else _PLAYED
    opponent = fight.b if side == "a" else fight.a
    return Message(templates[outcome_for(fight, side)], name=state.label[opponent])


def entry_message(state: TournamentState, outcome: RoundOutcome) -> Message:
    """What a round brought, from the team's own side."""
    if outcome.fight and outcome.side:
        return fight_message(state, outcome.fight, outcome.side)
    return Message(BYE_NAMES["zero" if outcome.kind == "missed" else outcome.kind])  # type: ignore[index]


def placing(standings: Standings, row: Row) -> list[str]:
    """Why the row is below the one before it, and above the next."""
    if not row.record.ranked:
        return []
    state = standings.records.tournament
    index, names = standings.rows.index(row), deciders(state)
    neighbours = [each for each in standings.rows[max(0, index - 1) : index + 2] if each.record.ranked]
    sentences = []
    for upper, lower in pairwise(neighbours):
        rule = upper.ahead_by
        facts = {
            "upper": state.label[upper.record.team.id],
            "lower": state.label[lower.record.team.id],
            "rule": names[rule],
        }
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


def _from_to(before: str, after: str) -> str:
    return after if before == after else f"{before} → {after}"


def standings_changes(before: Standings, after: TournamentState) -> list[Context]:
    """The rows whose rank or points a change would alter."""
    earlier = {row.record.team.id: row for row in before.rows}
    changes = []
    for row in rank_teams(after).rows:
        was = earlier.get(row.record.team.id, row)
        if rank_text(was) == rank_text(row) and was.record.points == row.record.points:
            continue
        changes.append(
            {
                "name": after.label[row.record.team.id],
                "rank": _from_to(rank_text(was), rank_text(row)),
                "points": _from_to(number_text(was.record.points), number_text(row.record.points)),
            }
        )
    return changes


_MARKS = {"win": "+", "draw": "=", "loss": "−", "pending": "·"}


def crosstable_lines(standings: Standings, rows: Iterable[Row]) -> list[Context]:
    """Opponents are given by their line in the table, since ranks can be shared."""
    line_of = {row.record.team.id: str(index) for index, row in enumerate(standings.rows, 1)}
    sides = (
        {"a": gettext("w"), "b": gettext("b")} if standings.records.tournament.rules.words == "chess" else {}
    )
    bye, forfeit = gettext("Bye"), gettext("f")

    def cell(outcome: RoundOutcome) -> str:
        fight = outcome.fight
        if fight is None:
            return bye if outcome.kind == "pairing" else f"({number_text(outcome.points)})"
        opponent = line_of[fight.b if outcome.side == "a" else fight.a]
        return f"{_MARKS[outcome.kind]}{opponent}{forfeit if fight.forfeit else sides.get(outcome.side or '', '')}"

    return [
        {
            "id": str(row.record.team.id),
            "line": line_of[row.record.team.id] if row.record.ranked else NO_RANK,
            "name": standings.records.tournament.label[row.record.team.id],
            "absence": absence_mark(row),
            "cells": list(map(cell, row.record.outcomes)),
            "adjustment": signed(row.record.adjustment) if row.record.adjustment else "",
            "points": number_text(row.record.points),
        }
        for row in rows
    ]
