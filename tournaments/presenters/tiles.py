"""Tournaments as the front page lists them."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext

from tournaments.engine.wording.messages import first_few
from tournaments.presenters.standings import Context
from tournaments.presenters.text import say
from tournaments.selectors.winners import winners_of

WINNERS_NAMED = 3


def tiles(tournaments: Sequence[Any]) -> list[Context]:
    """The rows are `with_progress`."""
    winners = winners_of(tournaments)
    found = []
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
    if tournament.running_stage == "cut":
        return gettext("Top cut")
    if tournament.running_stage == "playoffs":
        return gettext("Play-off")
    if tournament.played:
        return gettext("Round %(number)s") % {"number": tournament.played}
    return gettext("Not started")
