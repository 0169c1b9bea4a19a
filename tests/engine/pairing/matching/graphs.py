"""Random graphs, and their matchings listed one by one."""

from itertools import combinations

import networkx

from tournaments.engine.pairing.matching.bits import members, set_of
from tournaments.engine.pairing.matching.candidates import Candidates, Charge
from tournaments.engine.pairing.matching.largest import largest_matching


def random_graph(draw, size, density, pairable=False):
    edges = [pair for pair in combinations(range(size), 2) if draw.random() < density]
    if pairable:
        order = draw.sample(range(size), size)
        edges += zip(order[::2], order[1::2], strict=True)
    graph = dict.fromkeys(range(size), 0)
    for one, other in edges:
        graph[one] |= 1 << other
        graph[other] |= 1 << one
    return graph


def random_charges(draw, size, count):
    return [Charge(draw.getrandbits(size), draw.getrandbits(size), draw.randint(1, 5)) for _ in range(count)]


def candidates_of(graph):
    vertices = set_of(graph)
    return Candidates(dict(graph), vertices, largest_matching(graph, vertices).mates)


def perfect_matchings(graph, taken=frozenset()):
    vertex = min(graph.keys() - taken, default=None)
    if vertex is None:
        yield []
        return
    for mate in set(members(graph[vertex])) - taken:
        for rest in perfect_matchings(graph, taken | {vertex, mate}):
            yield [(vertex, mate), *rest]


def cost(pairs, charges):
    return sum(
        price
        for a, b in pairs
        for ones, others, price in charges
        if (ones >> a & others >> b | ones >> b & others >> a) & 1
    )


def as_networkx(graph):
    return networkx.Graph({vertex: members(neighbours) for vertex, neighbours in graph.items()})
