"""The attack graph of a leaper on a board, in connected parts, each in an order that keeps its frontier small."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from caracole.board import Board
from caracole.board.pieces import Piece
from caracole.placements.attacks.bounds import WIDEST_FRONTIER
from caracole.placements.attacks.orders import Ends, Numbers, frontier_sizes, places_by, renumbered, thrifty_order
from caracole.runtime import Watch

Graph: TypeAlias = tuple[int, ...]
"""For each square in order, a mask in which bit d says that it attacks the square d places later."""

_NARROW_FRONTIER = 16  # up to here, a sweep takes less time than a search for another order
_MOST_REORDERED_EDGES = 200_000
# An order along no straight line has more states for its frontier, and repeats few tables.
_CROOKED_PENALTY = 4
_BITS_A_FRONTIER_SQUARE = 0.6


class AttackGraph(NamedTuple):
    """The connected `parts`, each with its number of copies, and the widest `frontier` of any.

    The parts are left out if that is over `WIDEST_FRONTIER`.
    """

    parts: Counter[Graph]
    frontier: int


def attack_graph(board: Board, piece: Piece, watch: Watch) -> AttackGraph:
    """Number the squares along the long side. Where holes or long leaps blur that, each part takes its best order.

    >>> from caracole.board.pieces import KNIGHT
    >>> attack_graph(Board(2, 4), KNIGHT, Watch())
    AttackGraph(parts=Counter({(2, 0): 4}), frontier=1)
    """
    by_row, by_column = _cuts(board)
    numbers = _numbering(board, by_column < by_row)
    edges = _attacks(board, piece, numbers, watch)
    leaders = _leaders(edges, board.area, watch)
    places = places_by(leaders)
    starts = np.sort(places[leaders == np.arange(board.area)])
    frontier = int(frontier_sizes(edges, places).max(initial=0))
    if frontier > _NARROW_FRONTIER and (board.holes or board.wrap or piece.reach > 2):
        orders = [(places_by(leaders, key), penalty) for key, penalty in _other_orders(board, numbers, edges, watch)]
        places = _best_for_each_part([(places, 1), *orders], edges, starts, watch)
        frontier = int(frontier_sizes(edges, places).max())
    if frontier > WIDEST_FRONTIER:
        return AttackGraph(Counter(), frontier)
    masks = _masks(edges, places)
    return AttackGraph(Counter(masks[start:stop] for start, stop in pairwise([*starts.tolist(), len(masks)])), frontier)


def weighted_parts(weights: Sequence[int], edges: Iterable[tuple[int, int]]) -> Counter[tuple[Graph, tuple[int, ...]]]:
    """Split any graph on the vertices 0, 1, 2... into connected parts, each in the same order and with its weights.

    >>> weighted_parts([1, 2, 4], [(2, 0)])
    Counter({((2, 0), (1, 4)): 1, ((0,), (2,)): 1})
    """
    one, other = np.array([edge for edge in edges if edge[0] != edge[1]], np.int64).reshape(-1, 2).T
    leaders = _leaders((one, other), len(weights), Watch())
    places = places_by(leaders)
    bounds = [*places[leaders == np.arange(len(weights))].tolist(), len(weights)]
    masks, ordered = _masks((one, other), places), tuple(weights[vertex] for vertex in np.argsort(places))
    return Counter((masks[start:stop], ordered[start:stop]) for start, stop in pairwise(bounds))


def frontier_size(graph: Graph) -> int:
    """Count the most squares still to come that those already passed can attack."""
    return max(map(int.bit_count, frontiers(graph)))


def frontiers(graph: Graph) -> Iterator[int]:
    """Yield before each square, and after the last, a mask of the squares to come that those passed can attack."""
    return accumulate(graph, lambda attacked, mask: (attacked | mask) >> 1, initial=0)


def _cuts(board: Board) -> tuple[int, int]:
    return board.cols * (2 if board.wrap == "torus" else 1), board.rows * (2 if board.wrap else 1)


def _numbering(board: Board, by_column: bool) -> Numbers:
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


def _other_orders(board: Board, numbers: Numbers, edges: Ends, watch: Watch) -> Iterator[tuple[Numbers, int]]:
    """Yield keys to sort the squares by, each with the factor by which it must beat the usual order."""
    usable = numbers >= 0
    in_order = np.argsort(numbers[usable])
    for by_column in (False, True):
        yield _numbering(board, by_column)[usable][in_order], 1
    if len(edges[0]) <= _MOST_REORDERED_EDGES:
        rows, cols = np.argwhere(usable)[in_order].T
        for key in (rows + cols, rows - cols, thrifty_order(edges, board.area, watch)):
            yield key, _CROOKED_PENALTY


def _best_for_each_part(orders: list[tuple[Numbers, int]], edges: Ends, starts: Numbers, watch: Watch) -> Numbers:
    """Mix orders that give each part the same range of places, from its start."""
    work = []
    for places, penalty in orders:
        watch.check()
        sizes = frontier_sizes(edges, places)
        states = 2.0 ** np.where(sizes > WIDEST_FRONTIER, 200 + np.log2(sizes + 1), _BITS_A_FRONTIER_SQUARE * sizes)
        work.append(penalty * np.add.reduceat(states, starts))
    parts = np.searchsorted(starts, orders[0][0], side="right") - 1
    best: Numbers = np.choose(np.argmin(work, axis=0)[parts], [places for places, _ in orders])
    return best


def _attacks(board: Board, piece: Piece, numbers: Numbers, watch: Watch) -> Ends:
    edged = np.full((board.rows + 1, board.cols + 1), -1)  # its last row and column are off the board
    edged[:-1, :-1] = numbers
    earlier, later = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    for down, right in piece.moves:
        watch.check()
        rows = _moved(board.rows, down, board.wrap == "torus")
        targets = edged.take(rows, axis=0).take(_moved(board.cols, right, bool(board.wrap)), axis=1)
        onward = (numbers >= 0) & (targets > numbers)
        earlier.append(numbers[onward])
        later.append(targets[onward])
    return np.concatenate(earlier), np.concatenate(later)


def _moved(side: int, step: int, wraps: bool) -> Numbers:
    lines = np.arange(step, side + step)
    return lines % side if wraps else np.where((lines >= 0) & (lines < side), lines, side)


def _masks(edges: Ends, places: Numbers) -> Graph:
    earlier, later = renumbered(edges, places)
    distances = later - earlier
    kind = np.int64 if distances.max(initial=0) <= WIDEST_FRONTIER else object  # longer masks need Python's integers
    masks = np.zeros(len(places), kind)
    np.bitwise_or.at(masks, earlier, 1 << distances.astype(kind))
    return tuple(masks.tolist())


def _leaders(edges: Ends, squares: int, watch: Watch) -> Numbers:
    """Find the first square of each square's connected part, by joining trees and then flattening them."""
    leaders = np.arange(squares)
    earlier, later = renumbered(edges, leaders)
    while len(earlier):
        np.minimum.at(leaders, later, earlier)
        while not np.array_equal(above := leaders[leaders], leaders):
            watch.check()
            leaders = above
        one, other = leaders[earlier], leaders[later]
        apart = one != other
        earlier, later = np.minimum(one, other)[apart], np.maximum(one, other)[apart]
    return leaders
