"""The child process of `workbook`: a workbook in, and lines of JSON out.

The first line lists the visible sheets, and each further one is a sheet's name and rows.
The line `null` means that the workbook is unreadable; a failed exit means that it is too large.
"""

import html
import io
import json
import re
import sys
import zipfile

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

SHEETS_READ = 5

Place = tuple[int, int]  # row and column
Merge = tuple[Place, Place]


def main(
    wanted: str, seconds: int, memory: int, max_rows: int, max_columns: int, max_characters: int
) -> None:
    if sys.platform == "linux":  # Other systems have no such cap, or do not enforce it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        # The parent keeps the deadline, but may itself be stopped first.
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    data = sys.stdin.buffer.read()
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    print(json.dumps(names), flush=True)
    active = _active_sheet(data, book.sheet_names)
    active_first = sorted(names, key=lambda name: name != active)
    for name in [wanted] if wanted in names else active_first[:SHEETS_READ]:
        sheet, merges = _sheet_and_merges(book, name)
        if sheet.height > max_rows or sheet.width > max_columns:
            raise MemoryError
        first_line = sheet.start[0] + 1 if sheet.start else 1
        texts = [list(map(_text, row)) for row in sheet.to_python(preserve_errors=True)]
        _fill_down(texts, merges, sheet.start or (0, 0))
        rows = [(line, cells) for line, cells in enumerate(texts, first_line) if any(cells)]
        max_characters -= sum(len(cell) + 1 for _, cells in rows for cell in cells)
        if max_characters < 0:
            raise MemoryError
        print(json.dumps([name, rows]), flush=True)


def _active_sheet(data: bytes, names: list[str]) -> str:
    """The one that was open when an XLSX or ODS file was saved. The library does not tell."""
    if not data.startswith(b"PK"):
        return ""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {"xl/workbook.xml", "settings.xml"}.intersection(archive.namelist())
        settings = "".join(archive.read(part).decode(errors="replace") for part in parts)
    if tab := re.search(r' activeTab="(\d{1,4})"', settings):
        return dict(enumerate(names)).get(int(tab[1]), "")
    table = re.search(r'"ActiveTable"[^<>]*>([^<]*)<', settings)
    return html.unescape(table[1]) if table else ""


def _sheet_and_merges(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, list[Merge]]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _fill_down(rows: list[list[str]], merges: list[Merge], start: Place) -> None:
    """A cell merged downwards holds for each of its rows that has something else in it."""
    # A row that is also merged across is a title, or the upper one of two rows of headings.
    headings = {top for (top, left), (_, right) in merges if right > left}
    for (top, left), (bottom, _) in merges:
        first, last, column = top - start[0], bottom - start[0], left - start[1]
        if top in headings or not (0 <= first < len(rows) and 0 <= column < len(rows[first])):
            continue
        for row in filter(any, rows[first + 1 : last + 1]):
            row[column] = row[column] or rows[first][column]


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    return f"{value:.15g}" if isinstance(value, float) else str(value)


if __name__ == "__main__":
    try:
        main(*json.loads(sys.argv[1]))
    except MemoryError:
        sys.exit(1)
    except BaseException:  # A panic in the library is not an Exception.
        print("null")
