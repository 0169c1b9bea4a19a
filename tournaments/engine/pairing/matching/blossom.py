"""A cheapest perfect matching, by Edmonds' primal-dual method.

The libraries fall short in two ways. Costs here are integers of thousands of bits, and the graph is
complete, so its edges must stay unlisted until they can matter.

Each vertex has a dual, which includes those of the blossoms around it. No edge between two blossoms
costs less than the duals of its ends, and one that costs just that is *tight*. A perfect matching of
tight edges is a cheapest one. Costs are doubled on the way in, which keeps every dual whole.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush

Edge = tuple[int, int]
Cost = Callable[[int, int], int]  # of (u, v) with u < v; never negative
# All the neighbours of a vertex in batches, each with a floor under its costs. The floors must rise.
Batches = Callable[[int], Iterator[tuple[int, Iterable[int]]]]

# A label is also the rate at which a dual moves while the tree grows.
OUTER, UNLABELLED, INNER = 1, 0, -1


@dataclass(slots=True, eq=False)
class Blossom:
    """One vertex, or an odd ring of blossoms. Its inside is matched only when it is dissolved."""

    vertices: list[int]
    children: Sequence["Blossom"] = ()
    ring: Sequence[Edge] = ()  # ring[i] leads from children[i] to the next
    mate: Edge | None = None  # from the inside out, like `up`
    up: Edge | None = None  # towards the root of the tree
    label: int = UNLABELLED
    dual: int = 0


class Matching:
    """Vertices are matched in order, so the search stays local when near ones are cheap to join."""

    def __init__(self, size: int, cost: Cost, batches: Batches) -> None:
        self.cost = cost
        self.edges: list[dict[int, int]] = [{} for _ in range(size)]
        self.batches = [batches(vertex) for vertex in range(size)]
        self.unlisted = [next(each, None) for each in self.batches]
        self.duals = [0] * size
        self.top = [Blossom([vertex]) for vertex in range(size)]
        for vertex in range(size):
            if self.top[vertex].mate is None:
                _Tree(self).match(vertex)
        self.pairs = self._unfold()

    def list_batch(self, u: int) -> dict[int, int]:
        """List the next edges of `u`. None can be tight before a dual at one end reaches its floor."""
        batch, known, cost = self.unlisted[u], self.edges[u], self.cost
        assert batch is not None
        self.unlisted[u] = next(self.batches[u], None)
        new = {v: 2 * (cost(u, v) if u < v else cost(v, u)) for v in batch[1] if v != u and v not in known}
        known.update(new)
        for v, doubled in new.items():
            self.edges[v][u] = doubled
        return new

    def possible_edges(self, margin: int) -> Iterator[Edge]:
        """Every edge of every matching that costs at most `margin` more than this one, among others."""
        duals = self.duals
        for u, dual in enumerate(duals):
            while (batch := self.unlisted[u]) and batch[0] <= dual + margin:
                self.list_batch(u)
        for u, edges in enumerate(self.edges):
            reach = duals[u] + 2 * margin
            yield from [(u, v) for v, cost in edges.items() if u < v and cost <= reach + duals[v]]

    def dissolve(self, blossom: Blossom) -> tuple[list[Blossom], list[Edge]]:
        """Free the children and match them. They and their ring are returned from the base on."""
        assert blossom.mate is not None
        for child in blossom.children:
            for vertex in child.vertices:
                self.top[vertex] = child
        base = blossom.children.index(self.top[blossom.mate[0]])
        children = [*blossom.children[base:], *blossom.children[:base]]
        ring = [*blossom.ring[base:], *blossom.ring[:base]]
        children[0].mate = blossom.mate
        for u, v in ring[1::2]:
            self.top[u].mate, self.top[v].mate = (u, v), (v, u)
        return children, ring

    def _unfold(self) -> list[Edge]:
        pairs = []
        for vertex in range(len(self.top)):
            while self.top[vertex].children:
                self.dissolve(self.top[vertex])
            mate = self.top[vertex].mate
            if mate and vertex < mate[1]:
                pairs.append(mate)
        return pairs


def cheapest_pairs(size: int, cost: Cost) -> list[Edge]:
    """For graphs small enough to list whole."""
    return Matching(size, cost, lambda _: iter([(0, range(size))])).pairs


_EDGE, _BATCH, _EXPANSION = range(3)


class _Tree:
    """One alternating tree, grown from an unmatched root until it reaches another unmatched vertex.

    A labelled dual is stored as it would have been at time 0, so that time passes at no cost.
    """

    def __init__(self, matching: Matching) -> None:
        self.matching = matching
        self.top, self.duals = matching.top, matching.duals
        self.now = 0
        self.events: list[tuple[int, int, int, int]] = []  # time, kind and two vertices
        self.unscanned: list[int] = []
        # For a vertex that is not outer: the least of cost minus dual over outer vertices, and which.
        self.nearest: dict[int, tuple[int, int]] = {}
        self.labelled: list[Blossom] = []
        self.way_out: Edge | None = None  # the first edge to an unmatched vertex that will be tight
        self.deadline = 0  # and when

    def match(self, root: int) -> None:
        self._make_outer(self.top[root])
        while not (self.way_out and self.deadline == self.now):
            if self.unscanned:
                vertex = self.unscanned.pop()
                self._scan(vertex, self.matching.edges[vertex])
                self._await_batch(vertex)
            elif self.events and not (self.way_out and self.deadline <= self.events[0][0]):
                self.now, kind, u, v = heappop(self.events)
                self._handle(kind, u, v)
            else:
                assert self.way_out, "a complete graph of even order has a perfect matching"
                self.now = self.deadline
        self._augment(*self.way_out)
        for blossom in self.labelled:
            self._relabel(blossom, UNLABELLED)
        # A blossom with no dual would only be in the way of later trees.
        for blossom in reversed(self.labelled):
            if blossom.children and not blossom.dual and self.top[blossom.vertices[0]] is blossom:
                self.matching.dissolve(blossom)

    def _handle(self, kind: int, u: int, v: int) -> None:
        """Events are never withdrawn, so each is checked for still being true."""
        blossom = self.top[u]
        if kind == _BATCH:
            self._scan(u, self.matching.list_batch(u))
            self._await_batch(u)
        elif kind == _EXPANSION:
            if blossom.label == INNER and blossom.children and blossom.dual == self.now:
                self._expand(blossom)
        elif blossom is not self.top[v]:
            moved = (OUTER + self.top[v].label) * self.now
            if self.matching.edges[u][v] == self.duals[u] + self.duals[v] + moved:
                self._follow(u, v)

    def _await_batch(self, vertex: int) -> None:
        if batch := self.matching.unlisted[vertex]:
            heappush(self.events, (batch[0] - self.duals[vertex], _BATCH, vertex, vertex))

    def _scan(self, u: int, edges: dict[int, int]) -> None:
        """Work out when each edge of an outer vertex will be tight."""
        top, duals, nearest = self.top, self.duals, self.nearest
        own, dual = top[u], duals[u]
        tight = []
        for v, cost in edges.items():
            other = top[v]
            if other is own:
                continue
            left = cost - dual
            if other.label == OUTER:
                time = (left - duals[v]) >> 1
            elif v in nearest and nearest[v][0] <= left:
                continue
            else:
                nearest[v] = left, u
                if other.label == INNER:
                    continue
                time = left - duals[v]
            if self.way_out and time >= self.deadline:
                continue
            if other.mate is None and other.label == UNLABELLED:
                self.way_out, self.deadline = (u, v), time
                if time == self.now:
                    return
            elif time == self.now:
                tight.append(v)
            else:
                heappush(self.events, (time, _EDGE, u, v))
        for v in tight:
            self._follow(u, v)

    def _follow(self, u: int, v: int) -> None:
        other = self.top[v]
        if other.label == UNLABELLED:
            assert other.mate is not None
            self._make_inner(other, (v, u))
            self._make_outer(self.top[other.mate[1]])
        elif other.label == OUTER and other is not self.top[u]:
            self._shrink(u, v)

    def _relabel(self, blossom: Blossom, label: int) -> None:
        if label != blossom.label and self.now:
            shift = (blossom.label - label) * self.now
            blossom.dual += shift
            for vertex in blossom.vertices:
                self.duals[vertex] += shift
        blossom.label = label

    def _make_outer(self, blossom: Blossom) -> None:
        self._relabel(blossom, OUTER)
        self.labelled.append(blossom)
        blossom.up = blossom.mate
        self.unscanned += blossom.vertices

    def _make_inner(self, blossom: Blossom, up: Edge) -> None:
        self._relabel(blossom, INNER)
        self.labelled.append(blossom)
        blossom.up = up
        if blossom.children:
            heappush(self.events, (blossom.dual, _EXPANSION, up[0], up[0]))

    def _path_to_root(self, vertex: int) -> list[Blossom]:
        path = [self.top[vertex]]
        while up := path[-1].up:
            path.append(self.top[up[1]])
        return path

    def _shrink(self, u: int, v: int) -> None:
        """The edge closes an odd ring, which becomes one outer blossom."""
        left, right = self._path_to_root(u), self._path_to_root(v)
        while left and right and left[-1] is right[-1]:
            base = left.pop()
            right.pop()
        left.reverse()
        ring = [(each.up[1], each.up[0]) for each in left if each.up]
        ring += [(u, v), *(each.up for each in right if each.up)]
        blossom = Blossom([], [base, *left, *right], ring, base.mate, base.up, OUTER, -self.now)
        for child in blossom.children:
            if child.label == INNER:
                self._make_outer(child)
            # Its vertices go on rising with the new blossom, while its own dual stops.
            child.dual += self.now
            child.label = UNLABELLED
            blossom.vertices += child.vertices
        for vertex in blossom.vertices:
            self.top[vertex] = blossom
        self.labelled.append(blossom)

    def _expand(self, blossom: Blossom) -> None:
        """An inner blossom's dual has run out. The even way round its ring stays in the tree."""
        assert blossom.up is not None
        self._relabel(blossom, UNLABELLED)
        children, ring = self.matching.dissolve(blossom)
        entry = children.index(self.top[blossom.up[0]])
        steps = [(v, u) for u, v in ring[entry:]] if entry % 2 else ring[:entry][::-1]
        self._make_inner(children[entry], blossom.up)
        for matched, unmatched in zip(steps[::2], steps[1::2], strict=True):
            self._make_outer(self.top[matched[0]])
            self._make_inner(self.top[unmatched[0]], unmatched)
        for child in children:
            if child.label == UNLABELLED:
                self._await_edge_into(child)

    def _await_edge_into(self, blossom: Blossom) -> None:
        """Only the first to be tight matters: it puts the blossom back in the tree."""
        edges = [(*self.nearest[v], v) for v in blossom.vertices if v in self.nearest]
        if edges:
            heappush(self.events, min((left - self.duals[v], _EDGE, u, v) for left, u, v in edges))

    def _augment(self, u: int, v: int) -> None:
        path = self._path_to_root(u)
        for x, y in [(u, v), *(inner.up for inner in path[1::2] if inner.up)]:
            self.top[x].mate, self.top[y].mate = (x, y), (y, x)
