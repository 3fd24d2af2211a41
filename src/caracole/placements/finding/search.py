"""Backtracking over groups of squares that all attack each other, so that each group holds one piece or none."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from caracole.messages import Message
from caracole.placements.attacks.masks import mask_of, ones
from caracole.placements.finding.conflicts import Conflicts
from caracole.placements.finding.dice import Dice
from caracole.placements.finding.matching import largest_by_matching
from caracole.placements.finding.rules import OutOfReach

_EMPTY = -1  # the choice to leave a group empty
_STEPS_A_NODE = 30  # beside one for each group
_BITS_A_STEP = 1500  # longer masks make each step dearer
_QUICK_RESTARTS = 40

_Order: TypeAlias = Callable[[list[int]], list[int]]  # puts a group's free squares, and _EMPTY, in the order to try
_Trail: TypeAlias = "tuple[int, _Trail] | None"  # the last piece placed, and those before it


class _Node(NamedTuple):
    free: int  # a mask of the squares that may still be taken
    wanted: int
    trail: _Trail


class Search:
    """Branches on the group with the fewest free squares, and turns back when too few groups have any."""

    def __init__(self, graph: Conflicts) -> None:
        self._masks, self._watch = graph.masks, graph.watch
        self.groups = min(_partitions(graph), key=len)
        self._node_cost = _STEPS_A_NODE + len(self.groups) * (1 + len(self._masks) // _BITS_A_STEP)

    def one(self, k: int, effort: int) -> list[int] | None:
        """Return a placement, or None if there is none. Early bad luck is shed by starting again in a new order."""
        dice = Dice(0)

        def shuffled(free: list[int]) -> list[int]:
            return [*(free[place] for place in dice.shuffled(len(free))), _EMPTY]

        quick = 4 * (k + 1) * self._node_cost
        for _ in range(min(_QUICK_RESTARTS, effort // quick)):
            try:
                return next(self._placements(k, shuffled, quick), None)
            except OutOfReach:
                continue
        return next(self._placements(k, lambda free: [*free, _EMPTY], effort), None)

    def every(self, known: Sequence[int], effort: float = math.inf) -> Iterator[list[int]]:
        """Yield each placement as large as a known one. Starting from that one spares a long wait for the first."""
        first = set(known)

        def known_first(free: list[int]) -> list[int]:
            return sorted([_EMPTY, *free], key=lambda vertex: vertex not in first)

        return self._placements(len(known), known_first, effort)

    def _placements(self, k: int, order: _Order, effort: float) -> Iterator[list[int]]:
        activity = Message("Searching for placements")
        stack = [_Node((1 << len(self._masks)) - 1, k, None)]
        while stack:
            self._watch.progress(activity)
            if (effort := effort - self._node_cost) < 0:
                raise OutOfReach
            if (node := stack.pop()).wanted:
                stack += reversed(list(self._children(node, order)))
            else:
                yield _unwound(node.trail)

    def _children(self, node: _Node, order: _Order) -> Iterator[_Node]:
        open_groups = [rest for group in self.groups if (rest := group & node.free)]
        if (spare := len(open_groups) - node.wanted) < 0:
            return
        group = min(open_groups, key=int.bit_count)
        if not spare and group.bit_count() == 1:
            yield from self._forced(node, [rest.bit_length() - 1 for rest in open_groups if rest.bit_count() == 1])
            return
        for vertex in order(ones(group)):
            if vertex != _EMPTY:
                yield self._placed(node, vertex)
            elif spare:
                yield node._replace(free=node.free & ~group)

    def _forced(self, node: _Node, vertices: list[int]) -> Iterator[_Node]:
        """Take in one step the last squares of groups that must all be filled, unless they attack each other."""
        for vertex in vertices:
            if not node.free >> vertex & 1:
                return
            node = self._placed(node, vertex)
        yield node

    def _placed(self, node: _Node, vertex: int) -> _Node:
        return _Node(node.free & ~self._masks[vertex], node.wanted - 1, (vertex, node.trail))


def _unwound(trail: _Trail) -> list[int]:
    vertices = []
    while trail:
        vertex, trail = trail
        vertices.append(vertex)
    return vertices


def _partitions(graph: Conflicts) -> Iterator[list[int]]:
    """Yield ways to divide the squares into groups: by the lines of each direction, by pairs, and greedily."""
    for direction in range(len(graph.rules.directions)):
        yield [mask_of(members) for line, members in graph.lines.items() if line[0] == direction]
    if not graph.lines and (matched := largest_by_matching(graph)):
        singles = set(range(len(graph.squares))).difference(*matched.pairs)
        yield [*map(mask_of, matched.pairs), *(1 << vertex for vertex in sorted(singles))]
    yield list(_greedy_groups(graph))


def _greedy_groups(graph: Conflicts) -> Iterator[int]:
    left = (1 << len(graph.squares)) - 1
    while left:
        graph.watch.check()
        group, able = 0, left
        while able:
            vertex = (able & -able).bit_length() - 1
            group |= 1 << vertex
            able &= graph.masks[vertex] & ~group
        left &= ~group
        yield group
