"""Orders in which to pass the vertices of a graph, and how wide a frontier each leaves.

An order is an array that gives each vertex its place. Edges are two arrays, one for each end.
"""

from heapq import heappop, heappush
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from caracole.runtime import Watch

Numbers: TypeAlias = NDArray[np.int64]
Ends: TypeAlias = tuple[Numbers, Numbers]


def places_by(*keys: Numbers) -> Numbers:
    """Order the vertices by the first key, then by the next, and then as they are.

    >>> places_by(np.array([5, 0, 5])).tolist()
    [1, 0, 2]
    """
    places = np.empty(len(keys[0]), np.int64)
    places[np.lexsort(keys[::-1])] = np.arange(len(places))
    return places


def folded(line: int, side: int) -> int:
    """Place a line by going both ways round a ring at once, so that the last lies beside the first.

    >>> [folded(line, 5) for line in range(5)]
    [0, 2, 4, 3, 1]
    """
    return min(2 * line, 2 * (side - line) - 1)


def renumbered(edges: Ends, places: Numbers) -> Ends:
    """Name the ends by their places, the earlier first."""
    one, other = places[edges[0]], places[edges[1]]
    return np.minimum(one, other), np.maximum(one, other)


def frontier_sizes(edges: Ends, places: Numbers) -> Numbers:
    """Count, after each place, the vertices to come that have an edge to one already passed.

    >>> frontier_sizes((np.array([0, 0]), np.array([1, 2])), np.arange(3)).tolist()
    [2, 1, 0]
    """
    earlier, later = renumbered(edges, places)
    joins = np.arange(len(places))
    np.minimum.at(joins, later, earlier)
    return np.cumsum(np.bincount(joins, minlength=len(places)) - 1)


def thrifty_order(edges: Ends, vertices: int, watch: Watch) -> Numbers:
    """Always pass the vertex that adds fewest to the frontier, and of those the one that has waited longest.

    This follows corridors and rings, where no straight line is a short cut.
    """
    neighbours = _neighbours(edges, vertices)
    growth, met = [len(each) for each in neighbours], dict[int, int]()
    places, waiting = dict[int, int](), list[tuple[int, int, int]]()

    def meet(vertex: int) -> None:
        met[vertex] = len(met)
        growth[vertex] -= 1  # passing it will now take it off the frontier
        for near in neighbours[vertex]:
            growth[near] -= 1
        for changed in (vertex, *neighbours[vertex]):
            heappush(waiting, (growth[changed], met.get(changed, vertices), changed))

    for start in sorted(range(vertices), key=growth.__getitem__):
        heappush(waiting, (0, 0, start))
        while waiting:
            if (vertex := heappop(waiting)[2]) not in places:
                watch.check()
                places[vertex] = len(places)
                for near in [near for near in (vertex, *neighbours[vertex]) if near not in met]:
                    meet(near)
    return np.array([places[vertex] for vertex in range(vertices)], np.int64)


def _neighbours(edges: Ends, vertices: int) -> list[set[int]]:
    neighbours: list[set[int]] = [set() for _ in range(vertices)]
    for one, other in zip(edges[0].tolist(), edges[1].tolist(), strict=True):
        neighbours[one].add(other)
        neighbours[other].add(one)
    return neighbours
