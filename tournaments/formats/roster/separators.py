"""What stands between the cells of a text, and splitting the text at it.

The first 200 lines are split at each separator that they hold. The one that shows the most known headings
wins. If none shows any, the first that makes a table of at least half the lines is taken. Commas have to prove
more than the others, because people also write "Dupont, Pierre". Where nothing fits, each line is one cell.
"""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.formulas import unguarded
from tournaments.formats.reading import on_line
from tournaments.formats.roster.cells import is_nothing, rating_in
from tournaments.formats.roster.grid import Row
from tournaments.formats.roster.headings import SEARCHED_ROWS, find_header, role_of

QUOTED = re.compile(r'"(?P<text>(?:[^"]|"")*+)"')
_GAP = "  "  # between columns lined up with spaces
_COMMAS = (",", "，")
_SEPARATORS = ("\t", ";", "|", *_COMMAS, "、", _GAP)
_COMMA_OF_A_PROGRAM = re.compile(r'[,，](?! )|",')
_SAMPLED_LINES = 200

Cells = Iterator[tuple[int, list[str]]]  # each row's line number and cells


def split_lines(lines: Sequence[str], separator: str) -> Cells:
    if separator == _GAP:
        lines = [re.sub(" {2,}", "\t", line.strip()) for line in lines]
        separator = "\t"
    ended_lines = (f"{line}\n" for line in lines)
    reader = csv.reader(ended_lines, delimiter=separator, skipinitialspace=True, strict=True)
    while reader.line_num < len(lines):
        start = reader.line_num + 1  # A quoted cell may go on over several lines.
        try:
            cells = next(reader)
        except csv.Error:
            if reader.line_num > start:
                raise on_line(start, Refusal(gettext_noop("A quotation mark is never closed."))) from None
            # The quotes belong to the text, as in: "Doc" Holliday.
            cells = [_unquoted(cell) for cell in lines[start - 1].split(separator)]
        if cells:
            yield start, [unguarded(cell) for cell in cells]


def _unquoted(cell: str) -> str:
    quoted = QUOTED.fullmatch(cell)
    return quoted["text"] if quoted else cell


def find_separator(lines: list[str]) -> str | None:
    """None for a text that has one cell to a line."""
    filled = filter(str.strip, lines)
    sample = [line[:2000] for line in islice(filled, _SAMPLED_LINES)]
    rows_by_separator = {}
    for separator in _SEPARATORS:
        if any(separator in line for line in sample):
            rows_by_separator[separator] = _sample_rows(sample, separator)

    headings = {separator: _known_headings(rows) for separator, rows in rows_by_separator.items()}
    if any(headings.values()):
        return max(headings, key=lambda separator: headings[separator])
    if _has_lone_heading(sample) and "\t" not in rows_by_separator:
        return None
    for separator, rows in rows_by_separator.items():
        if _is_table(sample, rows, separator):
            return separator
    # A paste from a spreadsheet may have its second column filled in only here and there.
    if any("\t" in line.strip() for line in sample):
        return "\t"
    return None


def _sample_rows(sample: list[str], separator: str) -> list[Row]:
    """Each line by itself, so that a stray quotation mark cannot hide the rest."""
    rows = []
    for number, line in enumerate(sample, 1):
        for _, cells in split_lines([line], separator):
            trimmed = tuple(cell.strip() for cell in cells[:SEARCHED_ROWS])
            rows.append(Row(number, trimmed))
    return rows


def _known_headings(rows: list[Row]) -> int:
    header = find_header(rows)
    if header is None or len(rows[header].cells) < 2:
        return 0
    return sum(bool(role_of(cell)) for cell in rows[header].cells)


def _has_lone_heading(sample: list[str]) -> bool:
    """Under it a separator is part of a name. With a colon it is only the title of a list."""
    if not sample:
        return False
    first_line = sample[0]
    return role_of(first_line) in ("name", "team") and not first_line.rstrip().endswith(":")


def _is_table(sample: list[str], rows: list[Row], separator: str) -> bool:
    if separator == _GAP:
        return _most(rows, _has_a_rating_among_several)
    if separator not in _COMMAS:
        return _most(rows, _is_split)
    if _rating_moves(rows):
        return False
    # People write "Dupont, Pierre" and "Dupont, Pierre, 1420"; programs put no space after a comma.
    unspaced = sum(bool(_COMMA_OF_A_PROGRAM.search(line)) for line in sample)
    if 2 * unspaced >= len(sample) and _most(rows, _is_split):
        return True
    return _most(rows, _is_more_than_a_rated_name)


def _most(rows: list[Row], fits: Callable[[Row], bool]) -> bool:
    return bool(rows) and 2 * sum(map(fits, rows)) >= len(rows)


def _is_split(row: Row) -> bool:
    return len(row.cells) > 1


def _has_a_rating_among_several(row: Row) -> bool:
    return len(row.cells) > 2 and any(map(rating_in, row.cells[1:]))


def _is_more_than_a_rated_name(row: Row) -> bool:
    if len(row.cells) == 3:
        return rating_in(row.cells[-1]) is None
    return len(row.cells) > 3


def _rating_moves(rows: list[Row]) -> bool:
    """As from "Ana, Leeds, 1500" to "Dee, 1500, York". Such lines have no columns in common."""
    shapes = set()
    for row in rows:
        if not any(map(is_nothing, row.cells)):
            shapes.add(tuple(bool(rating_in(cell)) for cell in row.cells))
    rating_last = (False, False, True)
    rating_between = (False, True, False)
    return rating_last in shapes and rating_between in shapes
