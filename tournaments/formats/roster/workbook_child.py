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
    _limit_this_process(seconds, memory)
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
    to_read = [wanted] if wanted in names else active_first[:SHEETS_READ]
    for name in to_read:
        sheet, merges = _sheet_and_merges(book, name)
        if sheet.height > max_rows or sheet.width > max_columns:
            raise MemoryError
        rows = _numbered_rows(sheet, merges)
        for _, cells in rows:
            max_characters -= sum(len(cell) + 1 for cell in cells)
        if max_characters < 0:
            raise MemoryError
        print(json.dumps([name, rows]), flush=True)


def _limit_this_process(seconds: int, memory: int) -> None:
    if sys.platform == "linux":  # Other systems have no such cap, or do not enforce it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        # The parent keeps the deadline, but may itself be stopped first.
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))


def _numbered_rows(sheet: CalamineSheet, merges: list[Merge]) -> list[tuple[int, list[str]]]:
    """The library leaves out the empty rows and columns before a sheet's first cell."""
    first_row, first_column = sheet.start or (0, 0)
    texts = [list(map(_text, row)) for row in sheet.to_python(preserve_errors=True)]
    _fill_down(texts, merges, first_row, first_column)
    return [(line, cells) for line, cells in enumerate(texts, first_row + 1) if any(cells)]


def _active_sheet(data: bytes, names: list[str]) -> str:
    """The one that was open when an XLSX or ODS file was saved. The library does not tell."""
    if not data.startswith(b"PK"):
        return ""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {"xl/workbook.xml", "settings.xml"}.intersection(archive.namelist())
        settings = "".join(archive.read(part).decode(errors="replace") for part in parts)
    xlsx_tab = re.search(r' activeTab="(?P<index>\d{1,4})"', settings)
    if xlsx_tab:
        index = int(xlsx_tab["index"])
        return names[index] if index < len(names) else ""
    ods_tab = re.search(r'"ActiveTable"[^<>]*>(?P<name>[^<]*)<', settings)
    return html.unescape(ods_tab["name"]) if ods_tab else ""


def _sheet_and_merges(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, list[Merge]]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _fill_down(rows: list[list[str]], merges: list[Merge], first_row: int, first_column: int) -> None:
    """A cell merged downwards holds for each of its rows that has something else in it."""
    # A row that is also merged across is a title, or the upper one of two rows of headings.
    headings = {top for (top, left), (_, right) in merges if right > left}
    for (top, left), (bottom, _) in merges:
        first, last = top - first_row, bottom - first_row
        column = left - first_column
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
        main(**json.loads(sys.argv[1]))
    except MemoryError:
        sys.exit(1)
    except BaseException:  # A panic in the library is not an Exception.
        print("null")
