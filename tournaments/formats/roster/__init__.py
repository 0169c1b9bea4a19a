"""Lists of players or teams, read in steps so that the organiser can correct what was understood."""

from tournaments.formats.roster.grid import Grid, Row
from tournaments.formats.roster.headings import ROLES
from tournaments.formats.roster.layout import Layout, guess_layout
from tournaments.formats.roster.other_content import ResultsGiven
from tournaments.formats.roster.sources import grid_from_file, grid_from_text
from tournaments.formats.roster.teams import Repeat, Roster, read_roster

__all__ = [
    "ROLES",
    "Grid",
    "Layout",
    "Repeat",
    "ResultsGiven",
    "Roster",
    "Row",
    "grid_from_file",
    "grid_from_text",
    "guess_layout",
    "read_roster",
]
