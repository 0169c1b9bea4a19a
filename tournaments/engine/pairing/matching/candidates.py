"""A set of perfect matchings that is narrowed, one demand after another, without ever being listed.

The set is held as a graph, some *fences* (odd sets of vertices) and one member, the candidate at hand. It
consists of the perfect matchings of the graph that cross the fences least often. A demand puts a price on
some pairs. If the candidate at hand pays nothing, those pairs are simply struck from the graph. Otherwise
`cheapest_matchings` is run, with a toll on the fences that keeps the earlier demands in force. Its tight
edges are the new graph, and its blossoms the new fences.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product, repeat
from typing import NamedTuple

from tournaments.engine.pairing.matching.bits import Bits, Graph, first, members, union
from tournaments.engine.pairing.matching.cheapest import cheapest_matchings
from tournaments.engine.pairing.matching.largest import Mates, Tree


class Charge(NamedTuple):
    """Each pair with one vertex in each of the two sets costs the price, once."""

    ones: Bits
    others: Bits
    price: int = 1


@dataclass(slots=True)
class Candidates:
    """The perfect matchings of the graph that cross the fences least often."""

    graph: Graph
    vertices: Bits  # those not yet settled
    mates: Mates  # one of the candidates
    fences: list[Bits] = field(default_factory=list)

    def copy(self) -> "Candidates":
        return replace(self, graph=dict(self.graph), mates=dict(self.mates))

    def count(self, charge: Charge) -> int:
        """How many vertices of its first set meet one of its second, in the candidate at hand."""
        ones = members(charge.ones & self.vertices)
        return sum([charge.others >> self.mates[one] & 1 for one in ones])

    def minimise(self, charges: Iterable[Charge]) -> None:
        """Keep the cheapest candidates."""
        charges = [each for each in charges if each.ones & self.vertices and each.others & self.vertices]
        if any(self.count(charge) for charge in charges):
            kinds = self._kinds(charges)
            prices = self._prices(kinds, charges)
            cheapest = cheapest_matchings(self.graph, kinds, prices, self.mates)
            self.graph = cheapest.tight
            self.fences = cheapest.blossoms
            self.mates = cheapest.mates
        else:
            for charge in charges:
                self._forbid(charge.ones, charge.others)

    def prefer(self, vertex: int, partners: Bits) -> bool:
        """Keep the candidates that give the vertex one of these partners, if there are any."""
        granted = self._reach(vertex, partners)
        ruled_out = self.vertices & ~partners if granted else partners
        self._forbid(1 << vertex, ruled_out)
        return granted

    def settle(self, vertex: int, partners: Bits) -> int:
        """Give the vertex the first of these partners that any candidate does, and set the two aside."""
        while True:
            mate = first(self.graph[vertex] & self.vertices & partners)
            if self._reach(vertex, 1 << mate):
                break
            self._forbid(1 << vertex, 1 << mate)
        self.vertices ^= 1 << vertex | 1 << mate
        del self.mates[vertex], self.mates[mate]
        return mate

    def _reach(self, vertex: int, partners: Bits) -> bool:
        """Make the candidate at hand one that gives the vertex such a partner, if there is one."""
        partners &= self.graph[vertex] & self.vertices
        if not partners:
            return False
        has_one = partners >> self.mates[vertex] & 1
        if not has_one and not self._reroute(vertex, first(partners)):
            # Where this fails too, its proof removes the edges that would fail for the same reason.
            self.minimise([Charge(1 << vertex, self.vertices ^ partners)])
        return bool(partners >> self.mates[vertex] & 1)

    def _reroute(self, vertex: int, partner: int) -> bool:
        """A short cut: pair the two, and mend the matching along any path that crosses no more fences."""
        mates = self.mates
        root, end = mates[vertex], mates[partner]
        others = self.vertices ^ (1 << vertex | 1 << partner | 1 << root | 1 << end)
        pairs = Tree(self.graph, mates, root, others, repeat(0)).path_to(1 << end)
        if pairs is None:
            return False
        pairs.append((vertex, partner))
        if self.fences and self._crosses_more(pairs):
            return False
        for one, other in pairs:
            mates[one], mates[other] = other, one
        return True

    def _crosses_more(self, pairs: list[tuple[int, int]]) -> bool:
        """Than the pairs that they would replace. Those are seen from both ends, so all count twice."""
        before = after = 0
        for one, other in pairs:
            before += self._crossings(one, self.mates[one]) + self._crossings(other, self.mates[other])
            after += 2 * self._crossings(one, other)
        return after > before

    def _crossings(self, one: int, other: int) -> int:
        """The number of fences with just one of the two inside."""
        pair = 1 << one | 1 << other
        return sum([0 != fence & pair != pair for fence in self.fences])

    def _forbid(self, ones: Bits, others: Bits) -> None:
        graph = self.graph
        touching = [vertex for vertex in members(ones & self.vertices) if graph[vertex] & others]
        others &= self.vertices & union([graph[vertex] for vertex in touching])
        for vertices, banned in ((touching, others), (members(others), ones)):
            allowed = self.vertices & ~banned
            for vertex in vertices:
                graph[vertex] &= allowed

    def _kinds(self, charges: Sequence[Charge]) -> list[Bits]:
        """Vertices that no charge or fence tells apart are of one kind."""
        cuts = set(self.fences)
        for charge in charges:
            cuts.update((charge.ones, charge.others))
        kinds = [self.vertices]
        for cut in cuts:
            parts: list[Bits] = []
            for kind in kinds:
                parts += (kind & cut, kind & ~cut)
            kinds = [part for part in parts if part]
        return kinds

    def _prices(self, kinds: list[Bits], charges: Sequence[Charge]) -> list[list[int]]:
        """Of an edge between each two kinds."""
        # Crossing one more fence must cost more than any matching can save on the charges.
        toll = self.vertices.bit_count() * sum([charge.price for charge in charges])
        fences_around = [self._fences_around(kind) for kind in kinds]
        prices = []
        for own in fences_around:
            prices.append([toll * (own ^ theirs).bit_count() for theirs in fences_around])
        for charge in charges:
            ones = [index for index, kind in enumerate(kinds) if kind & charge.ones]
            others = [index for index, kind in enumerate(kinds) if kind & charge.others]
            for one, other in {*product(ones, others), *product(others, ones)}:
                prices[one][other] += charge.price
        return prices

    def _fences_around(self, kind: Bits) -> Bits:
        return sum([1 << index for index, fence in enumerate(self.fences) if fence & kind])
