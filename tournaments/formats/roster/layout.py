"""A guess at what the rows and columns of a grid mean.

The header comes first. It is the row of known headings, if there is one. Failing that it is the last title
line at the top, or a first row that does not fit the rows below, such as a word above a column of ratings.
Known headings then give the columns their roles; otherwise their content does.

Last, a list with no column of ratings is searched for ratings inside its names. Under a lone heading more than
four names in ten must hold one. Without a heading one is enough, and under several headings none is looked for.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tournaments.formats.roster.cells import has_trailing_rating, inner_rating, is_nothing
from tournaments.formats.roster.grid import Grid, Row
from tournaments.formats.roster.headings import SEARCHED_ROWS, find_header, likely_role_of
from tournaments.formats.roster.roles import (
    Column,
    counts_up,
    holds_ratings,
    roles_by_content,
    roles_by_headings,
)

_SAMPLED_ROWS = 500
_RATED_SHARE_UNDER_A_HEADING = 0.4
_DIGITS = "0123456789０１２３４５６７８９"


class Layout(NamedTuple):
    header: int | None  # an index into the grid's rows; that row and those above it are not entries
    roles: tuple[str, ...]  # a key of ROLES for each column
    rating_in_name: bool = False  # "Alice 1850"


def guess_layout(grid: Grid) -> Layout:
    header = find_header(grid.rows)
    if header is None:
        return _layout_by_content(grid)
    return _layout_by_headings(grid, header)


def _layout_by_headings(grid: Grid, header: int) -> Layout:
    header_row = grid.rows[header]
    body = grid.rows[header + 1 :]
    headed_roles = [likely_role_of(header_row.cell(column)) for column in range(grid.width)]
    roles = roles_by_headings(headed_roles, _columns(body, grid.width))
    headings = _filled_cells(header_row)
    if len(headings) > 1:
        # In a table with headings a rating would have a column of its own, so "Club 1900" is a name.
        return Layout(header, tuple(roles))
    is_title = headings[0].endswith(":")
    least_share = 0 if is_title else _RATED_SHARE_UNDER_A_HEADING
    return Layout(header, tuple(roles), rating_in_name=_share_with_ratings(body, roles) > least_share)


def _layout_by_content(grid: Grid) -> Layout:
    header = _last_title(grid.rows)
    if header is None and _has_unknown_header(grid):
        header = 0
    body = grid.rows if header is None else grid.rows[header + 1 :]
    roles = roles_by_content(_columns(body, grid.width))
    has_headings = header is not None and len(_filled_cells(grid.rows[header])) > 1
    rating_in_name = not has_headings and _share_with_ratings(body, roles) > 0
    return Layout(header, tuple(roles), rating_in_name)


def _filled_cells(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _columns(rows: Sequence[Row], width: int) -> list[Column]:
    sample = rows[:_SAMPLED_ROWS]
    columns = []
    for column in range(width):
        columns.append([row.cell(column) for row in sample])
    return columns


def _last_title(rows: Sequence[Row]) -> int | None:
    """Lines of one cell at the top that are a comment, end in a colon, or stand apart from a table."""
    last = None
    for index, (row, below) in enumerate(pairwise(rows[:SEARCHED_ROWS])):
        text, *others = _filled_cells(row)
        if others:
            break
        table = rows[index + 1 : _SAMPLED_ROWS]
        stands_apart = below.line > row.line + 1 and all(len(each.cells) > 1 for each in table)
        is_marked = text.startswith("# ") or text.endswith((":", "："))
        next_of_titles = 0 if last is None else last + 1
        if stands_apart or (is_marked and index == next_of_titles):
            last = index
    return last


def _has_unknown_header(grid: Grid) -> bool:
    """Headings in another language, or a title above a numbered list: they do not fit the rows below."""
    if len(grid.rows) < 2:
        return False
    first, *body = grid.rows[:_SAMPLED_ROWS]
    columns = _columns(body, grid.width)
    leftmost = columns[0]
    is_numbered = leftmost[0] == "1" and all(cell.isdecimal() for cell in leftmost)
    if is_numbered and not first.cell(0).isdecimal():
        return True
    for cell, column in zip(first.cells, columns, strict=False):
        is_word = cell.replace(" ", "").isalpha() and not is_nothing(cell)
        if is_word and holds_ratings(column):
            return True
    return False


def _share_with_ratings(body: Sequence[Row], roles: list[str]) -> float:
    if "rating" in roles or "name" not in roles or not body:
        return 0
    name_column = roles.index("name")
    names = [row.cell(name_column)[:200] for row in body]
    if _are_numbered(names):
        return 0
    rated = sum(map(has_trailing_rating, names))
    inner = [found.rating for found in map(inner_rating, names) if found]
    if not counts_up(inner):
        rated += len(inner)
    return rated / len(names)


def _are_numbered(names: list[str]) -> bool:
    """As "Team 99", "Team 100" and "Team 101" are, which are not rated."""
    stems = [name.rstrip(_DIGITS) for name in names if name != name.rstrip(_DIGITS)]
    return len(stems) > 1 and 2 * len(set(stems)) <= len(stems)
