"""All the cheapest perfect matchings of a graph, by Edmonds's primal-dual method.

Each vertex and each blossom (an odd set) has a dual value, and an edge is tight when the values that it
leaves add up to its price. In the end the cheapest matchings are exactly those that use only tight edges
and leave each blossom once. An edge's price depends only on the kinds of its ends, so vertices of one kind
and one value are handled together.

All values start at 0. A largest matching is sought among the tight edges, with each blossom shrunk to one
vertex. If it is not perfect, it names islands that have too few neighbours, the barrier. The islands become
blossoms, their values rise and those of the barrier fall, until a new edge is tight or a blossom is worth
nothing and is opened. That is repeated until the matching is perfect, and it is then carried into the blossoms.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.engine.pairing.matching.bits import Bits, Graph, first, members, union
from tournaments.engine.pairing.matching.largest import Largest, Mates, largest_matching


class Cheapest(NamedTuple):
    tight: Graph
    blossoms: list[Bits]
    mates: Mates  # one of the matchings


@dataclass(slots=True)
class _Blossom:
    vertices: Bits
    nested: list["_Blossom"]
    dual: int = 0


def _vertices_in(blossoms: list[_Blossom]) -> Bits:
    return union([blossom.vertices for blossom in blossoms])


def cheapest_matchings(graph: Graph, kinds: list[Bits], prices: list[list[int]], hint: Mates) -> Cheapest:
    """The graph must have a perfect matching. `prices[i][j]` is that of an edge between two of the kinds."""
    duals = _Duals(graph, kinds, prices)
    while True:
        shrunk, vertices = _shrunk(duals.tight, duals.vertices, duals.blossoms)
        found = largest_matching(shrunk, vertices, hint)
        if not found.single:
            return _unfolded(duals, found.mates)
        duals.improve(found)
        hint = hint | found.mates if duals.blossoms else found.mates


class _Duals:
    def __init__(self, graph: Graph, kinds: list[Bits], prices: list[list[int]]) -> None:
        self.graph = graph
        self.vertices = union(kinds)
        self.prices = prices
        # By kind and value. A vertex's value includes those of the blossoms around it.
        self.groups = {(kind, 0): vertices for kind, vertices in enumerate(kinds)}
        self.blossoms: list[_Blossom] = []  # the outermost
        self.tight: Graph = {}
        for vertices, row in zip(kinds, prices, strict=True):
            free = union([others for others, price in zip(kinds, row, strict=True) if not price])
            self.tight |= {vertex: graph[vertex] & free for vertex in members(vertices)}

    def improve(self, found: Largest) -> None:
        """Raise the islands and lower the barrier until an edge becomes tight or a blossom is worth 0."""
        lowered = [blossom for blossom in self.blossoms if blossom.vertices & found.barrier]
        inner = found.barrier | _vertices_in(lowered)
        outer = union(found.islands)
        for island in found.islands:
            if island.bit_count() > 1:
                self._enclose(island)
        raised = [blossom for blossom in self.blossoms if blossom.vertices & outer]
        outer |= _vertices_in(raised)

        slacks = self._slacks(outer, inner, raised)
        step = min([*slacks, *[blossom.dual for blossom in lowered]])
        self._update_tight(outer, inner, slacks[step])
        for blossom in raised:
            blossom.dual += step
        for blossom in lowered:
            blossom.dual -= step
        self._open_worthless_blossoms()
        self._regroup(outer, inner, step)

    def _open_worthless_blossoms(self) -> None:
        outermost = []
        for blossom in self.blossoms:
            if blossom.dual:
                outermost.append(blossom)
            else:
                outermost += blossom.nested
        self.blossoms = outermost

    def _regroup(self, outer: Bits, inner: Bits, step: int) -> None:
        groups: dict[tuple[int, int], Bits] = defaultdict(int)
        for change, affected in ((step, outer), (-step, inner), (0, self.vertices ^ outer ^ inner)):
            for (kind, dual), vertices in self.groups.items():
                part = vertices & affected
                if part:
                    groups[kind, dual + change] |= part
        self.groups = groups

    def _enclose(self, island: Bits) -> None:
        nested = [blossom for blossom in self.blossoms if blossom.vertices & island]
        self.blossoms = [blossom for blossom in self.blossoms if not blossom.vertices & island]
        self.blossoms.append(_Blossom(island | _vertices_in(nested), nested))

    def _slacks(self, outer: Bits, inner: Bits, raised: list[_Blossom]) -> dict[int, list[tuple[Bits, Bits]]]:
        """For each step, the pairs of sets between which it makes edges tight."""
        rising = self._groups_within(outer)
        resting = self._groups_within(self.vertices ^ outer ^ inner)
        alone = outer & ~_vertices_in(raised)
        slacks = defaultdict(list)
        for kind, dual, vertices in rising:
            reach = self._neighbours(vertices & alone)
            for blossom in raised:
                part = vertices & blossom.vertices
                if part:
                    reach |= self._neighbours(part) & ~blossom.vertices
            prices = self.prices[kind]
            for targets, rising_ends in ((resting, 1), (rising, 2)):
                for its_kind, its_dual, others in targets:
                    if others & reach:
                        # Prices count double, so that steps are whole.
                        slack = 2 * prices[its_kind] - dual - its_dual
                        slacks[slack // rising_ends].append((vertices, others))
        return slacks

    def _groups_within(self, side: Bits) -> list[tuple[int, int, Bits]]:
        """Kind, value and vertices."""
        groups = []
        for (kind, dual), vertices in self.groups.items():
            part = vertices & side
            if part:
                groups.append((kind, dual, part))
        return groups

    def _neighbours(self, vertices: Bits) -> Bits:
        graph = self.graph
        return union([graph[vertex] for vertex in members(vertices)])

    def _update_tight(self, outer: Bits, inner: Bits, tightened: list[tuple[Bits, Bits]]) -> None:
        """A blossom's value does not bear on the edges inside it: they stay as they were."""
        graph, tight = self.graph, self.tight
        around: dict[int, Bits] = {}
        for blossom in self.blossoms:
            around |= dict.fromkeys(members(blossom.vertices), blossom.vertices)
        if inner:
            for vertex in members(inner):
                tight[vertex] &= outer | around.get(vertex, 0)
            not_inner = self.vertices ^ inner
            for vertex in members(not_inner ^ outer):
                tight[vertex] &= not_inner
        gained: dict[Bits, Bits] = defaultdict(int)
        for ones, others in tightened:
            gained[ones] |= others
            gained[others] |= ones
        for ones, others in gained.items():
            for vertex in members(ones):
                tight[vertex] |= graph[vertex] & others & ~around.get(vertex, 0)


def _shrunk(graph: Graph, vertices: Bits, blossoms: list[_Blossom]) -> tuple[Graph, Bits]:
    """The graph in which each blossom's first vertex stands for all of it."""
    if not blossoms:
        return graph, vertices
    vertices &= ~_vertices_in(blossoms)
    shrunk = {vertex: graph[vertex] for vertex in members(vertices)}
    for blossom in blossoms:
        neighbours = union([graph[vertex] for vertex in members(blossom.vertices)])
        shrunk[first(blossom.vertices)] = neighbours & ~blossom.vertices
    for blossom in blossoms:
        stand_in = 1 << first(blossom.vertices)
        vertices |= stand_in
        for vertex, neighbours in shrunk.items():
            if neighbours & blossom.vertices:
                shrunk[vertex] = neighbours | stand_in
    return shrunk, vertices


def _unfolded(duals: _Duals, outermost: Mates) -> Cheapest:
    """Carry the matching into the blossoms. Whichever vertex is matched outside, the others can pair up."""
    tight = duals.tight
    mates = _between_vertices(tight, outermost, duals.blossoms)
    blossoms = list(duals.blossoms)
    for blossom in blossoms:
        door = next(1 << vertex for vertex in members(blossom.vertices) if vertex in mates)
        taken = door | union([each.vertices for each in blossom.nested if each.vertices & door])
        others = [each for each in blossom.nested if not each.vertices & door]
        shrunk, vertices = _shrunk(tight, blossom.vertices ^ taken, others)
        inside = largest_matching(shrunk, vertices)
        mates |= _between_vertices(tight, inside.mates, others)
        blossoms += blossom.nested
    return Cheapest(tight, [blossom.vertices for blossom in blossoms], mates)


def _between_vertices(tight: Graph, shrunk_mates: Mates, blossoms: list[_Blossom]) -> Mates:
    """Replace each pair that has a blossom in it by a tight edge between the two."""
    whole = {first(blossom.vertices): blossom.vertices for blossom in blossoms}
    mates = {one: other for one, other in shrunk_mates.items() if one not in whole and other not in whole}
    while whole:
        stand_in, vertices = whole.popitem()
        mate = shrunk_mates[stand_in]
        ends = whole.pop(mate, 1 << mate)
        one = next(vertex for vertex in members(vertices) if tight[vertex] & ends)
        other = first(tight[one] & ends)
        mates[one], mates[other] = other, one
    return mates
