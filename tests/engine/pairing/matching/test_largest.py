import random

import networkx
import pytest

from tests.engine.pairing.matching.graphs import (
    as_networkx,
    random_graph,
)
from tournaments.engine.pairing.matching.bits import members, set_of
from tournaments.engine.pairing.matching.largest import largest_matching


@pytest.mark.parametrize("seed", range(40))
def test_the_largest_matching_comes_with_its_proof(seed):
    draw = random.Random(seed)
    size = draw.randint(1, 60)
    graph = random_graph(draw, size, draw.choice([1.5, 3, 6]) / size)
    found = largest_matching(graph, set_of(graph))

    assert all(graph[one] >> other & 1 and found.mates[other] == one for one, other in found.mates.items())
    assert len(found.mates) == 2 * len(networkx.max_weight_matching(as_networkx(graph)))
    assert found.single == set_of(graph.keys() - found.mates)
    assert len(found.islands) - found.barrier.bit_count() == found.single.bit_count()
    for island in found.islands:
        assert all(not graph[vertex] & ~island & ~found.barrier for vertex in members(island))
