"""The attack graph of a leaper on a board, in connected parts, numbered so that attacks stay short."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from caracole.board import Board
from caracole.board.pieces import Piece
from caracole.runtime import Watch

WIDEST_SPAN = 62
"""A square and those that it attacks must fit in the bits of a signed word."""

Graph: TypeAlias = tuple[int, ...]
"""For each square in order, a mask in which bit d says that it attacks the square d places later."""

_Numbers: TypeAlias = NDArray[np.int64]
_Attacks: TypeAlias = list[tuple[_Numbers, _Numbers]]  # for each move, the earlier squares and the later ones


class AttackGraph(NamedTuple):
    """The connected `parts`, each with its number of copies, and the most places between two squares that attack.

    The parts are left out if the span is over `WIDEST_SPAN`.
    """

    parts: Counter[Graph]
    span: int


def attack_graph(board: Board, piece: Piece, watch: Watch) -> AttackGraph:
    """Number the squares along the long side; where holes blur which that is, try both.

    >>> from caracole.board.pieces import KNIGHT
    >>> attack_graph(Board(2, 4), KNIGHT, Watch())
    AttackGraph(parts=Counter({(2, 0): 4}), span=1)
    """
    by_row, by_column = _cuts(board)
    choices = (False, True) if board.holes else (by_column < by_row,)
    graphs = (_split(_attacks(board, piece, _numbering(board, turn), watch), board.area, watch) for turn in choices)
    return min(graphs, key=lambda graph: graph.span)


def cut_width(board: Board) -> int:
    """Count the squares along the shortest cut that takes the board in two."""
    return min(_cuts(board))


def frontier_size(graph: Graph) -> int:
    """Count the most squares still to come that those already passed can attack."""
    return max(map(int.bit_count, frontiers(graph)))


def frontiers(graph: Graph) -> Iterator[int]:
    """Yield before each square, and after the last, a mask of the squares to come that those passed can attack."""
    return accumulate(graph, lambda attacked, mask: (attacked | mask) >> 1, initial=0)


def ones(mask: int) -> list[int]:
    """List the bits that are set.

    >>> ones(0b10110)
    [1, 2, 4]
    """
    bits = []
    while mask:
        bits.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return bits


def weighted_parts(weights: Sequence[int], edges: Iterable[tuple[int, int]]) -> Counter[tuple[Graph, tuple[int, ...]]]:
    """Split any graph on the vertices 0, 1, 2... into connected parts, each in the same order and with its weights.

    >>> weighted_parts([1, 2, 4], [(2, 0)])
    Counter({((2, 0), (1, 4)): 1, ((0,), (2,)): 1})
    """
    pairs = np.sort(np.array(list(edges), np.int64).reshape(-1, 2), axis=1)
    leaders = _leaders([(pairs[:, 0], pairs[:, 1])], len(weights), Watch())
    order = np.argsort(leaders, kind="stable")
    masks = [0] * len(weights)
    for earlier, later in np.argsort(order)[pairs].tolist():
        masks[earlier] |= 1 << later - earlier & ~1
    starts, ordered = np.flatnonzero(leaders[order] == order).tolist(), [weights[vertex] for vertex in order]
    return Counter(
        (tuple(masks[start:stop]), tuple(ordered[start:stop])) for start, stop in pairwise([*starts, len(masks)])
    )


def _cuts(board: Board) -> tuple[int, int]:
    return board.cols * (2 if board.wrap == "torus" else 1), board.rows * (2 if board.wrap else 1)


def _numbering(board: Board, by_column: bool) -> _Numbers:
    """Give each square its place in the order, and each hole -1."""
    usable = np.ones((board.rows, board.cols), bool)
    for hole in board.holes:
        usable[hole] = False
    numbers = np.empty(usable.shape, np.int64)
    lines, numbered = (usable.T, numbers.T) if by_column else (usable, numbers)
    order = np.arange(len(lines))
    if board.wrap == "torus" or (board.wrap and by_column):
        # Going both ways round a ring at once keeps its last line from attacking its first across the whole order.
        order = np.where(order % 2, len(lines) - 1 - order // 2, order // 2)
    numbered[order] = np.cumsum(lines[order]).reshape(lines.shape) - 1
    numbers[~usable] = -1
    return numbers


def _attacks(board: Board, piece: Piece, numbers: _Numbers, watch: Watch) -> _Attacks:
    edged = np.full((board.rows + 1, board.cols + 1), -1)  # its last row and column are off the board
    edged[:-1, :-1] = numbers
    attacks = []
    for down, right in piece.moves:
        watch.check()
        rows = _moved(board.rows, down, board.wrap == "torus")
        targets = edged.take(rows, axis=0).take(_moved(board.cols, right, bool(board.wrap)), axis=1)
        onward = (numbers >= 0) & (targets > numbers)
        attacks.append((numbers[onward], targets[onward]))
    return attacks


def _moved(side: int, step: int, wraps: bool) -> _Numbers:
    lines = np.arange(step, side + step)
    return lines % side if wraps else np.where((lines >= 0) & (lines < side), lines, side)


def _split(attacks: _Attacks, squares: int, watch: Watch) -> AttackGraph:
    leaders = _leaders(attacks, squares, watch)
    order = np.argsort(leaders, kind="stable")
    place = np.empty(squares, np.int64)
    place[order] = np.arange(squares)
    masks, span = np.zeros(squares, np.int64), 0
    for earlier, later in attacks:
        watch.check()
        distance = place[later] - place[earlier]
        span = max(span, int(distance.max(initial=0)))
        masks[place[earlier]] |= 1 << np.minimum(distance, WIDEST_SPAN)
    if span > WIDEST_SPAN:
        return AttackGraph(Counter(), span)
    starts, listed = np.flatnonzero(leaders[order] == order).tolist(), tuple(masks.tolist())
    return AttackGraph(Counter(listed[start:stop] for start, stop in pairwise([*starts, squares])), span)


def _leaders(attacks: _Attacks, squares: int, watch: Watch) -> _Numbers:
    """Find the first square of each square's connected part, by joining trees and then flattening them."""
    leaders = np.arange(squares)
    earlier, later = (np.concatenate(ends) for ends in zip(*attacks, strict=True))
    while len(earlier):
        np.minimum.at(leaders, later, earlier)
        while not np.array_equal(above := leaders[leaders], leaders):
            watch.check()
            leaders = above
        one, other = leaders[earlier], leaders[later]
        apart = one != other
        earlier, later = np.minimum(one, other)[apart], np.maximum(one, other)[apart]
    return leaders
