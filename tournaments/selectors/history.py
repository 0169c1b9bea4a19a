from typing import Any

from django.db.models import Q

from tournaments.models import Tournament


def history_of(tournament: Tournament) -> Any:
    """Newest first, without the documents that some lines keep."""
    return tournament.history.order_by("-at", "-pk").values(
        "pk", "at", "actor", "lines", restorable=~Q(before="")
    )
