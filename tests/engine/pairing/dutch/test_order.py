"""`first_candidate` against articles 3 and 4 carried out to the letter."""

import random
from itertools import combinations, permutations

from tests.engine.pairing.matching.graphs import candidates_of, cost, perfect_matchings, random_graph
from tournaments.engine.pairing.dutch.order import first_candidate
from tournaments.engine.pairing.dutch.quality import Bracket
from tournaments.engine.pairing.matching.bits import set_of
from tournaments.engine.pairing.matching.candidates import Charge


def homogeneous(players, pairs):
    numbers = range(len(players))
    s1, s2 = numbers[:pairs], numbers[pairs:]
    exchanges = sorted(
        (size, sum(entering) - sum(leaving), [-each for each in reversed(leaving)], entering, leaving)
        for size in range(pairs + 1)
        for leaving in combinations(s1, size)
        for entering in combinations(s2, size)
    )
    for *_, entering, leaving in exchanges:
        top = sorted({*s1, *entering} - {*leaving})
        for opponents in permutations([each for each in numbers if each not in top], pairs):
            yield [(players[a], players[b]) for a, b in zip(top, opponents, strict=True)]


def heterogeneous(moved_down, residents, paired_here, pairs):
    for s1 in combinations(moved_down, paired_here):
        for opponents in permutations(residents, paired_here):
            for remainder in homogeneous([each for each in residents if each not in opponents], pairs):
                yield [*zip(s1, opponents, strict=True), *remainder]


def test_the_winner_is_the_best_candidate_generated_first():
    for seed in range(500):
        draw = random.Random(seed)
        size, last, received = 10, draw.choice([7, 8, 9, 10, 10]), draw.choice([0, 0, 1, 3])
        moved_down, residents = range(received), range(received, last)
        bracket, lower = Bracket(set_of(moved_down), set_of(residents), 0), set_of(range(last, size))
        graph = random_graph(draw, size, draw.choice([0.2, 0.35]), pairable=True)
        criteria = [
            [Charge(bracket.moved_down, bracket.moved_down)],
            [Charge(bracket.players, lower)],
            [Charge(bracket.moved_down, lower)],
        ]
        scored = [([cost(each, one) for one in criteria], each) for each in perfect_matchings(graph)]
        (met_each_other, leavers, limbo), _ = least = min(scored)
        if met_each_other:
            continue
        best = {
            frozenset(pair for pair in each if pair[1] < last) for costs, each in scored if costs == least[0]
        }
        paired_here = received - limbo
        generated = heterogeneous(moved_down, residents, paired_here, (last - leavers) // 2 - paired_here)
        expected = next(each for each in generated if frozenset(each) in best)

        candidates = candidates_of(graph)
        for criterion in criteria:
            candidates.minimise(criterion)
        assert first_candidate(candidates, bracket)[0] == expected, seed


def test_of_two_exchanges_equally_far_from_the_line_the_later_leaver_decides():
    # 3 for 6 and 4 for 7 both differ by three.
    early, late = [(1, 7), (2, 3), (4, 5), (6, 8)], [(1, 4), (2, 5), (3, 6), (7, 8)]
    graph = dict.fromkeys(range(1, 9), 0)
    for one, other in early + late:
        graph[one] |= 1 << other
        graph[other] |= 1 << one
    assert first_candidate(candidates_of(graph), Bracket(0, set_of(graph), 0))[0] == late
