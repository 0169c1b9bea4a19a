"""Fields and constraints only. Services write these rows and selectors read them."""

from tournaments.models.access import ApiToken, Link
from tournaments.models.event import Fight, Place, Round, Team, Tournament
from tournaments.models.inbox import Change, Registration, Report
from tournaments.models.receipts import Receipt

__all__ = [
    "ApiToken",
    "Change",
    "Fight",
    "Link",
    "Place",
    "Receipt",
    "Registration",
    "Report",
    "Round",
    "Team",
    "Tournament",
]
