"""Tables as CSV and XLSX. The first row is the header."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from tournaments.engine.text import number_text
from tournaments.formats.formulas import guarded


class Percentage(NamedTuple):
    figure: Decimal  # 44.33 for 44.33%


Cell = str | int | Decimal | Fraction | Percentage | None
Rows = Iterable[Sequence[Cell]]

_SHEET_NAME_LENGTH = 31
_NOT_IN_A_SHEET_NAME = re.compile(r"[\[\]:*?/\\\x00-\x1f]")
_WIDEST_COLUMN = 400  # pixels


def to_csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    # Without the byte-order mark Excel reads the file in the computer's own code page.
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Cell) -> str:
    if cell is None or isinstance(cell, str):
        return guarded(cell or "")
    if isinstance(cell, Percentage):
        return f"{cell.figure}%"
    if isinstance(cell, Fraction):
        return number_text(round(Decimal(cell.numerator) / cell.denominator, 6))
    return number_text(cell)


def to_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        with_percent_sign = book.add_format({"num_format": "0.00%"})
        for name, rows in zip(_sheet_names(sheets), sheets.values(), strict=True):
            sheet = book.add_worksheet(name)
            for down, row in enumerate(rows):
                style = bold if down == 0 else None
                for across, cell in enumerate(row):
                    if isinstance(cell, str) and cell:
                        sheet.write_string(down, across, cell, style)
                    elif isinstance(cell, Percentage):
                        sheet.write_number(down, across, float(cell.figure / 100), with_percent_sign)
                    elif isinstance(cell, int | Decimal | Fraction):
                        sheet.write_number(down, across, float(cell), style)
            sheet.freeze_panes(1, 0)
            sheet.autofit(_WIDEST_COLUMN)
    return output.getvalue()


def _sheet_names(wanted: Iterable[str]) -> list[str]:
    """Excel wants them short, distinct in any letter case, and without certain signs."""
    names: dict[str, str] = {}
    for each in wanted:
        allowed = _NOT_IN_A_SHEET_NAME.sub(" ", each)
        stem = allowed[:_SHEET_NAME_LENGTH].strip("' ") or "Sheet"
        name = stem
        copies = 1
        while name.lower() in names:
            copies += 1
            name = f"{stem[: _SHEET_NAME_LENGTH - 6]} ({copies})"
        names[name.lower()] = name
    return list(names.values())
