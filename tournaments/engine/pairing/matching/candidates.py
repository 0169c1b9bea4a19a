"""A set of perfect matchings that is narrowed, one demand after another, without ever being listed."""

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
            kinds, prices = self._price_list(charges)
            self.graph, self.fences, self.mates = cheapest_matchings(self.graph, kinds, prices, self.mates)
        else:
            for charge in charges:
                self._forbid(charge.ones, charge.others)

    def prefer(self, vertex: int, partners: Bits) -> bool:
        """Keep the candidates that give the vertex one of these partners, if there are any."""
        granted = self._reach(vertex, partners)
        self._forbid(1 << vertex, self.vertices & ~partners if granted else partners)
        return granted

    def settle(self, vertex: int, partners: Bits) -> int:
        """Give the vertex the first of these partners that any candidate does, and set the two aside."""
        while not self._reach(vertex, 1 << (mate := first(self.graph[vertex] & self.vertices & partners))):
            self._forbid(1 << vertex, 1 << mate)
        self.vertices ^= 1 << vertex | 1 << mate
        del self.mates[vertex], self.mates[mate]
        return mate

    def _reach(self, vertex: int, partners: Bits) -> bool:
        """Make the candidate at hand one that gives the vertex such a partner, if there is one."""
        partners &= self.graph[vertex] & self.vertices
        if partners and not partners >> self.mates[vertex] & 1 and not self._reroute(vertex, first(partners)):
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
        if self.fences:
            before = sum([self._crossings(one, mates[one]) for pair in pairs for one in pair])
            if 2 * sum([self._crossings(*pair) for pair in pairs]) > before:
                return False
        for one, other in pairs:
            mates[one], mates[other] = other, one
        return True

    def _crossings(self, one: int, other: int) -> int:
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

    def _price_list(self, charges: Sequence[Charge]) -> tuple[list[Bits], list[list[int]]]:
        """Vertices that no charge or fence tells apart are of one kind."""
        kinds = [self.vertices]
        for cut in {*self.fences, *[side for charge in charges for side in (charge.ones, charge.others)]}:
            kinds = [part for kind in kinds for part in (kind & cut, kind & ~cut) if part]

        # Crossing one more fence must cost more than any matching can save on the charges.
        toll = self.vertices.bit_count() * sum([charge.price for charge in charges])
        within = [sum([1 << at for at, fence in enumerate(self.fences) if fence & kind]) for kind in kinds]
        prices = [[toll * (one ^ other).bit_count() for other in within] for one in within]
        for charge in charges:
            ones, others = ([at for at, kind in enumerate(kinds) if kind & side] for side in charge[:2])
            for one, other in {*product(ones, others), *product(others, ones)}:
                prices[one][other] += charge.price
        return kinds, prices
