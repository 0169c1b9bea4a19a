from collections.abc import Collection
from typing import Any

from django.db.models import Q

from tournaments.models import Change, Tournament


def history_of(tournament: Tournament) -> Any:
    """Newest first, without the documents that some lines keep."""
    return tournament.history.order_by("-at", "-pk").values(
        "pk", "at", "actor", "lines", restorable=~Q(before="")
    )


def changes_since(tournament: Tournament, revision: int, topics: Collection[str]) -> list[Change]:
    """Those about any of the topics, oldest first."""
    later = tournament.history.filter(revision__gt=revision).defer("before").order_by("revision")
    return [change for change in later if any(topic in topics for topic in change.topics)]
