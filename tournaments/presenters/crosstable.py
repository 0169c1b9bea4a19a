"""The cross-table: a line for each team, and a cell for each of its rounds."""

from collections.abc import Iterable
from typing import TypedDict

from django.utils.translation import gettext

from tournaments.engine.rules import Side
from tournaments.engine.standings.levels import Row, Standings
from tournaments.engine.standings.records import RoundOutcome
from tournaments.engine.text import number_text
from tournaments.presenters.standings import NO_RANK, absence_mark, adjustment_text
from tournaments.presenters.team_links import team_links

_MARKS = {"win": "+", "draw": "=", "loss": "−", "pending": "·"}


class CrosstableLine(TypedDict):
    id: str
    url: str
    number: str
    name: str
    absence: str
    cells: list[str]
    adjustment: str
    points: str


class _Notation:
    """Writes an outcome as, say, "+12w". Its words are translated once, and not for every cell."""

    def __init__(self, standings: Standings) -> None:
        # Opponents are given by their line, since ranks can be shared.
        self.line_of = {row.record.team.id: str(line) for line, row in enumerate(standings.rows, 1)}
        self._bye = gettext("Bye")
        self._forfeit = gettext("f")
        self._colours: dict[Side | None, str] = {}
        if standings.records.tournament.rules.words == "chess":
            self._colours = {"a": gettext("w"), "b": gettext("b")}

    def cell(self, outcome: RoundOutcome) -> str:
        fight = outcome.fight
        if fight is None:
            return self._bye if outcome.kind == "pairing" else f"({number_text(outcome.points)})"
        opponent = fight.b if outcome.side == "a" else fight.a
        suffix = self._forfeit if fight.forfeit else self._colours.get(outcome.side, "")
        return f"{_MARKS[outcome.kind]}{self.line_of[opponent]}{suffix}"


def crosstable_lines(standings: Standings, rows: Iterable[Row], slug: str) -> list[CrosstableLine]:
    state = standings.records.tournament
    notation = _Notation(standings)
    team_pages = team_links(slug)
    lines: list[CrosstableLine] = []
    for row in rows:
        record = row.record
        team = record.team.id
        lines.append(
            {
                "id": str(team),
                "url": team_pages.of(team),
                "number": notation.line_of[team] if record.ranked else NO_RANK,
                "name": state.label[team],
                "absence": absence_mark(row),
                "cells": [notation.cell(outcome) for outcome in record.outcomes],
                "adjustment": adjustment_text(row),
                "points": number_text(record.points),
            }
        )
    return lines
