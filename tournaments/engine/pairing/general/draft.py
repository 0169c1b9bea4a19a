"""One pass down the groups, in which every team gets its first choice. Most rounds need no more.

In each score group, the floaters from above first take the highest opponents that suit them. One who finds
none passes on to the next group. The lowest teams are then sent down until the group is even and its musts
force no needless clash. Those who stay are paired by the pattern. No choice is ever taken back in a later
group, so the draft may be worse than the best round, unless it is *ideal*.
"""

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
        landed, passing, left_over = _land(lineup, floaters, group.teams, unpaired)
        if group is lineup.groups[-1]:
            staying = passing + left_over
            floaters = []
        else:
            leaving, staying = _send_down(lineup, left_over, unpaired)
            floaters = passing + leaving
        inside, faults = pair_group(lineup, staying)
        pairs += landed + inside
        has_faults = faults or any(lineup.faults(*pair) for pair in landed)
        if has_faults or passing or len(floaters) > 1:
            is_ideal = False
    return Draft(pairs, is_ideal)


def _land(
    lineup: Lineup, floaters: list[int], teams: Sequence[int], unpaired: Balance
) -> tuple[list[Pair], list[int], list[int]]:
    """The floaters' fights in this group, the floaters who found none, and the teams left over."""
    if not floaters:
        return [], [], list(teams)
    pool = Pool(lineup, teams)
    here = Balance(lineup, [*floaters, *teams])
    pairs = []
    passing = []
    for floater in floaters:
        must = lineup.must[floater]
        musts = unpaired.partners(must)
        # Best is an opponent who adds no clash to this group either.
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
    return pairs, passing, pool.free_teams()


def _send_down(lineup: Lineup, teams: list[int], unpaired: Balance) -> tuple[list[int], list[int]]:
    """The lowest teams whose leaving makes the group even and spares the round a clash, and the rest."""
    pool = Pool(lineup, teams)
    here = Balance(lineup, teams)

    def strain_then_lowest(must: int) -> tuple[int, int]:
        lowest_place = pool.free[must][-1]
        return unpaired.strain(*here.without(must)), -lowest_place

    floaters: list[int] = []
    while unpaired.strain(here.a, here.b) or (len(teams) - len(floaters)) % 2:
        must = min(pool.free_musts(), key=strain_then_lowest)
        here.remove(must)
        floaters.append(teams[pool.free[must].pop()])
    unpaired.subtract(here)
    return sorted(floaters), pool.free_teams()
