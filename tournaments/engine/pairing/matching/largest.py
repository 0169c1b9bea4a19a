"""The largest matching of a graph, by Edmonds's search for augmenting paths.

Each single vertex in turn takes a single neighbour, if it has one. Otherwise a tree is grown from it: to a
neighbour, on to that neighbour's mate, who could be freed, and so on. When a vertex that could be freed has
a single neighbour, the pairs along the path are swapped, and the matching has one pair more. An edge between
two that could be freed closes an odd cycle, a *blossom*, and any vertex of that can be freed by going round
it the right way. If the tree fills up without a path, its root stays single, and the tree shows why.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from tournaments.engine.pairing.matching.bits import Bits, Graph, first

Mates = dict[int, int]  # in both directions


class Tree:
    """The alternating paths from a root through the `matched` vertices.

    A vertex is outer if such a path frees it, and inner if it is reached but cannot be freed. Each branch
    goes to the first unreached neighbour at or after the next of the `starts`.
    """

    def __init__(self, graph: Graph, mates: Mates, root: int, matched: Bits, starts: Iterator[int]) -> None:
        self.graph = graph
        self.mates = mates
        self.root = root
        self._starts = starts
        self.unreached = matched
        self.outer = 1 << root
        self.blossoms = {root: 1 << root}  # the outer vertices, by the base of their blossom
        self._towards_base: dict[int, int] = {}
        self._reached_from: dict[int, int] = {}

    def path_to(self, single: Bits) -> list[tuple[int, int]] | None:
        """The new pairs that match the root and one of these vertices too. None once the tree is full."""
        graph = self.graph
        if graph[self.root] & single:
            return self._path(self.root, single)
        queue = [self.root]
        for vertex in queue:
            # One step at a turn: a vertex has so many neighbours that the tree would never get deep.
            freed = self._branch(vertex) or self._close_cycle(vertex)
            if freed:
                for outer in freed:
                    if graph[outer] & single:
                        return self._path(outer, single)
                queue += (*freed, vertex)
        return None

    def _branch(self, vertex: int) -> list[int]:
        fresh = self.graph[vertex] & self.unreached
        if not fresh:
            return []
        start = next(self._starts)
        from_start = fresh >> start
        inner = start + first(from_start) if from_start else first(fresh)
        outer = self.mates[inner]
        self._reached_from[inner] = vertex
        self.blossoms[outer] = bit = 1 << outer
        self.outer |= bit
        self.unreached ^= bit | 1 << inner
        return [outer]

    def _close_cycle(self, vertex: int) -> list[int]:
        """Shrink the odd cycle that an edge to another blossom closes. Its inner vertices become outer."""
        across = self.graph[vertex] & self.outer
        if across:
            across &= ~self.blossoms[self._base(vertex)]
        if not across:
            return []
        other = across.bit_length() - 1
        top = self._common_base(vertex, other)
        freed = []
        for near, far in ((vertex, other), (other, vertex)):
            base = self._base(near)
            while base != top:
                self._reached_from[near] = far
                far = self.mates[near]
                if near == base:
                    self._towards_base[near] = self._towards_base[far] = top
                    self.blossoms[top] |= self.blossoms.pop(near) | 1 << far
                    freed.append(far)
                near = self._reached_from[far]
                base = self._base(near)
        self.outer |= self.blossoms[top]
        return freed

    def _base(self, vertex: int) -> int:
        base = vertex
        while base in self._towards_base:
            base = self._towards_base[base]
        if base != vertex:
            self._towards_base[vertex] = base
        return base

    def _common_base(self, one: int, other: int) -> int:
        one, other = self._base(one), self._base(other)
        passed = {one, other}
        while True:
            if one != self.root:
                one = self._base(self._reached_from[self.mates[one]])
                if one in passed:
                    return one
                passed.add(one)
            one, other = other, one

    def _path(self, outer: int, single: Bits) -> list[tuple[int, int]]:
        pairs = [(outer, first(self.graph[outer] & single))]
        while outer != self.root:
            inner = self.mates[outer]
            outer = self._reached_from[inner]
            pairs.append((outer, inner))
        return pairs


class Largest(NamedTuple):
    """A largest matching, with the proof that it is one (Gallai and Edmonds).

    Each of the odd `islands` has neighbours only in the `barrier`, which is too small to serve them all.
    """

    mates: Mates
    single: Bits
    islands: list[Bits]
    barrier: Bits


def largest_matching(graph: Graph, vertices: Bits, hint: Mates | None = None) -> Largest:
    """The pairs of `hint` that fit are the start."""
    mates, waiting = _fitting(graph, vertices, hint) if hint else ({}, vertices)
    single = barrier = 0
    islands: list[Bits] = []
    starts = _scattered(first(vertices), vertices.bit_length())
    while waiting:
        root = first(waiting)
        waiting ^= 1 << root
        at_hand = graph[root] & waiting
        if at_hand:
            pairs = [(root, first(at_hand))]
        else:
            matched = (vertices & ~waiting) ^ (1 << root)
            tree = Tree(graph, mates, root, matched, starts)
            pairs = tree.path_to(waiting) or []
        if pairs:
            _, path_end = pairs[0]
            waiting ^= 1 << path_end
            for one, other in pairs:
                mates[one], mates[other] = other, one
        else:
            # No later path can pass through a full tree.
            single |= 1 << root
            islands += tree.blossoms.values()
            barrier |= vertices & ~(waiting | tree.unreached | tree.outer)
            vertices = waiting | tree.unreached
    return Largest(mates, single, islands, barrier)


def _scattered(low: int, high: int) -> Iterator[int]:
    """Searches that all began at the low end would each wade through the pairs that the others had left."""
    golden_ratio = (1 + 5**0.5) / 2
    return (low + int(step * golden_ratio % 1 * (high - low)) for step in count())


def _fitting(graph: Graph, vertices: Bits, hint: Mates) -> tuple[Mates, Bits]:
    """The pairs of the hint that are edges between these vertices, and the vertices left over."""
    mates = {}
    for one, other in hint.items():
        if one < other and one in graph and other in graph:
            pair = 1 << one | 1 << other
            if graph[one] & pair and vertices & pair == pair:
                mates[one], mates[other] = other, one
                vertices ^= pair
    return mates, vertices
