"""Pairing the teams that stay in one score group: fewest faults first, then closest to the pattern.

From the top down, each team takes the suitable opponent nearest to the one that the pattern gives it.
Should that strand some teams, ever more of the last fights are undone, and their teams are matched exactly
together with the stranded ones. Once the faults are no more than the count of sides forces, the choices
left standing were rightly made. At worst the whole group is matched exactly.
"""

from bisect import bisect_left
from collections.abc import Sequence

from tournaments.engine.pairing.general.lineup import CLASH, Lineup, Pair
from tournaments.engine.pairing.general.pool import Balance, Pool, distance
from tournaments.engine.pairing.matching.blossom import cheapest_pairs


def pattern_opponent(lineup: Lineup, place: int, size: int) -> int:
    """The place that the plain pattern pairs with this one, in a group of that size."""
    if lineup.halves:
        return (place + size // 2) % size
    return place ^ 1  # 0 with 1, 2 with 3


def pair_group(lineup: Lineup, teams: Sequence[int]) -> tuple[list[Pair], int]:
    """The fights of an even number of teams, and their faults."""
    plain = not (lineup.halves or lineup.has_musts or lineup.weighs_apart)
    pairs = _next_unmet(lineup, teams) if plain else _first_choices(lineup, teams)
    unavoidable = Balance(lineup, teams).clashes * CLASH
    if 2 * len(pairs) == len(teams):
        return pairs, unavoidable

    pairs.sort()
    stranded = set(teams).difference(*pairs)
    # Later choices were made while a stranded team was still owed its turn.
    kept = bisect_left(pairs, (min(stranded), 0))
    undone = 1
    while True:
        kept = max(0, kept - undone)
        unpaired = sorted(stranded.union(*pairs[kept:]))
        tail = _match_tail(lineup, teams, unpaired)
        # First choices can clash, but they are never rematches.
        suspect = tail if plain else pairs[:kept] + tail
        faults = sum([lineup.faults(*pair) for pair in suspect])
        if faults == unavoidable or not kept:
            return pairs[:kept] + tail, faults
        undone *= 2


def _next_unmet(lineup: Lineup, teams: Sequence[int]) -> list[Pair]:
    """`_first_choices` for neighbours with nothing but rematches to avoid, several times as fast."""
    ids, met = lineup.ids, lineup.met
    pairs = []
    waiting: list[int] = []
    for team in teams:
        for higher in waiting:
            if ids[team] not in met[higher]:
                pairs.append((higher, team))
                waiting.remove(higher)
                break
        else:
            waiting.append(team)
    return pairs


def _first_choices(lineup: Lineup, teams: Sequence[int]) -> list[Pair]:
    pool = Pool(lineup, teams)
    balance = Balance(lineup, teams)
    pairs = []
    for place, team in enumerate(teams):
        if not pool.discard(place):
            continue
        target = pattern_opponent(lineup, place, len(teams))
        chosen = pool.nearest_opponent(team, target, balance.partners(lineup.must[team]))
        if chosen is None:
            break
        pool.discard(chosen)
        balance.remove(lineup.must[team])
        balance.remove(lineup.must[teams[chosen]])
        pairs.append((team, teams[chosen]))
    return pairs


def _match_tail(lineup: Lineup, teams: Sequence[int], tail: list[int]) -> list[Pair]:
    places = [bisect_left(teams, team) for team in tail]
    targets = [pattern_opponent(lineup, place, len(teams)) for place in places]
    digit_bits = (2 * len(teams)).bit_length()
    faults_at = digit_bits * len(tail)

    def cost(u: int, v: int) -> int:
        # One digit for each team's choice, the highest team's first, and the faults above them all.
        choice_at = faults_at - digit_bits * (u + 1)
        choice = distance(places[v], targets[u]) << choice_at
        return (lineup.faults(tail[u], tail[v]) << faults_at) + choice

    return [(tail[u], tail[v]) for u, v in cheapest_pairs(len(tail), cost)]
