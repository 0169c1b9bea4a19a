"""Of the candidates that are equally good, the one that articles 3 and 4 generate first.

The articles split a bracket into an upper half, S1, and a lower half, S2, and pair them in order. They then
try every order of S2 (*transpositions*), and after that every swap of players between the halves
(*exchanges*). Nothing is generated here. Each loop of those articles, from the outermost in, is one more
demand on the candidates: which moved-down players are paired and with whom, then who is in S1, and last the
first opponent that each player of S1 can have.
"""

from tournaments.engine.pairing.dutch.quality import Bracket
from tournaments.engine.pairing.matching.bits import Bits, below, members, set_of
from tournaments.engine.pairing.matching.candidates import Candidates, Charge

Pairs = list[tuple[int, int]]  # the higher ranked player first


def first_candidate(candidates: Candidates, bracket: Bracket) -> tuple[Pairs, Candidates]:
    """The bracket's pairs, and the candidates for everyone else."""
    # 4.4: the moved-down players who are paired here. The others are the Limbo.
    s1 = []
    for player in members(bracket.moved_down):
        if candidates.prefer(player, bracket.residents):
            s1.append(player)
    pairs = _transposition(candidates, s1, bracket.residents)
    remainder = bracket.residents & candidates.vertices
    s1, candidates = _exchange(candidates, remainder)
    pairs += _transposition(candidates, s1, remainder ^ set_of(s1))
    return pairs, candidates


def _transposition(candidates: Candidates, s1: list[int], s2: Bits) -> Pairs:
    """4.2: each player of S1 in turn takes the first possible opponent in S2."""
    return [(player, candidates.settle(player, s2)) for player in s1]


def _exchange(candidates: Candidates, players: Bits) -> tuple[list[int], Candidates]:
    """4.3: S1 after the exchange. The first exchange that yields a pair has its higher player in S1."""
    ranked = members(players)
    max_pairs = candidates.count(Charge(players, players)) // 2
    s1, s2 = ranked[:max_pairs], ranked[max_pairs:]
    within_s2 = Charge(set_of(s2), set_of(s2))
    candidates.minimise([within_s2])  # a: the fewest players swapped
    swapped = candidates.count(within_s2) // 2
    if not swapped:
        return s1, candidates

    candidates = _nearest_exchanges(candidates, s1, s2, swapped)  # b
    new_s1 = set(s1)
    for player in reversed(s1):  # c: the last possible players leave S1
        if candidates.prefer(player, ~_after(player, players)):
            new_s1.remove(player)
    for player in s2:  # d: the first possible players enter it
        if candidates.prefer(player, _after(player, players)):
            new_s1.add(player)
    return sorted(new_s1), candidates


def _nearest_exchanges(candidates: Candidates, s1: list[int], s2: list[int], swapped: int) -> Candidates:
    """The difference of the sums is the total distance of those swapped from the line between S1 and S2.

    Distances beyond a reach are priced as the reach itself, which is too little. So if some of the cheapest
    candidates swap nobody from there, they and no others are the cheapest by the true distances.
    """
    players = set_of(s1 + s2)
    outside = candidates.vertices ^ players
    reach = 2 * swapped
    while True:
        far_s1, far_s2 = set_of(s1[:-reach]), set_of(s2[reach:])
        far = [Charge(far_s1, far_s1 | outside, reach), Charge(far_s2, far_s2, reach)]
        near = []
        for distance, player in enumerate(reversed(s1[-reach:]), 1):
            above_or_outside = (candidates.vertices & ~_after(player, players)) ^ (1 << player)
            near.append(Charge(1 << player, above_or_outside, distance))
        for distance, player in enumerate(s2[:reach], 1):
            near.append(Charge(1 << player, _after(player, players), distance))
        trial = candidates.copy()
        trial.minimise(near + far)
        trial.minimise(far)
        if not any(trial.count(charge) for charge in far):
            return trial
        reach *= 2


def _after(player: int, players: Bits) -> Bits:
    return players & ~below(player + 1)
