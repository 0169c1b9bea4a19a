"""Seed order: rated teams by rating, then unrated ones, each in the order entered."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence

from tournaments.engine.rules import Rules
from tournaments.engine.text import searchable
from tournaments.engine.tournament import Team

TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")


def _seed_key(rules: Rules) -> Callable[[Team], tuple[int, int, str]]:
    def by_rating(team: Team) -> tuple[int, int, str]:
        return -(team.rating or 0), 0, ""

    def by_rating_title_name(team: Team) -> tuple[int, int, str]:
        title = TITLES.index(team.title) if team.title in TITLES else len(TITLES)
        return -(team.rating or 0), title, searchable(team.name)

    return by_rating_title_name if rules.pairing == "dutch" else by_rating


def seeded(teams: Iterable[Team], rules: Rules) -> tuple[Team, ...]:
    return tuple(sorted(teams, key=_seed_key(rules)))


def slotted_in(teams: Sequence[Team], newcomers: Iterable[Team], rules: Rules) -> tuple[Team, ...]:
    """Each newcomer goes before the first team that it outranks. An order set by hand is kept."""
    key = _seed_key(rules)
    waiting = deque(seeded(newcomers, rules))
    order = []
    for team in teams:
        while waiting and key(waiting[0]) < key(team):
            order.append(waiting.popleft())
        order.append(team)
    return (*order, *waiting)
