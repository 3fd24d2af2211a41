"""Which squares attack which, for any piece on any board."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from caracole.board import Board, Square
from caracole.board.pieces import Move, Piece


def attack_table(board: Board, piece: Piece) -> NDArray[np.bool_]:
    """Mark the differences between two squares that attack. The middle of the table stands for no difference.

    >>> from caracole.board.pieces import as_piece
    >>> attack_table(Board(2, 3), as_piece("rook")).astype(int).tolist()
    [[0, 0, 1, 0, 0], [1, 1, 0, 1, 1], [0, 0, 1, 0, 0]]
    """
    downs, rights = np.arange(1 - board.rows, board.rows), np.arange(1 - board.cols, board.cols)
    height, width = board.rows if board.wrap == "torus" else len(downs), board.cols if board.wrap else len(rights)
    marks = np.zeros((height, width), bool)
    for down, right in piece.moves:
        if most_steps(board, (down, right)):
            marks[down % height, right % width] = True
    for down, right in piece.rides:
        steps = np.arange(1, most_steps(board, (down, right)) + 1)
        marks[steps * down % height, steps * right % width] = True
    marks[0, 0] = False
    return marks[np.ix_(downs % height, rights % width)]


def most_steps(board: Board, move: Move) -> int:
    """Count how often a move can be repeated before it leaves the board, or has surely come round."""
    sides = (board.rows, move[0], board.wrap == "torus"), (board.cols, move[1], bool(board.wrap))
    to_the_edge = [(side - 1) // abs(step) for side, step, wraps in sides if step and not wraps]
    return min(to_the_edge, default=math.lcm(*(side for side, step, _ in sides if step)))


class Clashes:
    """Tells which orbits of a symmetry attack each other. An orbit is filled or left empty as a whole.

    Those that attack themselves are left out. With no symmetry, each square is an orbit.
    """

    def __init__(self, board: Board, piece: Piece, orbits: Sequence[Sequence[Square]]) -> None:
        self._table = attack_table(board, piece).ravel()
        self._middle, self._stride = len(self._table) // 2, 2 * board.cols - 1
        self.orbits = [orbit for orbit in orbits if not self._attacks_itself(orbit)]
        self._firsts = np.array([self._middle + self._offset(orbit[0]) for orbit in self.orbits], np.int64)

    def of(self, index: int) -> NDArray[np.bool_]:
        """Mark the orbits that one attacks. By symmetry it is enough to look at their first squares."""
        hit = np.zeros(len(self.orbits), bool)
        for square in self.orbits[index]:
            hit |= self._table.take(self._firsts - self._offset(square))
        return hit

    def _offset(self, square: Square) -> int:
        return square[0] * self._stride + square[1]

    def _attacks_itself(self, orbit: Sequence[Square]) -> bool:
        origin = self._middle - self._offset(orbit[0])
        return any(self._table[origin + self._offset(square)] for square in orbit[1:])
