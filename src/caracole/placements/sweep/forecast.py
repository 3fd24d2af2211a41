"""Estimating a sweep before it starts, and refusing one that would not fit or finish.

The states grow exponentially with the frontier, at a rate that depends on the piece. Two narrow strips are swept to
measure it. Estimates use floats; no count does.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from caracole.board import Board
from caracole.board.pieces import Piece
from caracole.errors import LimitExceeded
from caracole.messages import Message
from caracole.placements.crew import Crew
from caracole.placements.graph import WIDEST_SPAN, Graph, attack_graph, cut_width, frontier_size
from caracole.placements.question import DAY, LONGEST_DAYS
from caracole.placements.sweep.budget import Budget
from caracole.placements.sweep.tally import LIMB_BITS, most_limbs
from caracole.placements.sweep.transitions import first_layer, transition

MOST_SQUARES = 2_000_000
_SURELY_SMALL = 2**30  # additions, were every state possible and every count as long as it can be
_PROBE_FRONTIERS = (12, 20)
_BITS_A_SQUARE = 0.54  # of the total, for knights
_GRAPH_BYTES_A_SQUARE = 350
_EDGES_A_STATE = 1.4
_SECONDS_AN_ADDITION = 1e-9
_MOST_STATE_BITS = 900  # past this a float would overflow
# Holes and wraps make the estimate rough, so it must be this far out before it is trusted over a trial.
_DOUBT = 8


class _Growth(NamedTuple):
    """A layer's frontier, log2 of its states, and the mean and variance of the fewest pieces that give them."""

    frontier: float
    bits: float
    mean: float
    variance: float


class Request(NamedTuple):
    """The counts of 0, 1, ... `most` pieces, or the total if that is None."""

    board: Board
    piece: Piece
    most: int | None = None
    mod: int | None = None


class _Cost(NamedTuple):
    memory: float
    seconds: float


def affordable_parts(question: Request, crew: Crew) -> Counter[Graph]:
    """Return the parts of the attack graph, or raise `LimitExceeded` with an estimate and what would fit."""
    board, piece = question.board, question.piece
    squares = board.rows * board.cols
    if squares > MOST_SQUARES:
        cause = Message(
            "The sweep takes boards of up to {most:,} squares, and this one has {squares:,}.",
            most=MOST_SQUARES,
            squares=squares,
        )
        raise _Forecast(question, crew).out_of_range(cause)
    Budget(crew.watch).take(_GRAPH_BYTES_A_SQUARE * squares)
    parts, span = attack_graph(board, piece, crew.watch)
    if span > WIDEST_SPAN:
        cause = Message(
            "The board is too wide: the sweep looks {most} squares ahead, and would need to look {span:,}.",
            most=WIDEST_SPAN,
            span=span,
        )
        raise _Forecast(question, crew).out_of_range(cause)
    sizes = {(frontier_size(graph), len(graph)) for graph in parts}
    if any(2**frontier * size * _words(question, size) > _SURELY_SMALL for frontier, size in sizes):
        _Forecast(question, crew).check(sizes)
    return parts


class _Forecast:
    def __init__(self, question: Request, crew: Crew) -> None:
        self._question = question
        self._narrow, self._wide = (_probe(question.piece, frontier, crew) for frontier in _PROBE_FRONTIERS)
        self._free = crew.watch.memory_allowance()

    def check(self, sizes: set[tuple[int, int]]) -> None:
        """Refuse parts with these frontiers and numbers of squares, if they cost too much."""
        costs = [self._cost(frontier, squares) for frontier, squares in sizes]
        board = self._question.board
        doubt = _DOUBT if board.holes or board.wrap else 1
        if max(costs).memory > doubt * self._free:
            raise self._refusal(self._shortage(max(costs)))
        if (days := sum(cost.seconds for cost in costs) / DAY) > doubt * LONGEST_DAYS:
            raise self._refusal(
                Message(
                    "The count would take about {days:,} days, and the limit is {most}.",
                    days=math.ceil(days),
                    most=LONGEST_DAYS,
                )
            )

    def out_of_range(self, cause: Message) -> LimitExceeded:
        """Refuse a board that is past a fixed limit. If its width alone is too much for memory, say that instead."""
        board = self._question.board
        cost = self._plain_cost(cut_width(board), min(board.rows, board.cols))
        return self._refusal(self._shortage(cost) if cost.memory > self._free and not board.holes else cause)

    def _shortage(self, cost: _Cost) -> Message:
        if cost.memory < 2**_MOST_STATE_BITS:
            need = Message("about {size:bytes}", size=int(cost.memory))
        else:
            need = Message("over {size:bytes}", size=2**_MOST_STATE_BITS)
        return Message("The count would need {need} of memory, and {free:bytes} is free.", need=need, free=self._free)

    def _refusal(self, cause: Message) -> LimitExceeded:
        """Add to the cause a board that would fit: a shorter one as wide, or else the largest square."""
        board = self._question.board
        short, rings = min(board.rows, board.cols), 2 if board.wrap == "torus" else 1
        side = _largest(lambda side: self._fits(side, side, rings), WIDEST_SPAN)
        rows = cols = max(side, 1)
        if short <= side:
            rings = -(-cut_width(board) // short)
            length = _largest(lambda length: self._fits(short, length, rings), MOST_SQUARES // short)
            rows, cols = (short, length) if board.rows == short else (length, short)
        return LimitExceeded(
            "{cause}\nA board of up to about {rows}x{cols} would fit here.", cause=cause, rows=rows, cols=cols
        )

    def _plain_cost(self, width: int, length: int) -> _Cost:
        return self._cost(self._question.piece.reach * width + 1, min(width * length, MOST_SQUARES))

    def _fits(self, width: int, length: int, rings: int) -> bool:
        cost = self._plain_cost(width * rings, -(-length // rings))
        span = self._question.piece.reach * width * rings + (width if self._question.board.wrap else 1)
        return span <= WIDEST_SPAN and cost.memory <= self._free and cost.seconds <= LONGEST_DAYS * DAY

    def _cost(self, frontier: int, squares: int) -> _Cost:
        states, words = self._states(frontier), _words(self._question, squares)
        tables = 4 * _EDGES_A_STATE * min(frontier, squares) / self._question.piece.reach  # those of one line
        additions = states * _EDGES_A_STATE * squares * words / 2
        return _Cost(states * (tables + 2 * 9 * words + 40), additions * _SECONDS_AN_ADDITION)

    def _states(self, frontier: int) -> float:
        narrow, wide, most = self._narrow, self._wide, self._question.most
        beyond = (frontier - wide.frontier) / max(1, wide.frontier - narrow.frontier)
        _, bits, mean, variance = (far + beyond * (far - near) for near, far in zip(narrow, wide, strict=True))
        if most is not None and most < frontier:
            share = math.erfc((mean - most - 0.5) / math.sqrt(2 * max(variance, 0.25))) / 2
            bits = min(bits + math.log2(max(share, 1e-9)), _choice_bits(frontier, most))
        return float(2 ** min(bits, frontier, _MOST_STATE_BITS))


def _probe(piece: Piece, frontier: int, crew: Crew) -> _Growth:
    """Build the layers of a strip with about this frontier until they stop growing, and describe the largest."""
    width = max(1, frontier // piece.reach)
    graph = max(attack_graph(Board(width + 2 * piece.reach + 2, width), piece, crew.watch).parts, key=len)
    layer = largest = first_layer()
    for mask in graph[: (piece.reach + 1) * width]:
        _, layer = transition(layer, mask, 99, crew)
        largest = layer if len(layer.states) > len(largest.states) else largest
    fewest = largest.fewest
    return _Growth(frontier_size(graph), math.log2(len(fewest)), float(fewest.mean()), float(fewest.var()))


def _words(question: Request, squares: int) -> int:
    """Estimate the words that one state's counts take at the end."""
    most, bits = question.most, squares * _BITS_A_SQUARE
    if most is not None:
        bits = min(bits, _choice_bits(squares, most))
    limbs = int(bits / LIMB_BITS) + 1
    limbs = min(limbs, most_limbs(question.mod)) if question.mod else limbs
    return limbs * (min(most or 0, squares) + 1)


def _choice_bits(squares: int, most: int) -> float:
    """Bound log2 of the number of ways to choose at most `most` squares."""
    return most * math.log2(math.e * squares / most) if 0 < most < squares else min(most, squares)


def _largest(fits: Callable[[int], bool], most: int) -> int:
    return bisect_left(range(1, most + 1), True, key=lambda size: not fits(size))
