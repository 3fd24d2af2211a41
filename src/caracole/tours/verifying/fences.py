"""Where a route may go. Whether a list counts from 0 or 1 shows only at its end, so each choice gets a fence."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caracole.board import Board, Square
from caracole.runtime import Watch
from caracole.tours.verifying.tables import CHUNK, LARGEST, Numbers
from caracole.tours.verifying.walk import Walk, square_in


class Span(NamedTuple):
    """The least and the greatest row and column of some squares."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def of(cls, squares: Numbers) -> "Span":
        rows, cols = squares[:, 0], squares[:, 1]
        return cls(int(rows.min()), int(cols.min()), int(rows.max()), int(cols.max()))

    def meets(self, other: "Span") -> bool:
        in_rows = self.top <= other.bottom and other.top <= self.bottom
        return in_rows and self.left <= other.right and other.left <= self.right


class Fence:
    """Counts the steps that leave a board whose squares count from `origin`. With no board, it has only two sides."""

    def __init__(self, board: Board | None, origin: int, *, algebraic: bool = False) -> None:
        self.origin = origin
        self.strays = 0
        self.first_stray: tuple[int, Square] | None = None
        self._rows, self._cols = (board.rows, board.cols) if board else (LARGEST, LARGEST)
        holes = np.array(list(board.holes) if board else [], np.int64).reshape(-1, 2)
        if algebraic:
            holes[:, 0] = self._rows - 1 - holes[:, 0]
        self._hole_span = Span.of(holes + origin) if len(holes) else None
        self._holes = np.sort(holes[:, 0] * self._cols + holes[:, 1])

    def check(self, squares: Numbers, span: Span, first_step: int) -> None:
        near_holes = self._hole_span is not None and span.meets(self._hole_span)
        if not near_holes and self._surrounds(span):
            return
        rows, cols = squares[:, 0] - self.origin, squares[:, 1] - self.origin
        astray = (rows < 0) | (rows >= self._rows) | (cols < 0) | (cols >= self._cols)
        if near_holes:
            astray |= self._are_holes(rows * self._cols + cols)
        self.strays += int(np.count_nonzero(astray))
        if self.strays and self.first_stray is None:
            index = int(astray.argmax())
            self.first_stray = first_step + index, square_in(squares, index)

    def first_unvisited(self, walk: Walk, board: Board, watch: Watch) -> Square:
        """Return a square that a route with too few steps has left out."""
        area = board.rows * board.cols
        for start in range(0, area, CHUNK):
            watch.check()
            places = np.arange(start, min(start + CHUNK, area))
            rows, cols = places // board.cols + self.origin, places % board.cols + self.origin
            if (left := np.flatnonzero(~(walk.has_visited(rows, cols) | self._are_holes(places)))).size:
                return int(rows[left[0]]), int(cols[left[0]])
        raise AssertionError("the route covers the board")

    def _surrounds(self, span: Span) -> bool:
        top, left, bottom, right = (edge - self.origin for edge in span)
        return top >= 0 and left >= 0 and bottom < self._rows and right < self._cols

    def _are_holes(self, places: Numbers) -> NDArray[np.bool_]:
        if not len(self._holes):
            return np.zeros(len(places), np.bool_)
        found: NDArray[np.bool_] = self._holes.take(self._holes.searchsorted(places), mode="clip") == places
        return found
