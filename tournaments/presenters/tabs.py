"""The tabs above every organiser's page."""

from functools import lru_cache
from typing import TypedDict

from django.urls import reverse
from django.utils.translation import gettext

from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.vocabulary import WORDS


class Tab(TypedDict):
    name: str  # A page gives this as its `tab`.
    url: str
    label: str


def organiser_tabs(slug: str, state: TournamentState) -> list[Tab]:
    tabs = [
        ("teams", "manage:teams", gettext(WORDS[state.rules.words].teams)),
        ("check-in", "manage:check_in", gettext("Check-in")),
        ("share", "manage:share", gettext("Share")),
        ("files", "manage:files", gettext("Print and files")),
        ("history", "manage:history", gettext("History")),
        ("settings", "manage:settings", gettext("Settings")),
    ]
    if state.current is not None:
        tabs.insert(0, ("round", "manage:home", gettext("Rounds")))
    return [{"name": name, "url": _address(route, slug), "label": label} for name, route, label in tabs]


@lru_cache(maxsize=1024)
def _address(route: str, slug: str) -> str:
    """Reversing every tab afresh would take a twentieth of a small page's time."""
    return reverse(route, args=[slug])
