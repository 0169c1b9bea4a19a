"""Where a grid comes from."""

import re
from typing import NamedTuple

from tournaments.engine.wording.messages import Message, Refusal, first_few, gettext_noop
from tournaments.formats.decoding import lines_of, text_of
from tournaments.formats.reading import check_size, is_workbook
from tournaments.formats.roster.delimited import grid_from_lines
from tournaments.formats.roster.grid import Grid
from tournaments.formats.roster.headings import find_header
from tournaments.formats.roster.other_content import refuse_other_content

_OTHER_FORMATS = re.compile(rb"\s*(%PDF|\{\\rtf|<(\?xml|!doctype|html|table))", re.IGNORECASE)


class Sheet(NamedTuple):
    grid: Grid
    name: str = ""  # only in a workbook
    choices: tuple[str, ...] = ()  # the workbook's sheets

    @property
    def notes(self) -> list[Message]:
        others: list[object] = [f"“{name}”" for name in self.choices if name != self.name]
        if not others:
            return []
        template = gettext_noop("The sheet “%(name)s” was read. The workbook also has: %(others)s.")
        return [Message(template, name=self.name, others=first_few(others))]


def grid_from_text(text: str) -> Grid:
    check_size(text)
    lines = lines_of(text)
    refuse_other_content(lines)
    return grid_from_lines(lines)


def grid_from_file(data: bytes) -> Grid:
    return sheet_from_file(data).grid


def sheet_from_file(data: bytes, encoding: str = "", sheet: str = "") -> Sheet:
    check_size(data)
    if is_workbook(data):
        return _sheet_of_workbook(data, sheet)
    if _OTHER_FORMATS.match(data):
        raise Refusal(
            gettext_noop("This kind of file cannot be read. Paste the names, or use CSV, XLSX or ODS.")
        )
    return Sheet(grid_from_text(text_of(data, encoding)))


def _sheet_of_workbook(data: bytes, wanted: str) -> Sheet:
    from tournaments.formats.roster.workbook import read_workbook

    names, grids = read_workbook(data, wanted)
    if wanted and wanted not in names:
        raise Refusal(
            gettext_noop("The workbook has no sheet “%(name)s”. It has: %(names)s."),
            name=wanted[:40],
            names=first_few([f"“{name}”" for name in names]),
        )
    # A cover sheet may come before the list.
    headed = [name for name, grid in grids.items() if find_header(grid.rows) is not None]
    name = wanted or next(iter(headed or grids), "")
    return Sheet(grids.get(name, Grid((), 0)), name, tuple(names))
