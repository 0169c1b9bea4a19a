"""Text to a grid: CSV with any separator, a paste from a spreadsheet, or one name to a line."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.formulas import unguarded
from tournaments.formats.reading import on_line
from tournaments.formats.roster.cells import is_nothing, rating_in
from tournaments.formats.roster.grid import Grid, Row, grid_of
from tournaments.formats.roster.headings import SEARCHED_ROWS, find_header, role_of

_GAP = "  "  # between columns lined up with spaces
_SEPARATORS = ("\t", ";", "|", ",", "，", "、", _GAP)
_SAMPLED_LINES = 200
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_LIST_MARK = re.compile(
    r"(?:#?(\d{1,5})(?:[.):．）](?!\d)\s*(?:[-–]\s)?|\s+[-–]\s|\s)|[-–*]\s|[•·・▪◦])\s*(?=\S)"
)

Cells = Iterator[tuple[int, list[str]]]


def grid_from_lines(lines: list[str]) -> Grid:
    if declared := re.fullmatch(r'"?sep=([^\w"])"?[,;\t]*', lines[0], re.IGNORECASE):  # Excel's own hint
        return grid_of(_split(["", *lines[1:]], declared[1]))
    separator = _separator(lines)
    if not separator:
        return _with_list_marks_apart(grid_of(_whole(lines)))
    grid = grid_of(_split(lines, separator))
    if _is_list_on_one_line(grid):
        return _upright(grid.rows[0])
    plain = (row.line for row in grid.rows if len(row.cells) == 1 and separator not in lines[row.line - 1])
    return grid._replace(plain_lines=frozenset(plain))


def _is_list_on_one_line(grid: Grid) -> bool:
    return (
        len(grid.rows) == 1
        and grid.width > 2
        and not any(rating_in(cell) or role_of(cell) for cell in grid.rows[0].cells[:3])
    )


def _upright(row: Row) -> Grid:
    """Each name is numbered by its place, as if it had a line of its own."""
    return grid_of((place, [cell]) for place, cell in enumerate(row.cells, row.line))


def _whole(lines: Sequence[str]) -> Cells:
    for number, line in enumerate(lines, 1):
        if text := line.strip().rstrip(",;"):
            quoted = _QUOTED.fullmatch(text)
            yield number, [unguarded(quoted[1].replace('""', '"') if quoted else text)]


def _split(lines: Sequence[str], separator: str) -> Cells:
    if separator == _GAP:
        lines, separator = [re.sub(" {2,}", "\t", line.strip()) for line in lines], "\t"
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    while (start := reader.line_num + 1) <= len(lines):
        try:
            cells = next(reader)
        except csv.Error:
            if reader.line_num > start:
                raise on_line(start, Refusal(gettext_noop("A quotation mark is never closed."))) from None
            # The quotes belong to the text, as in: "Doc" Holliday.
            cells = [
                _QUOTED.sub(r"\1", c) if _QUOTED.fullmatch(c) else c
                for c in lines[start - 1].split(separator)
            ]
        if cells:
            yield start, [unguarded(cell) for cell in cells]


def _separator(lines: list[str]) -> str | None:
    """The one under which a header shows; failing that, the one that most lines hold."""
    sample = [line[:2000] for line in islice(filter(str.strip, lines), _SAMPLED_LINES)]
    tables = {
        each: _sample_rows(sample, each) for each in _SEPARATORS if any(each in line for line in sample)
    }
    headings = {each: _known_headings(rows) for each, rows in tables.items()}
    best = max(headings, key=headings.__getitem__, default=None)
    if best and headings[best] > 1:
        return best
    if best and headings[best]:
        return best
    if _has_lone_heading(sample) and "\t" not in tables:
        return None
    # A paste from a spreadsheet may have its second column filled in only here and there.
    tab = "\t" if any("\t" in line.strip() for line in sample) else None
    return next((each for each, rows in tables.items() if _is_table(sample, rows, each)), tab)


def _sample_rows(sample: list[str], separator: str) -> list[Row]:
    """Each line by itself, so that a stray quotation mark cannot hide the rest."""
    return [
        Row(number, tuple(cell.strip() for cell in cells[:SEARCHED_ROWS]))
        for number, line in enumerate(sample, 1)
        for _, cells in _split([line], separator)
    ]


def _known_headings(rows: list[Row]) -> int:
    header = find_header(rows)
    if header is None or len(rows[header].cells) < 2:
        return 0
    return sum(bool(role_of(cell)) for cell in rows[header].cells)


def _has_lone_heading(sample: list[str]) -> bool:
    """Under it a separator is part of a name. With a colon it is only the title of a list."""
    return bool(sample and role_of(sample[0]) in ("name", "team") and not sample[0].rstrip().endswith(":"))


def _is_table(sample: list[str], rows: list[Row], separator: str) -> bool:
    def most(fits: Callable[[tuple[str, ...]], bool]) -> bool:
        return 2 * sum(fits(row.cells) for row in rows) >= len(rows) > 0

    if separator == _GAP:
        return most(lambda cells: len(cells) > 2 and any(map(rating_in, cells[1:])))
    if separator not in ",，":
        return most(lambda cells: len(cells) > 1)
    if _rating_moves(rows):
        return False
    # People write "Dupont, Pierre" and "Dupont, Pierre, 1420"; programs put no space after a comma.
    unspaced = sum(bool(re.search(r'[,，](?! )|",', line)) for line in sample)
    return (2 * unspaced >= len(sample) and most(lambda cells: len(cells) > 1)) or most(
        lambda cells: len(cells) > 3 or (len(cells) == 3 and rating_in(cells[2]) is None)
    )


def _rating_moves(rows: list[Row]) -> bool:
    """As from "Ana, Leeds, 1500" to "Dee, 1500, York". Such lines have no columns in common."""
    shapes = {tuple(bool(rating_in(cell)) for cell in row.cells) for row in rows if _is_filled(row)}
    return {(False, False, True), (False, True, False)} <= shapes


def _is_filled(row: Row) -> bool:
    return not any(map(is_nothing, row.cells))


def _with_list_marks_apart(grid: Grid) -> Grid:
    """Numbers and bullets get a column of their own, but only in a list of them: "1. FC Köln" is a name."""
    marks = [_LIST_MARK.match(row.cells[0]) for row in grid.rows]
    found = [mark for mark in marks if mark]
    numbers = [int(mark[1]) for mark in found if mark[1]]
    counts_up = min(numbers, default=0) < 100 and 2 * len(set(numbers)) > len(numbers)
    if 2 * len(found) <= len(marks) or (numbers and not counts_up):
        return grid
    return grid_of(
        (row.line, [mark[1] or "•", row.cells[0][mark.end() :]] if mark else ["", row.cells[0]])
        for row, mark in zip(grid.rows, marks, strict=True)
    )
