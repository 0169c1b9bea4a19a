"""Fields and constraints only. Services write these rows and selectors read them."""

from tournaments.models.access import ApiToken, Link
from tournaments.models.event import Fight, Place, Round, Team, Tournament
from tournaments.models.inbox import Change, Registration, Report

__all__ = [
    "ApiToken",
    "Change",
    "Fight",
    "Link",
    "Place",
    "Registration",
    "Report",
    "Round",
    "Team",
    "Tournament",
]
