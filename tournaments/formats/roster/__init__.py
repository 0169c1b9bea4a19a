"""Lists of players or teams, read in steps so that the organiser can correct what was understood.

1. Bytes or text become a `Grid` of text cells.
    sources          chooses the reader, and the sheet of a workbook
    other_content    refuses results and chess games, which would pass for names
    delimited        splits text into cells
    separators       finds what to split it at
    workbook         reads XLSX, ODS and XLS, by running `workbook_child`
    grid             the value itself
2. A `Layout` is guessed: which row is the header, and what each column is for.
    layout           the guess as a whole, and the headers that have no known word
    headings         the known words, and the row that holds them
    roles            what each column is for
3. The grid, the layout and the organiser's `Mends` give a `Roster`: teams, repeats and doubts.
    teams            the whole list
    columns          one row
    cells, personal  one cell

`pasted` takes all three steps for a box that has no preview.
"""

from tournaments.formats.roster.columns import Doubt
from tournaments.formats.roster.grid import Grid, Row
from tournaments.formats.roster.headings import ROLES
from tournaments.formats.roster.layout import Layout, guess_layout
from tournaments.formats.roster.other_content import ResultsGiven
from tournaments.formats.roster.pasted import read_pasted
from tournaments.formats.roster.sources import Sheet, grid_from_file, grid_from_text, sheet_from_file
from tournaments.formats.roster.teams import Mends, Repeat, Roster, read_roster, review_roster

__all__ = [
    "ROLES",
    "Doubt",
    "Grid",
    "Layout",
    "Mends",
    "Repeat",
    "ResultsGiven",
    "Roster",
    "Row",
    "Sheet",
    "grid_from_file",
    "grid_from_text",
    "guess_layout",
    "read_pasted",
    "read_roster",
    "review_roster",
    "sheet_from_file",
]
