"""Tournaments as the front page lists them."""

from collections.abc import Sequence
from typing import Any, TypedDict

from django.utils.translation import gettext

from tournaments.engine.stages import STAGES
from tournaments.engine.wording.messages import first_few
from tournaments.models import Tournament
from tournaments.presenters.text import say
from tournaments.selectors.winners import winners_of

WINNERS_NAMED = 3


class Tile(TypedDict):
    tournament: Tournament
    status: str
    winners: str
    shared: bool  # Several have won.


def tiles(tournaments: Sequence[Any]) -> list[Tile]:
    """The rows are `with_progress`."""
    winners = winners_of(tournaments)
    found: list[Tile] = []
    for tournament in tournaments:
        names: list[object] = [*winners.get(tournament.slug, ())]
        found.append(
            {
                "tournament": tournament,
                "status": gettext("Finished") if names else _progress(tournament),
                "winners": say(first_few(names, WINNERS_NAMED)),
                "shared": len(names) > 1,
            }
        )
    return found


def _progress(tournament: Any) -> str:
    running = STAGES.get(tournament.running_stage)
    if running and not running.counts_for_points:
        return gettext(running.label)
    if tournament.played:
        return gettext("Round %(number)s") % {"number": tournament.played}
    return gettext("Not started")
