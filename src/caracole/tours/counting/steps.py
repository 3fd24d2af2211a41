"""The order in which a sweep decides the edges of a graph.

It takes the vertices in turn, each with all its edges to later ones. The frontier lists the vertices that have been met
and not passed, in order, so the vertex in turn is always in slot 0.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

Graph: TypeAlias = Sequence[Sequence[int]]
"""The neighbours of each vertex."""


class Step(NamedTuple):
    """One edge, from slot 0 to `slot`, once the first `passed` slots have gone and the `opened` ones have come."""

    passed: int
    opened: tuple[int, ...]
    slot: int
    width: int  # of the frontier
    least: tuple[int, int]  # edges that each end must have by now, since too few are left to decide
    has_met_all: bool


def steps_of(graph: Graph) -> Iterator[Step]:
    """Yield a step for each edge.

    >>> [(step.slot, step.width) for step in steps_of([[1, 2], [0, 2], [0, 1]])]
    [(1, 2), (2, 3), (1, 2)]
    """
    undecided, frontier, met = list(map(len, graph)), list[int](), set[int]()
    for vertex, neighbours in enumerate(graph):
        # An edge that widens the frontier waits until last.
        for other in sorted((other for other in neighbours if other > vertex), key=lambda v: (v not in met, v)):
            passed = bisect_left(frontier, vertex)
            del frontier[:passed]
            opened = []
            for end in vertex, other:
                undecided[end] -= 1
                if end not in met:
                    met.add(end)
                    opened.append(bisect_left(frontier, end))
                    frontier.insert(opened[-1], end)
            least = 2 - undecided[vertex], 2 - undecided[other]
            yield Step(passed, tuple(opened), frontier.index(other), len(frontier), least, len(met) == len(graph))
