import random
from itertools import combinations

import networkx
import pytest

from tests.engine.pairing.matching.graphs import (
    as_networkx,
    candidates_of,
    cost,
    perfect_matchings,
    random_charges,
    random_graph,
)


@pytest.mark.parametrize("seed", range(30))
def test_minimising_reaches_the_cost_that_networkx_finds(seed):
    draw = random.Random(seed)
    size = 2 * draw.randint(10, 22)
    graph = random_graph(draw, size, draw.choice([0.08, 0.3]), pairable=True)
    charges = random_charges(draw, size, 12)
    candidates = candidates_of(graph)
    candidates.minimise(charges)

    weighted = as_networkx(graph)
    for edge in weighted.edges:
        weighted.edges[edge]["weight"] = cost([edge], charges)
    pairs = [pair for pair in candidates.mates.items() if pair[0] < pair[1]]
    assert len(pairs) == size // 2
    assert cost(pairs, charges) == cost(networkx.min_weight_matching(weighted), charges)


def test_narrowing_keeps_every_best_matching_and_no_other():
    for seed in range(300):
        draw = random.Random(seed)
        graph = random_graph(draw, 10, draw.choice([0.4, 0.7]), pairable=True)
        candidates, best = candidates_of(graph), list(perfect_matchings(graph))
        for _ in range(3):
            charges = random_charges(draw, 10, 2)
            candidates.minimise(charges)
            least = min(cost(each, charges) for each in best)
            best = [each for each in best if cost(each, charges) == least]

        possible = {
            pair for pair in combinations(graph, 2) if candidates.copy().prefer(pair[0], 1 << pair[1])
        }
        assert possible == {pair for each in best for pair in each}, seed
