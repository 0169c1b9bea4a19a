"""A cheapest perfect matching, by Edmonds' primal-dual method.

The libraries fall short in two ways. Costs here are integers of thousands of bits, and the graph is
complete, so its edges must stay unlisted until they can matter.

Each vertex has a dual, which includes those of the blossoms around it. No edge between two blossoms
costs less than the duals of its ends, and one that costs just that is *tight*. A perfect matching of
tight edges is a cheapest one. Costs are doubled on the way in, which keeps every dual whole.

Each unmatched vertex in turn becomes the root of a tree of tight edges, whose levels are *outer* and
*inner* by turns. As time passes, outer duals rise and inner ones fall, until an edge becomes tight. If it
leads to a matched pair, the pair joins the tree. If it joins two outer vertices, it closes an odd ring,
which is shrunk into a *blossom* and acts as one vertex until its own dual is used up. If it leads to an
unmatched vertex, the pairs along the path to the root are swapped, and both ends are matched. A heap of
*alarms* says when the next such thing is due, so that time jumps straight there.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush

Edge = tuple[int, int]
Cost = Callable[[int, int], int]  # of (u, v) with u < v; never negative


@dataclass(slots=True)
class Batch:
    floor: int  # no edge to these neighbours costs less
    neighbours: Iterable[int]


Batches = Callable[[int], Iterator[Batch]]  # all the neighbours of a vertex, by rising floors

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
        self.top = [Blossom([vertex]) for vertex in range(size)]  # the outermost around each vertex
        for vertex in range(size):
            if self.top[vertex].mate is None:
                _Tree(self).match(vertex)
        self.pairs = self._unfold()

    def list_batch(self, u: int) -> dict[int, int]:
        """List the next edges of `u`. None can be tight before a dual at one end reaches its floor."""
        batch = self.unlisted[u]
        assert batch is not None
        self.unlisted[u] = next(self.batches[u], None)
        edges, cost = self.edges, self.cost
        known = edges[u]
        new = {}
        for v in batch.neighbours:
            if v != u and v not in known:
                doubled = 2 * (cost(u, v) if u < v else cost(v, u))
                new[v] = known[v] = edges[v][u] = doubled
        return new

    def possible_edges(self, margin: int) -> Iterator[Edge]:
        """Every edge of every matching that costs at most `margin` more than this one, among others."""
        duals = self.duals
        for u, dual in enumerate(duals):
            batch = self.unlisted[u]
            while batch and batch.floor <= dual + margin:
                self.list_batch(u)
                batch = self.unlisted[u]
        for u, edges in enumerate(self.edges):
            reach = duals[u] + 2 * margin
            yield from [(u, v) for v, cost in edges.items() if u < v and cost <= reach + duals[v]]

    def dissolve(self, blossom: Blossom) -> tuple[list[Blossom], list[Edge]]:
        """Free the children and match them. They and their ring are returned from the base on."""
        assert blossom.mate is not None
        for child in blossom.children:
            for vertex in child.vertices:
                self.top[vertex] = child
        inside, _ = blossom.mate
        base = blossom.children.index(self.top[inside])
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
            if mate and vertex == min(mate):
                pairs.append(mate)
        return pairs


def cheapest_pairs(size: int, cost: Cost) -> list[Edge]:
    """For graphs small enough to list whole."""
    everyone = [Batch(floor=0, neighbours=range(size))]
    return Matching(size, cost, lambda _: iter(everyone)).pairs


# The kinds of alarm: an edge is tight, a batch is to be listed, an inner blossom's dual has run out.
_EDGE, _BATCH, _EXPANSION = range(3)


class _Tree:
    """One alternating tree, grown from an unmatched root until it reaches another unmatched vertex.

    A labelled dual is stored as it would have been at time 0, so that time passes at no cost.
    """

    def __init__(self, matching: Matching) -> None:
        self.matching = matching
        self.top, self.duals = matching.top, matching.duals
        self.now = 0
        self.alarms: list[tuple[int, int, int, int]] = []  # time, kind and two vertices
        self.unscanned: list[int] = []
        # For a vertex that is not outer: the least of cost minus dual over outer vertices, and which.
        self.least: dict[int, int] = {}
        self.nearest: dict[int, int] = {}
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
            elif self._alarm_comes_first():
                self.now, kind, u, v = heappop(self.alarms)
                self._handle(kind, u, v)
            else:
                assert self.way_out, "a complete graph of even order has a perfect matching"
                self.now = self.deadline
        self._augment(*self.way_out)
        self._clear_labels()

    def _alarm_comes_first(self) -> bool:
        if not self.alarms:
            return False
        time, _, _, _ = self.alarms[0]
        return not self.way_out or time < self.deadline

    def _clear_labels(self) -> None:
        for blossom in self.labelled:
            self._relabel(blossom, UNLABELLED)
        # A blossom with no dual would only be in the way of later trees.
        for blossom in reversed(self.labelled):
            if blossom.children and not blossom.dual and self.top[blossom.vertices[0]] is blossom:
                self.matching.dissolve(blossom)

    def _handle(self, kind: int, u: int, v: int) -> None:
        """Alarms are never withdrawn, so each is checked for still being true."""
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
        batch = self.matching.unlisted[vertex]
        if batch:
            heappush(self.alarms, (batch.floor - self.duals[vertex], _BATCH, vertex, vertex))

    def _scan(self, u: int, edges: dict[int, int]) -> None:
        """Work out when each edge of an outer vertex will be tight."""
        top, duals = self.top, self.duals
        least, nearest = self.least, self.nearest
        own, dual = top[u], duals[u]
        tight = []
        for v, cost in edges.items():
            other = top[v]
            if other is own:
                continue
            left = cost - dual
            if other.label == OUTER:
                time = (left - duals[v]) >> 1  # both ends rise
            elif v in least and least[v] <= left:
                continue
            else:
                least[v] = left
                nearest[v] = u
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
                heappush(self.alarms, (time, _EDGE, u, v))
        for v in tight:
            self._follow(u, v)

    def _follow(self, u: int, v: int) -> None:
        other = self.top[v]
        if other.label == UNLABELLED:
            assert other.mate is not None
            self._make_inner(other, (v, u))
            _, mate = other.mate
            self._make_outer(self.top[mate])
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
            inside, _ = up
            heappush(self.alarms, (blossom.dual, _EXPANSION, inside, inside))

    def _path_to_root(self, vertex: int) -> list[Blossom]:
        blossom = self.top[vertex]
        path = [blossom]
        while blossom.up:
            _, parent = blossom.up
            blossom = self.top[parent]
            path.append(blossom)
        return path

    def _shrink(self, u: int, v: int) -> None:
        """The edge closes an odd ring, which becomes one outer blossom."""
        left, right = self._path_to_root(u), self._path_to_root(v)
        while left and right and left[-1] is right[-1]:
            base = left.pop()
            right.pop()
        left.reverse()
        way_down = [each.up[::-1] for each in left if each.up]
        way_up = [each.up for each in right if each.up]
        blossom = Blossom(
            vertices=[],
            children=[base, *left, *right],
            ring=[*way_down, (u, v), *way_up],
            mate=base.mate,
            up=base.up,
            label=OUTER,
            dual=-self.now,
        )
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
        inside, _ = blossom.up
        door = children.index(self.top[inside])
        if door % 2:
            steps = [(v, u) for u, v in ring[door:]]
        else:
            steps = ring[:door][::-1]
        self._make_inner(children[door], blossom.up)
        for (outer, _), (inner, parent) in zip(steps[::2], steps[1::2], strict=True):
            self._make_outer(self.top[outer])
            self._make_inner(self.top[inner], (inner, parent))
        for child in children:
            if child.label == UNLABELLED:
                self._await_edge_into(child)

    def _await_edge_into(self, blossom: Blossom) -> None:
        """Only the first to be tight matters: it puts the blossom back in the tree."""
        alarms = []
        for v in blossom.vertices:
            if v in self.nearest:
                time = self.least[v] - self.duals[v]
                alarms.append((time, _EDGE, self.nearest[v], v))
        if alarms:
            heappush(self.alarms, min(alarms))

    def _augment(self, u: int, v: int) -> None:
        """Match the edge, and swap the matched and unmatched edges from there to the root."""
        inners = self._path_to_root(u)[1::2]
        unmatched = [inner.up for inner in inners if inner.up]
        for x, y in [(u, v), *unmatched]:
            self.top[x].mate, self.top[y].mate = (x, y), (y, x)
