"""Which squares attack which, on a board of any size."""

from collections.abc import Hashable, Iterable, Iterator
from math import gcd
from typing import TypeAlias

from caracole.board import Board, Square
from caracole.board.pieces import Move, Piece
from caracole.runtime import Watch

Line: TypeAlias = tuple[int, int, int]
"""The number of a direction, and a square that stands for all those that a ride in this direction joins."""

SQUARES_A_CHECK = 256


class OutOfReach(Exception):
    """A method has spent its effort, and proved nothing."""


class Rules:
    """A piece on a board. Two squares attack each other if a leap joins them, or if they share a line.

    >>> from caracole.board.pieces import as_piece
    >>> rules = Rules(Board(3, 3), as_piece("empress"))
    >>> rules.leaps_from((0, 0)), rules.lines_through((0, 0))
    ([(1, 2), (2, 1)], [(0, 0, 0), (1, 0, 0)])
    """

    def __init__(self, board: Board, piece: Piece) -> None:
        self.board = board
        self.piece = piece
        self.directions = [ride for ride in piece.rides if ride > (0, 0)]
        self.moves_as_rook = piece.takes_rows
        self.moves_as_bishop = (1, 1) in piece.rides

    def leaps_from(self, square: Square) -> list[Square]:
        """List the usable squares that one leap reaches. On a wrapped board one may come twice."""
        (row, col), board = square, self.board
        rows, cols, holes = board.rows, board.cols, board.holes
        ends = [(row + down, col + right) for down, right in self.piece.moves]
        if board.wrap:
            ends = [(r % rows if board.wrap == "torus" else r, c % cols) for r, c in ends]
        return [end for end in ends if 0 <= end[0] < rows and 0 <= end[1] < cols and end != square and end not in holes]

    def lines_through(self, square: Square) -> list[Line]:
        return [(number, *self._base(square, step)) for number, step in enumerate(self.directions)]

    def marks(self, square: Square) -> tuple[list[Hashable], list[Hashable]]:
        """Return what a piece here needs to itself, and what it denies to others: squares and lines."""
        needed: list[Hashable] = [square, *self.lines_through(square)]
        return needed, [*needed, *self.leaps_from(square)]

    def greedy(self, offered: Iterable[Square], watch: Watch) -> Iterator[Square]:
        """Yield each usable square on offer that is safe from those yielded before it."""
        denied: set[Hashable] = set()
        for count, square in enumerate(offered):
            if count % SQUARES_A_CHECK == 0:
                watch.check()
            if square not in denied and square in self.board and denied.isdisjoint(lines := self.lines_through(square)):
                denied.update([square], lines, self.leaps_from(square))
                yield square

    def attacked(self, pieces: Iterable[Square], watch: Watch) -> list[Square]:
        """List, row by row, the empty squares that a placement attacks."""
        reached: set[Square] = set()
        lines: set[Line] = set()
        for square in (held := set(pieces)):
            watch.check()
            reached.update(self.leaps_from(square))
            lines.update(self.lines_through(square))
        for square in self.board.squares() if lines else ():
            watch.check()
            if not lines.isdisjoint(self.lines_through(square)):
                reached.add(square)
        return sorted(reached - held)

    def _base(self, square: Square, step: Move) -> Square:
        """Slide a square along its line to the first row that the line meets, and then as far left as it goes."""
        (row, col), (down, right), board = square, step, self.board
        if not down:
            return row, col % (gcd(right, board.cols) if board.wrap else right)
        if board.wrap != "torus":
            col -= row // down * right
            return row % down, col % board.cols if board.wrap else col
        gap = gcd(down, board.rows)
        lap = board.rows // gap  # so many steps lead back to the same row
        steps = row // gap * pow(down // gap, -1, lap)
        return row % gap, (col - steps * right) % gcd(lap * right, board.cols)
