"""The standings as they are listed, and what a change would do to them."""

from collections.abc import Iterable
from decimal import Decimal
from typing import TypedDict

from django.utils.translation import gettext

from tournaments.engine.standings.levels import Row, Standings
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.text import number_text
from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.vocabulary import WORDS, club_beside_label
from tournaments.presenters.team_links import team_links

NO_RANK = "–"


class Column(TypedDict):
    key: str
    name: str
    short: str
    description: str


class TieBreakCell(TypedDict):
    url: str
    text: str
    decides: bool


class StandingsLine(TypedDict):
    id: str
    url: str
    name: str
    club: str
    absence: str
    ranked: bool
    rank: str
    played: str
    record: str
    points: str
    adjustment: str
    cells: list[TieBreakCell]
    ahead_by: str


class StandingsView(TypedDict):
    columns: list[Column]
    lines: list[StandingsLine]


class StandingsChange(TypedDict):
    name: str
    rank: str
    points: str


def signed(points: Decimal) -> str:
    sign = "+" if points > 0 else "−"
    return sign + number_text(abs(points))


def _with_true_minus(number: str) -> str:
    return number.replace("-", "−")


def rank_text(row: Row) -> str:
    return str(row.rank) if row.record.ranked else NO_RANK


def adjustment_text(row: Row) -> str:
    return signed(row.record.adjustment) if row.record.adjustment else ""


def absence_mark(row: Row) -> str:
    if not row.record.ranked:
        return gettext("did not take part")
    return gettext("withdrawn") if row.record.team.withdrawn else ""


def columns(state: TournamentState) -> list[Column]:
    return [_column(key) for key in state.rules.tie_breaks]


def _column(tie_break: str) -> Column:
    rule = TIE_BREAKS[tie_break]
    return {
        "key": rule.key,
        "name": gettext(rule.name),
        "short": rule.short,
        "description": gettext(rule.description),
    }


def deciders(state: TournamentState) -> dict[str | None, str]:
    """The name of each thing that can put a row above the next, by the row's `ahead_by`."""
    names = {
        None: "",
        "points": gettext("Points"),
        "playoff": gettext(WORDS[state.rules.words].playoff),
        "score_made": gettext("Score made"),
        "cut": gettext("Top cut"),
    }
    for key in state.rules.tie_breaks:
        names[key] = gettext(TIE_BREAKS[key].name)
    return names


def standings_lines(
    state: TournamentState, rows: Iterable[Row], slug: str = "", after: int | None = None
) -> list[StandingsLine]:
    """Given the tournament's `slug`, the lines link to its public pages, as of the round `after`."""
    decider_names = deciders(state)
    team_pages = team_links(slug) if slug else None
    working_pages = team_links(slug, "public:working") if slug else None
    lines: list[StandingsLine] = []
    for row in rows:
        record = row.record
        team = record.team.id
        played, won, drawn, lost = record.tally
        working_url = working_pages.of(team) if working_pages else ""
        lines.append(
            {
                "id": str(team),
                "url": team_pages.of(team) if team_pages else "",
                "name": state.label[team],
                "club": club_beside_label(state, team),
                "absence": absence_mark(row),
                "ranked": record.ranked,
                "rank": rank_text(row),
                "played": str(played),
                "record": f"{won}–{drawn}–{lost}",
                "points": _with_true_minus(number_text(record.points)),
                "adjustment": adjustment_text(row),
                "cells": _tie_break_cells(row, working_url, after),
                "ahead_by": decider_names[row.ahead_by],
            }
        )
    return lines


def _tie_break_cells(row: Row, working_url: str, after: int | None) -> list[TieBreakCell]:
    as_of = f"&after={after}" if after else ""
    cells: list[TieBreakCell] = []
    for key, working in row.workings.items():
        cells.append(
            {
                "url": f"{working_url}?rule={key}{as_of}",
                "text": _with_true_minus(TIE_BREAKS[key].text(working.value)),
                "decides": key == row.ahead_by,
            }
        )
    return cells


def standings_view(
    state: TournamentState, rows: Iterable[Row], slug: str = "", after: int | None = None
) -> StandingsView:
    return {"columns": columns(state), "lines": standings_lines(state, rows, slug, after)}


def standings_changes(before: Standings, after: TournamentState) -> list[StandingsChange]:
    """The rows whose rank or points a change would alter."""
    earlier = {row.record.team.id: row for row in before.rows}
    changes: list[StandingsChange] = []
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


def _from_to(before: str, after: str) -> str:
    return after if before == after else f"{before} → {after}"
