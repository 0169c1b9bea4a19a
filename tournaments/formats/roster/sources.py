"""Where a grid comes from."""

import re

from tournaments.engine.messages import Refusal, gettext_noop
from tournaments.formats.decoding import lines_of, text_of
from tournaments.formats.reading import check_size, is_workbook
from tournaments.formats.roster.delimited import grid_from_lines
from tournaments.formats.roster.grid import Grid
from tournaments.formats.roster.headings import find_header
from tournaments.formats.roster.other_content import refuse_other_content

_OTHER_FORMATS = re.compile(rb"\s*(%PDF|\{\\rtf|<(\?xml|!doctype|html|table))", re.IGNORECASE)


def grid_from_text(text: str) -> Grid:
    check_size(text)
    lines = lines_of(text)
    refuse_other_content(lines)
    return grid_from_lines(lines)


def grid_from_file(data: bytes) -> Grid:
    check_size(data)
    if is_workbook(data):
        from tournaments.formats.roster.workbook import grids_from_workbook

        grids = grids_from_workbook(data) or [Grid((), 0)]
        # A cover sheet may come before the list.
        return next((grid for grid in grids if find_header(grid.rows) is not None), grids[0])
    if _OTHER_FORMATS.match(data):
        raise Refusal(
            gettext_noop("This kind of file cannot be read. Paste the names, or use CSV, XLSX or ODS.")
        )
    return grid_from_text(text_of(data))
