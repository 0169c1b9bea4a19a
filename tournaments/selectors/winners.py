"""Who won, for lists of many tournaments."""

from collections.abc import Iterable
from typing import Any

from django.core.cache import cache

from tournaments.selectors.snapshots import snapshot

# In team-rounds, which is about a fifth of a second. Tournaments beyond it wait for the next visit.
LOADED_PER_VISIT = 20_000


def winners_of(tournaments: Iterable[Any]) -> dict[str, list[str]]:
    """The names in first place, by the slug of each finished tournament. The rows are `with_progress`.

    Only a tournament that has begun and has no round running is ever loaded, and that once a revision.
    """
    winners = {}
    loaded = 0
    for tournament in tournaments:
        if tournament.running_stage or not tournament.played:
            continue
        key = f"winners:{tournament.slug}:{tournament.revision}"
        names = cache.get(key)
        if names is None and loaded < LOADED_PER_VISIT:
            names = snapshot(tournament).winners
            cache.set(key, names, timeout=None)
            loaded += tournament.entries * tournament.played
        if names:
            winners[tournament.slug] = names
    return winners
