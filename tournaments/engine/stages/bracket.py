"""The top cut: single elimination, seeded from the standings.

A fight's table is its place in the bracket: the winners of tables 1 and 2 meet at table 1 of the next
round. In the last round, table 1 is the final and table 2 the fight for third place.
"""

from collections.abc import Sequence

from tournaments.engine.rules import automatic_rounds
from tournaments.engine.tournament import Bye, Fight, Round


def bracket_depth(cut: Sequence[Round]) -> int:
    return automatic_rounds(len(cut[0].teams))


def _seed_pairs(qualified: int) -> list[tuple[int, int]]:
    """Each opening table's two seeds, counted from 0. Seeds 1 and 2 can only meet in the final."""
    seeds = [0]
    while len(seeds) < qualified:
        # Doubling the bracket gives each seed an opponent: the best gets the worst.
        worst = 2 * len(seeds) - 1
        doubled = []
        for seed in seeds:
            doubled += [seed, worst - seed]
        seeds = doubled
    return list(zip(seeds[::2], seeds[1::2], strict=True))


def opening_round(qualified: Sequence[int]) -> Round:
    """The top seeds skip the round if the bracket is not full."""
    fights, byes = [], []
    for table, (upper, lower) in enumerate(_seed_pairs(len(qualified)), 1):
        if lower < len(qualified):
            fights.append(Fight(qualified[upper], qualified[lower], table))
        else:
            byes.append(Bye(qualified[upper]))
    return Round(tuple(fights), tuple(byes), "open")


def slots(round_: Round, count: int) -> list[Fight | Bye]:
    """The round in bracket order: byes fill the tables that have no fight."""
    by_table = {fight.table: fight for fight in round_.fights}
    byes = iter(round_.byes)
    return [by_table.get(table) or next(byes) for table in range(1, count + 1)]


def seeds_as_drawn(cut: Sequence[Round]) -> dict[int, int]:
    """Each team's seed, from 1. It is read off the bracket, so no later change to the standings moves it."""
    seed_pairs = _seed_pairs(len(cut[0].teams))
    seeds = {}
    for place, (upper, lower) in zip(slots(cut[0], len(seed_pairs)), seed_pairs, strict=True):
        if isinstance(place, Bye):
            seeds[place.team] = upper + 1
        else:
            seeds[place.a] = upper + 1
            seeds[place.b] = lower + 1
    return seeds


def going_on(place: Fight | Bye) -> int | None:
    return place.team if isinstance(place, Bye) else place.winner


def following_round(cut: Sequence[Round], third_place: bool) -> Round:
    """The winners of the last round, which must be finished. The higher seed takes side `a`."""
    last = cut[-1]
    places = slots(last, 2 ** (bracket_depth(cut) - len(cut)))
    teams = [team for team in map(going_on, places) if team is not None]
    follows_two_semi_finals = len(places) == len(last.fights) == 2
    if third_place and follows_two_semi_finals:
        teams += [fight.loser for fight in last.fights if fight.loser is not None]
    seeds = seeds_as_drawn(cut)
    fights = []
    for table, pair in enumerate(zip(teams[::2], teams[1::2], strict=True), 1):
        higher, lower = sorted(pair, key=seeds.__getitem__)
        fights.append(Fight(higher, lower, table))
    return Round(tuple(fights), state="open")


def progress_in_cut(cut: Sequence[Round]) -> dict[int, int]:
    """For each team in the cut, a number that is higher the further it has come: two for each round."""
    progress: dict[int, int] = {}
    for number, round_ in enumerate(cut, 1):
        reached = 2 * number
        for bye in round_.byes:
            progress[bye.team] = reached + 2
        for fight in round_.fights:
            for_third_place = number == bracket_depth(cut) and fight.table == 2
            for team in (fight.a, fight.b):
                won = team == fight.winner
                if for_third_place:
                    # Both are still losers of a semi-final. The winner is half a step ahead.
                    progress[team] = reached - 2 + won
                else:
                    progress[team] = reached + 2 * won
    return progress
