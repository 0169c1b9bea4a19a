"""The best pairing of a lineup: the draft if it is ideal, and otherwise by exact matching.

The matching only has to settle who floats, and to whom. It runs twice over the core of the draft. The first
run, the survey, finds one best pairing, and shows which boundaries between score groups no best pairing
crosses. The second takes each stretch between those by itself, with the longer costs that choose among
equally good floats. If either run parts two stand-ins, the held fights might be improved too: the core is
widened and the search starts again. With the floats known, each group is paired by the pattern.
"""

from collections.abc import Mapping
from itertools import chain

from tournaments.engine.pairing.general.core import Core
from tournaments.engine.pairing.general.costs import Costs
from tournaments.engine.pairing.general.draft import draft
from tournaments.engine.pairing.general.lineup import Lineup, Pair
from tournaments.engine.pairing.general.pattern import pair_group


def best_pairs(lineup: Lineup) -> list[Pair]:
    drafted, is_ideal = draft(lineup)
    if is_ideal:
        return drafted
    # Once the floats are settled, no group's fights bear on another's.
    pairs = _best_floats(lineup, drafted)
    floating = _teams_in(pairs)
    for group in lineup.groups:
        staying = [team for team in group.teams if team not in floating]
        inside, _ = pair_group(lineup, staying)
        pairs += inside
    return pairs


def _best_floats(lineup: Lineup, drafted: list[Pair]) -> list[Pair]:
    pairs = _search_core(lineup, Core(lineup, drafted))
    searched = _teams_in(pairs)
    held = [(one, other) for one, other in drafted if one not in searched]
    group_of = lineup.group_of
    return [(one, other) for one, other in pairs + held if group_of[one] != group_of[other]]


def _search_core(lineup: Lineup, core: Core) -> list[Pair]:
    while True:
        teams, stand_ins = core.select()
        pairs, stretches = _survey(lineup, teams, stand_ins)
        if not _parted(pairs, stand_ins):
            pairs = []
            for stretch in stretches:
                pairs += _choose(lineup, stretch, stand_ins)
        parted = _parted(pairs, stand_ins)
        if not parted:
            return pairs
        core.widen(parted)


def _teams_in(pairs: list[Pair]) -> set[int]:
    return set(chain.from_iterable(pairs))


def _parted(pairs: list[Pair], stand_ins: Mapping[int, int]) -> set[int]:
    """The stand-ins that have left the opponent they came with."""
    new = [(one, other) for one, other in pairs if stand_ins.get(one) != other]
    return stand_ins.keys() & _teams_in(new)


def _survey(
    lineup: Lineup, teams: list[int], stand_ins: Mapping[int, int]
) -> tuple[list[Pair], list[list[int]]]:
    """One best pairing, and the stretches of groups that no best pairing crosses."""
    costs = Costs(lineup, teams, stand_ins, choosing=False)
    matching = costs.matching()
    # For each group, the lowest one that a best pairing may join it to.
    reach = list(range(len(costs.groups)))
    for u, v in matching.possible_edges(margin=len(stand_ins)):
        higher = costs.group_of[u]
        reach[higher] = max(reach[higher], costs.group_of[v])
    stretches = []
    start = furthest = 0
    for index, group in enumerate(costs.groups):
        furthest = max(furthest, reach[index])
        if furthest == index:
            stretches.append(teams[start : group.stop])
            start = group.stop
    return [(teams[u], teams[v]) for u, v in matching.pairs], stretches


def _choose(lineup: Lineup, stretch: list[int], stand_ins: Mapping[int, int]) -> list[Pair]:
    """Among the best pairings of a stretch, one with the floats that the rules prefer."""
    group_of = lineup.group_of
    # Stand-ins that float have shown that nothing is to be gained there, and keep their drafted fights.
    teams = [team for team in stretch if group_of[stand_ins.get(team, team)] == group_of[team]]
    if not teams:
        return []
    matching = Costs(lineup, teams, stand_ins, choosing=True).matching()
    return [(teams[u], teams[v]) for u, v in matching.pairs]
