"""Following a route square by square, with one bit of memory for each square of the rectangle that it spans."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caracole.board import Square
from caracole.runtime import Watch, allowance_for
from caracole.runtime.kernels import kernel
from caracole.tours.verifying.tables import Numbers, too_large

FINE, NO_MOVE, REPEAT, UNCHARTED = range(4)
_TILE = 4  # a 16-bit word holds 4x4 squares, which wastes little on a narrow board, whichever way it lies
_WORTH_COMPILING = 100_000  # squares


class Stumble(NamedTuple):
    """A step that is no move from the square `before`, or a repeat of the step `earlier` (None if long past)."""

    cause: int
    step: int
    square: Square
    before: Square
    earlier: int | None


class Walk:
    """A route that is given in chunks. It needs no board: its record of visits grows with the route."""

    def __init__(self, watch: Watch) -> None:
        self.length = 0
        self.first: Square = (0, 0)
        self.last: Square = (0, 0)
        self.stumble: Stumble | None = None
        self._watch = watch
        self._tiles = np.zeros((1, 1), np.uint16)
        self._corner: Square = (0, 0)

    @property
    def comes_home(self) -> bool:
        """Whether the only repeat is the first square, written again at the end."""
        stumble = self.stumble
        if stumble is None or stumble.cause != REPEAT:
            return False
        return stumble.step == self.length - 1 and stumble.before != stumble.square == self.first

    @property
    def closes(self) -> bool:
        (row, col), (first_row, first_col) = self.last, self.first
        return self.comes_home or abs((row - first_row) * (col - first_col)) == 2

    def extend(self, squares: Numbers) -> None:
        """Take the next squares. After a stumble they are only counted."""
        if not self.length:
            self.first = square_in(squares, 0)
            self.last = self.first[0] - 1, self.first[1] - 2  # as if the knight had come from there
            self._corner = self._lowest_near_start(squares)
        if self.stumble is None:
            self._follow(squares)
        self.length += len(squares)
        self.last = square_in(squares, -1)

    def has_visited(self, rows: Numbers, cols: Numbers) -> NDArray[np.bool_]:
        rows, cols = rows - self._corner[0], cols - self._corner[1]
        height, width = self._tiles.shape
        charted = (rows >= 0) & (rows < _TILE * height) & (cols >= 0) & (cols < _TILE * width)
        tiles = self._tiles[rows // _TILE * charted, cols // _TILE * charted]
        visited: NDArray[np.bool_] = charted & (tiles >> (rows % _TILE * _TILE + cols % _TILE) & 1 == 1)
        return visited

    def _lowest_near_start(self, squares: Numbers) -> Square:
        """Line the tiles up with the edge of a narrow board, so that one row of them covers it."""
        row, col = (max(int(squares[:, axis].min()), self.first[axis] - _TILE + 1) for axis in (0, 1))
        return row, col

    def _follow(self, squares: Numbers) -> None:
        mark = _mark.compiled(self._watch) if self.length + len(squares) > _WORTH_COMPILING else _mark
        index, before = 0, self.last
        while True:
            index, outcome = mark(squares, index, before, self._tiles, self._corner)
            before = square_in(squares, index - 1) if index else self.last
            if outcome != UNCHARTED:
                break
            self._grow_towards(square_in(squares, index))
        if outcome != FINE:
            self.stumble = self._stumble(outcome, squares, index, before)

    def _stumble(self, cause: int, squares: Numbers, index: int, before: Square) -> Stumble:
        square = square_in(squares, index)
        same = np.flatnonzero((squares[:index] == square).all(axis=1))
        earlier = self.length + int(same[0]) if same.size else None
        return Stumble(REPEAT if square == before else cause, self.length + index, square, before, earlier)

    def _grow_towards(self, square: Square) -> None:
        """Grow by a quarter, so that all the copying adds up to a few times the final size."""
        (height, width), (top, left) = self._tiles.shape, self._corner
        above, below = _margins(square[0] - top, height)
        before, after = _margins(square[1] - left, width)
        shape = above + height + below, before + width + after
        if (needed := 2 * shape[0] * shape[1]) > (allowed := allowance_for(needed, self._watch)):
            raise too_large(allowed)
        grown = np.zeros(shape, np.uint16)
        grown[above : above + height, before : before + width] = self._tiles
        self._tiles, self._corner = grown, (top - _TILE * above, left - _TILE * before)
        self._watch.check()


def square_in(squares: Numbers, index: int) -> Square:
    return int(squares[index, 0]), int(squares[index, 1])


def _margins(offset: int, tiles: int) -> tuple[int, int]:
    more = 1 + tiles // 4
    return more * (offset < 0), more * (offset >= _TILE * tiles)


@kernel
def _mark(squares: Numbers, start: int, before: Square, tiles: NDArray[np.uint16], corner: Square) -> tuple[int, int]:
    """Mark the squares from `start` on as visited. Return where that stopped, and why."""
    last_row, last_col = before
    height, width = tiles.shape
    for index in range(start, len(squares)):
        row, col = int(squares[index, 0]), int(squares[index, 1])
        down, across = abs(row - last_row), abs(col - last_col)
        if down + across != 3 or down * across != 2:
            return index, NO_MOVE
        y, x = row - corner[0], col - corner[1]
        if y < 0 or x < 0 or y >= _TILE * height or x >= _TILE * width:
            return index, UNCHARTED
        bit = 1 << (y % _TILE * _TILE + x % _TILE)
        if tiles[y // _TILE, x // _TILE] & bit:
            return index, REPEAT
        tiles[y // _TILE, x // _TILE] |= bit
        last_row, last_col = row, col
    return len(squares), FINE
