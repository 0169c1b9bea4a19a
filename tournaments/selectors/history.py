"""The changes that a tournament has been through."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Q, QuerySet

from tournaments.models import Change, Tournament


def history_of(tournament: Tournament) -> "QuerySet[Change, Mapping[str, Any]]":
    """Newest first, without the documents that some lines keep."""
    newest_first = tournament.history.order_by("-at", "-pk")
    return newest_first.values("pk", "at", "actor", "lines", restorable=~Q(before=""))


def changes_since(tournament: Tournament, revision: int, topics: Collection[str]) -> list[Change]:
    """Those about any of the topics, oldest first."""
    later = tournament.history.filter(revision__gt=revision).defer("before").order_by("revision")
    wanted = set(topics)
    return [change for change in later if not wanted.isdisjoint(change.topics)]
