"""The best pairing of a lineup: the draft if it is ideal, and otherwise by exact matching."""

from collections.abc import Mapping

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
    floating = {team for pair in pairs for team in pair}
    for group in lineup.groups:
        pairs += pair_group(lineup, [team for team in group.teams if team not in floating])[0]
    return pairs


def _best_floats(lineup: Lineup, drafted: list[Pair]) -> list[Pair]:
    group_of = lineup.group_of
    core = Core(lineup, drafted)
    while True:
        teams, stand_ins = core.select()
        pairs, stretches = _survey(lineup, teams, stand_ins)
        if not _parted(pairs, stand_ins):
            pairs = [pair for stretch in stretches for pair in _choose(lineup, stretch, stand_ins)]
        if parted := _parted(pairs, stand_ins):
            core.widen(parted)
            continue
        searched = {team for pair in pairs for team in pair}
        pairs += [pair for pair in drafted if pair[0] not in searched]
        return [(one, other) for one, other in pairs if group_of[one] != group_of[other]]


def _parted(pairs: list[Pair], stand_ins: Mapping[int, int]) -> list[int]:
    new = [pair for pair in pairs if stand_ins.get(pair[0]) != pair[1]]
    return [team for pair in new for team in pair if team in stand_ins]


def _survey(
    lineup: Lineup, teams: list[int], stand_ins: Mapping[int, int]
) -> tuple[list[Pair], list[list[int]]]:
    """One best pairing, and the stretches of groups that no best pairing crosses."""
    costs = Costs(lineup, teams, stand_ins, choosing=False)
    matching = costs.matching()
    reach = list(range(len(costs.groups)))
    for u, v in matching.possible_edges(margin=len(stand_ins)):
        reach[costs.group_of[u]] = max(reach[costs.group_of[u]], costs.group_of[v])
    stretches, start, furthest = [], 0, 0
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
    return [(teams[u], teams[v]) for u, v in Costs(lineup, teams, stand_ins, choosing=True).matching().pairs]
