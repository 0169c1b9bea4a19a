"""What the holder of a secret link can do."""

from tournaments.views.manage.guests.links import follow_link
from tournaments.views.manage.guests.reports import report

__all__ = ["follow_link", "report"]
