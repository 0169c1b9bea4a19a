from itertools import combinations
from random import Random

import networkx
import pytest

from tournaments.engine.pairing.matching.blossom import cheapest_pairs


@pytest.mark.parametrize("seed", range(100))
def test_matching_is_as_cheap_as_networkx_finds(seed):
    random = Random(seed)
    size, dearest = 2 * random.randint(1, 12), random.choice([2, 10, 1000, 2**200])
    costs = {pair: random.randrange(dearest) for pair in combinations(range(size), 2)}
    graph = networkx.Graph([(u, v, {"weight": cost}) for (u, v), cost in costs.items()])
    pairs = cheapest_pairs(size, lambda u, v: costs[u, v])
    assert sorted(vertex for pair in pairs for vertex in pair) == list(range(size))
    assert sum(map(costs.get, pairs)) == sum(
        costs[min(pair), max(pair)] for pair in networkx.min_weight_matching(graph)
    )
