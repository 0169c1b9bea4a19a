"""The addresses in the header and the footer of every public page."""

from functools import lru_cache
from typing import TypedDict

from django.urls import reverse


class Navigation(TypedDict):
    site: str
    standings: str
    pairings: str
    bracket: str
    crosstable: str
    individuals: str
    rules: str
    find: str
    projector: str
    scoreboard: str
    print: str
    manage: str


@lru_cache(maxsize=1024)
def navigation(slug: str) -> Navigation:
    """Kept, since reversing them anew makes a team's page a fifth slower, and a whole hall asks at once."""
    return {
        "site": reverse("home"),
        "standings": reverse("public:standings", args=[slug]),
        "pairings": reverse("public:pairings", args=[slug]),
        "bracket": reverse("public:bracket", args=[slug]),
        "crosstable": reverse("public:crosstable", args=[slug]),
        "individuals": reverse("public:individuals", args=[slug]),
        "rules": reverse("public:rules", args=[slug]),
        "find": reverse("public:find", args=[slug]),
        "projector": reverse("public:projector", args=[slug]),
        "scoreboard": reverse("public:scoreboard", args=[slug]),
        "print": reverse("public:print_tournament", args=[slug, "standings"]),
        "manage": reverse("manage:home", args=[slug]),
    }
