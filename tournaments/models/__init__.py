"""Fields and constraints only. Services write these rows and selectors read them."""

from tournaments.models.access import ApiToken, Link
from tournaments.models.inbox import Change, Registration, Report
from tournaments.models.receipts import Receipt
from tournaments.models.tournament import Fight, Round, RoundSlot, Team, Tournament

__all__ = [
    "ApiToken",
    "Change",
    "Fight",
    "Link",
    "Receipt",
    "Registration",
    "Report",
    "Round",
    "RoundSlot",
    "Team",
    "Tournament",
]
