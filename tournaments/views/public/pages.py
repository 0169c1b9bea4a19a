"""The pages that competitors follow on their phones, gathered for the routes."""

from tournaments.views.public.pairings import pairings, sheet
from tournaments.views.public.rules import rules
from tournaments.views.public.standings import bracket_page, crosstable, embedded, individuals, standings_page
from tournaments.views.public.stream import events
from tournaments.views.public.teams import find, team_page, working

__all__ = [
    "bracket_page",
    "crosstable",
    "embedded",
    "events",
    "find",
    "individuals",
    "pairings",
    "rules",
    "sheet",
    "standings_page",
    "team_page",
    "working",
]
