"""Lists of players or teams, read in steps so that the organiser can correct what was understood."""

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
