"""Rows of text cells, whatever they came from."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tournaments.engine.limits import MAX_TEAMS
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.reading import on_line

MAX_ROWS = 10 * MAX_TEAMS  # A team may take a row for each member.
MAX_COLUMNS = 200
_RULED_LINE = re.compile(r"[-=_:+ ]{3,}|```\w*")


class Row(NamedTuple):
    line: int  # in the source, from 1
    cells: tuple[str, ...]  # trimmed, and without the empty ones at the end

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def with_cells(self, changed: Mapping[int, str]) -> "Row":
        width = max(len(self.cells), max(changed, default=0) + 1)
        cells = [changed.get(column, self.cell(column)).strip() for column in range(width)]
        return Row(self.line, tuple(cells))


class Grid(NamedTuple):
    rows: tuple[Row, ...]  # none is empty
    width: int
    plain_lines: frozenset[int] = frozenset()  # the lines of a table of text that hold no separator


def grid_of(lines: Iterable[tuple[int, Sequence[str]]]) -> Grid:
    rows: list[Row] = []
    for line, written in lines:
        content = "".join(written).strip()
        if not content or _RULED_LINE.fullmatch(content):
            continue
        cells = [cell.strip() for cell in written]
        while not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            cause = Refusal(gettext_noop("A list has at most %(limit)s columns."), limit=MAX_COLUMNS)
            raise on_line(line, cause)
        if len(rows) == MAX_ROWS:
            raise on_line(line, Refusal(gettext_noop("A list has at most %(limit)s rows."), limit=MAX_ROWS))
        rows.append(Row(line, tuple(cells)))
    width = max((len(row.cells) for row in rows), default=0)
    return Grid(tuple(rows), width)
