"""One pass down the groups, in which every team gets its first choice. Most rounds need no more."""

from collections.abc import Sequence
from typing import NamedTuple

from tournaments.engine.pairing.lineup import Lineup, Pair
from tournaments.engine.pairing.pattern import pair_group
from tournaments.engine.pairing.pool import Balance, Pool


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
            floaters = passing + _send_down(lineup, staying, unpaired)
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


def _send_down(lineup: Lineup, staying: list[int], unpaired: Balance) -> list[int]:
    """Take out the lowest teams whose leaving makes the group even and spares the round a clash."""
    here = Balance(lineup, staying)
    floaters = []
    for place in reversed(range(len(staying))):
        strain = unpaired.strain(here.a, here.b)
        if not strain:
            break
        must = lineup.must[staying[place]]
        if unpaired.strain(*here.without(must)) < strain:
            here.remove(must)
            floaters.append(staying.pop(place))
    if len(staying) % 2:
        here.remove(lineup.must[staying[-1]])
        floaters.append(staying.pop())
    unpaired.subtract(here)
    return sorted(floaters)
