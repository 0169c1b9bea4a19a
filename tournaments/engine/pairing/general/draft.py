"""One pass down the groups, in which every team gets its first choice. Most rounds need no more."""

from collections.abc import Sequence
from typing import NamedTuple

from tournaments.engine.pairing.general.lineup import Lineup, Pair
from tournaments.engine.pairing.general.pattern import pair_group
from tournaments.engine.pairing.general.pool import Balance, Pool


class Draft(NamedTuple):
    pairs: list[Pair]
    # No faults, and only odd groups send one floater to the next. Nothing beats that, and nobody was
    # refused a choice that such a pairing allows, so this is the answer.
    is_ideal: bool


def draft(lineup: Lineup) -> Draft:
    """Everyone is paired, and even a draft that is not ideal is close to the best."""
    unpaired = Balance(lineup, range(lineup.size))
    pairs: list[Pair] = []
    floaters: list[int] = []
    is_ideal = True
    for group in lineup.groups:
        landed, passing, staying = _land(lineup, floaters, group.teams, unpaired)
        if group is lineup.groups[-1]:
            staying, floaters = passing + staying, []
        else:
            leaving, staying = _send_down(lineup, staying, unpaired)
            floaters = passing + leaving
        inside, faults = pair_group(lineup, staying)
        pairs += landed + inside
        if faults or passing or len(floaters) > 1 or any(lineup.faults(*pair) for pair in landed):
            is_ideal = False
    return Draft(pairs, is_ideal)


def _land(
    lineup: Lineup, floaters: list[int], teams: Sequence[int], unpaired: Balance
) -> tuple[list[Pair], list[int], list[int]]:
    """The floaters' fights in this group, the floaters who found none, and the teams left over."""
    if not floaters:
        return [], [], list(teams)
    pool, here = Pool(lineup, teams), Balance(lineup, [*floaters, *teams])
    pairs, passing = [], []
    for floater in floaters:
        must = lineup.must[floater]
        musts = unpaired.partners(must)
        place = pool.nearest_opponent(floater, 0, musts & here.partners(must))
        if place is None:
            place = pool.nearest_opponent(floater, 0, musts)
        if place is None:
            passing.append(floater)
            continue
        pool.discard(place)
        pairs.append((floater, teams[place]))
        for balance in (here, unpaired):
            balance.remove(must)
            balance.remove(lineup.must[teams[place]])
    return pairs, passing, [teams[place] for place in pool.places()]


def _send_down(lineup: Lineup, teams: list[int], unpaired: Balance) -> tuple[list[int], list[int]]:
    """The lowest teams whose leaving makes the group even and spares the round a clash, and the rest."""
    pool, here = Pool(lineup, teams), Balance(lineup, teams)
    floaters: list[int] = []
    while unpaired.strain(here.a, here.b) or (len(teams) - len(floaters)) % 2:
        _, _, must = min(
            (unpaired.strain(*here.without(must)), -free[-1], must)
            for must, free in pool.free.items()
            if free
        )
        here.remove(must)
        floaters.append(teams[pool.free[must].pop()])
    unpaired.subtract(here)
    return sorted(floaters), [teams[place] for place in pool.places()]
