"""The small reads with which the live layer follows tournaments, without loading them."""

from typing import NamedTuple

from tournaments.models import Round, Team, Tournament
from tournaments.selectors.access import existing


class Status(NamedTuple):
    revision: int
    is_public: bool


def statuses_of(slugs: list[str]) -> dict[str, Status]:
    rows = existing().filter(slug__in=slugs).values_list("slug", "revision", "visibility")
    return {
        slug: Status(revision=revision, is_public=visibility != Tournament.Visibility.PRIVATE)
        for slug, revision, visibility in rows
    }


def field_size(slug: str) -> int:
    """Roughly how many rows it takes to list everything: each entry, and its outcome in each round."""
    entries = Team.objects.filter(tournament__slug=slug).count()
    rounds = Round.objects.filter(tournament__slug=slug).count()
    return entries * (rounds + 1)
