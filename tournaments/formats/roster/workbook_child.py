"""The child process of `workbook`: a workbook in, and lines of JSON out.

The first line lists the visible sheets, and each further one is a sheet's name and rows.
The line `null` means that the workbook is unreadable; a failed exit means that it is too large.
"""

import io
import json
import sys

SHEETS_READ = 5


def main(
    wanted: str, seconds: int, memory: int, max_rows: int, max_columns: int, max_characters: int
) -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sys.platform == "linux":  # Other systems have no such cap, or do not enforce it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        # The parent keeps the deadline, but may itself be stopped first.
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    print(json.dumps(names), flush=True)
    for name in [wanted] if wanted in names else names[:SHEETS_READ]:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False, load_hyperlinks=False)
        if sheet.height > max_rows or sheet.width > max_columns:
            raise MemoryError
        first_line = sheet.start[0] + 1 if sheet.start else 1
        rows = [(line, list(map(_text, row))) for line, row in enumerate(sheet.to_python(), first_line)]
        rows = [(line, cells) for line, cells in rows if any(cells)]
        max_characters -= sum(len(cell) + 1 for _, cells in rows for cell in cells)
        if max_characters < 0:
            raise MemoryError
        print(json.dumps([name, rows]), flush=True)


def _text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


if __name__ == "__main__":
    try:
        main(*json.loads(sys.argv[1]))
    except MemoryError:
        sys.exit(1)
    except BaseException:  # A panic in the library is not an Exception.
        print("null")
