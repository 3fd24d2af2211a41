"""A largest placement on a ragged map, by eliminating one square at a time (Dechter's bucket elimination).

A square is replaced by a table: the most pieces that it and those eliminated before it give, for each way to fill
its neighbours. The tables stay small where the map is thin in many directions, though it may be wide in all.
"""

from heapq import heapify, heappop, heappush
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caracole.placements.finding.conflicts import Conflicts, reserve
from caracole.placements.finding.rules import OutOfReach

_WIDEST = 24  # neighbours: a table has 2 to this power entries
_MOST_ENTRIES = 200_000_000
_BYTES_AN_ENTRY, _BYTES_WHILE_SUMMING = 5, 16


class _Table(NamedTuple):
    """Has an axis for each vertex, in rising order: 0 for empty and 1 for taken."""

    vertices: list[int]
    most: NDArray[np.int32]


def largest_by_elimination(graph: Conflicts) -> list[int]:
    """Return a leaper's placement with the most pieces, or raise `OutOfReach`."""
    if graph.lines or any(len(ends) > 2 * _WIDEST for ends in graph.leaps):
        raise OutOfReach
    plan = _plan(graph)
    sizes = [2 ** len(scope) for scope in plan.values()]
    if sum(sizes) > _MOST_ENTRIES:
        raise OutOfReach
    reserve(sum(sizes) * _BYTES_AN_ENTRY + max(sizes, default=0) * _BYTES_WHILE_SUMMING, graph.watch)
    turn = {vertex: index for index, vertex in enumerate(plan)}
    buckets: dict[int, list[_Table]] = {vertex: [] for vertex in plan}
    takes = {}
    for vertex, scope in plan.items():
        without, with_piece = _outcomes(graph, vertex, scope, buckets.pop(vertex))
        takes[vertex] = with_piece >= without
        if scope:
            buckets[min(scope, key=turn.__getitem__)].append(_Table(scope, np.maximum(without, with_piece)))
    taken: set[int] = set()
    for vertex, scope in reversed(plan.items()):
        if takes[vertex][tuple(int(other in taken) for other in scope)]:
            taken.add(vertex)
    return sorted(taken)


def _outcomes(graph: Conflicts, vertex: int, scope: list[int], tables: list[_Table]) -> list[NDArray[np.int32]]:
    """Tabulate the most pieces with the vertex empty and with it taken, which is -1 beside a piece that attacks it."""
    outcomes = [np.full((2,) * len(scope), held, np.int32) for held in (0, 1)]
    for table in tables:
        shape = [1 + (other in table.vertices) for other in scope]
        for held, outcome in enumerate(outcomes):
            graph.watch.check()
            outcome += table.most.take(held, table.vertices.index(vertex)).reshape(shape)
    for axis, other in enumerate(scope):
        if other in graph.leaps[vertex]:
            graph.watch.check()
            np.moveaxis(outcomes[1], axis, 0)[1] = -1
    return outcomes


def _plan(graph: Conflicts) -> dict[int, list[int]]:
    """Order the vertices, each with its neighbours at its turn. The next is one that joins few strangers."""
    linked = {vertex: set(ends) for vertex, ends in enumerate(graph.leaps)}

    def entry(vertex: int) -> tuple[int, int, int]:
        near = linked[vertex]
        return sum(len(near - linked[other]) - 1 for other in near), len(near), vertex

    plan: dict[int, list[int]] = {}
    heapify(queue := [(0, 0, vertex) for vertex in linked])  # too low, so each is worked out when it first comes up
    while queue:
        graph.watch.check()
        if (vertex := (stored := heappop(queue))[-1]) in plan:
            continue
        if (fresh := entry(vertex)) > stored:
            heappush(queue, fresh)
            continue
        if len(near := linked.pop(vertex)) > _WIDEST:
            raise OutOfReach
        plan[vertex] = sorted(near)
        for other in near:
            linked[other] = (linked[other] | near) - {other, vertex}
        for other in near:
            heappush(queue, entry(other))
    return plan
