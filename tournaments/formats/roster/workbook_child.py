"""The child process of `workbook`: a workbook in, and for each sheet one line of JSON out.

The line `null` means that the workbook is unreadable; a failed exit means that it is too large.
"""

import io
import json
import sys

SHEETS_READ = 5


def main(memory: int, max_rows: int, max_columns: int, max_characters: int) -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sys.platform == "linux":  # Other systems have no such cap, or do not enforce it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))

    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    for name in names[:SHEETS_READ]:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False, load_hyperlinks=False)
        if sheet.height > max_rows or sheet.width > max_columns:
            raise MemoryError
        first_line = sheet.start[0] + 1 if sheet.start else 1
        rows = [(line, list(map(_text, row))) for line, row in enumerate(sheet.to_python(), first_line)]
        rows = [(line, cells) for line, cells in rows if any(cells)]
        max_characters -= sum(len(cell) + 1 for _, cells in rows for cell in cells)
        if max_characters < 0:
            raise MemoryError
        if rows:
            print(json.dumps(rows), flush=True)


def _text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


if __name__ == "__main__":
    try:
        main(*map(int, sys.argv[1:]))
    except MemoryError:
        sys.exit(1)
    except BaseException:  # A panic in the library is not an Exception.
        print("null")
