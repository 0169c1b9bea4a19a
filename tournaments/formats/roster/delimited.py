"""Text to a grid: CSV with any separator, a paste from a spreadsheet, or one name to a line.

Text that has a separator is split at it. If that gives a single row of three or more plain names, as in
"Ana; Ben; Cy", the row is turned upright. Text without a separator is one cell to a line. If most of those
lines start with a number or a bullet, these get a column of their own, which the layout then ignores.
"""

import re
from collections.abc import Sequence

from tournaments.formats.formulas import unguarded
from tournaments.formats.roster.cells import rating_in
from tournaments.formats.roster.grid import Grid, Row, grid_of
from tournaments.formats.roster.headings import role_of
from tournaments.formats.roster.separators import QUOTED, Cells, find_separator, split_lines

_EXCEL_HINT = re.compile(r'"?sep=(?P<separator>[^\w"])"?[,;\t]*', re.IGNORECASE)
_LIST_MARK = re.compile(
    r"""
    (?: \#? (?P<number>\d{1,5})
        (?: [.):．）] (?!\d) \s* (?:[-–]\s)?    # "1. Ana" and "1) - Ana", but not "1.5"
          | \s+ [-–] \s                         # "1 - Ana"
          | \s                                  # "1 Ana"
        )
      | [-–*] \s
      | [•·・▪◦]
    )
    \s* (?=\S)
    """,
    re.VERBOSE,
)


def grid_from_lines(lines: list[str]) -> Grid:
    hint = _EXCEL_HINT.fullmatch(lines[0])
    if hint:
        without_hint = ["", *lines[1:]]  # The other lines keep their numbers.
        return grid_of(split_lines(without_hint, hint["separator"]))
    separator = find_separator(lines)
    if not separator:
        return _with_list_marks_apart(grid_of(_whole(lines)))
    grid = grid_of(split_lines(lines, separator))
    if _is_list_on_one_line(grid):
        return _upright(grid.rows[0])
    lone_cells = [row.line for row in grid.rows if len(row.cells) == 1]
    plain_lines = frozenset(number for number in lone_cells if separator not in lines[number - 1])
    return grid._replace(plain_lines=plain_lines)


def _is_list_on_one_line(grid: Grid) -> bool:
    if len(grid.rows) != 1 or grid.width <= 2:
        return False
    first_cells = grid.rows[0].cells[:3]
    return not any(rating_in(cell) or role_of(cell) for cell in first_cells)


def _upright(row: Row) -> Grid:
    """Each name is numbered by its place, as if it had a line of its own."""
    return grid_of((place, [cell]) for place, cell in enumerate(row.cells, row.line))


def _whole(lines: Sequence[str]) -> Cells:
    for number, line in enumerate(lines, 1):
        text = line.strip().rstrip(",;")
        if not text:
            continue
        quoted = QUOTED.fullmatch(text)
        if quoted:
            text = quoted["text"].replace('""', '"')
        yield number, [unguarded(text)]


def _with_list_marks_apart(grid: Grid) -> Grid:
    """Numbers and bullets get a column of their own, but only in a list of them: "1. FC Köln" is a name."""
    marks = [_LIST_MARK.match(row.cell(0)) for row in grid.rows]
    found = [mark for mark in marks if mark]
    if 2 * len(found) <= len(marks):
        return grid
    numbers = [int(mark["number"]) for mark in found if mark["number"]]
    if numbers and not _could_number_a_list(numbers):
        return grid
    return grid_of(map(_mark_and_text, grid.rows, marks))


def _could_number_a_list(numbers: list[int]) -> bool:
    """They start low, as ratings do not, and most of them differ."""
    return min(numbers) < 100 and 2 * len(set(numbers)) > len(numbers)


def _mark_and_text(row: Row, mark: re.Match[str] | None) -> tuple[int, list[str]]:
    text = row.cell(0)
    if mark is None:
        return row.line, ["", text]
    return row.line, [mark["number"] or "•", text[mark.end() :]]
