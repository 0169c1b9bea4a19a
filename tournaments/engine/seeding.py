"""Seed order: rated teams by rating, then unrated ones, each in the order entered."""

from collections import deque
from collections.abc import Iterable, Sequence

from tournaments.engine.pairing.systems import system_of
from tournaments.engine.rules import Rules
from tournaments.engine.tournament import Team


def seeded(teams: Iterable[Team], rules: Rules) -> tuple[Team, ...]:
    return tuple(sorted(teams, key=system_of(rules).seed_key))


def slotted_in(teams: Sequence[Team], newcomers: Iterable[Team], rules: Rules) -> tuple[Team, ...]:
    """Each newcomer goes before the first team that it outranks. An order set by hand is kept."""
    key = system_of(rules).seed_key
    waiting = deque(seeded(newcomers, rules))
    order = []
    for team in teams:
        while waiting and key(waiting[0]) < key(team):
            order.append(waiting.popleft())
        order.append(team)
    return (*order, *waiting)
