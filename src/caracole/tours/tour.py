"""The tour that users hold."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from caracole.board import Board, Square
from caracole.board.board import usable_square
from caracole.errors import InvalidInput, LimitExceeded, whole_number
from caracole.runtime import Watch, allowance_for, as_watch
from caracole.tours.moves import is_move
from caracole.tours.routes import Route

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

    from caracole.tours.arrays import Squares


class Tour:
    """A knight's route over every square of a board, from `find_tour`. Squares and steps count from 0.

    It is held as shared runs and not square by square, so `square_at` and `step_at` take logarithmic time and
    `chunks` constant memory, however large the board.

    >>> from caracole import find_tour
    >>> tour = find_tour("1e9x1e9")
    >>> tour.closed, tour.step_at(tour.square_at(10**17))
    (True, 100000000000000000)
    """

    def __init__(self, board: Board, route: Route) -> None:
        self._board = board
        self._route = route

    def __repr__(self) -> str:
        kind = "closed" if self.closed else "open"
        return f"<Tour of {self.board}, {kind}, from {self._route.first} to {self._route.last}>"

    def __str__(self) -> str:
        """Write the grid of steps as `caracole tour` does, from 1. A tour too large to read gives its `repr`."""
        from caracole.render.tour_files import printed

        return printed(self) or repr(self)

    def _repr_svg_(self) -> str | None:
        """Draw the tour in a notebook, which shows the `repr` of one that is too large."""
        from caracole.render.tour_files import notebook_svg

        return notebook_svg(self)

    def __len__(self) -> int:
        """The number of squares. Python's `len` stops at 2^63, and `board.area` does not."""
        return self._route.length

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Square]:
        return ((row, col) for chunk in self.chunks() for row, col in chunk.tolist())

    def __array__(self, dtype: "DTypeLike | None" = None, copy: bool | None = None) -> "Squares":
        """Let `numpy.array(tour)` work. NumPy itself converts to the `dtype`."""
        return self.to_array()

    def __contains__(self, square: Square) -> bool:
        return square in self.board

    @property
    def board(self) -> Board:
        return self._board

    @property
    def closed(self) -> bool:
        """Whether the last square is a knight's move from the first."""
        return is_move(self._route.first, self._route.last)

    def square_at(self, step: int) -> Square:
        """Return the square that a step visits."""
        step = whole_number(step, "step")
        if not 0 <= step < self._route.length:
            raise InvalidInput(
                "The tour has no step {step:step}.\nIts steps go from {first:step} to {last:step}.",
                step=step,
                first=0,
                last=self._route.length - 1,
            )
        return self._route.square_at(step)

    def step_at(self, square: Square) -> int:
        """Return the step that visits a square."""
        square = usable_square(self.board, square)
        step = self._route.step_at(square)
        assert step is not None
        return step

    def to_array(self, *, threads: int | None = None, watch: Watch | None = None) -> "Squares":
        """Return the squares in order, as an array of shape (squares, 2): int32 where they fit, else int64.

        The result is the same for any number of threads. The default is one for each processor.
        """
        from caracole.runtime.job import usable_cores
        from caracole.tours.arrays import number_type, whole_array

        watch = as_watch(watch)
        threads = usable_cores() if threads is None else whole_number(threads, "threads", least=1)
        needed = 2 * number_type(self._route).itemsize * self._route.length
        if needed > (allowed := allowance_for(needed, watch)):
            raise LimitExceeded(
                "The tour as one array needs {needed:bytes}, and {allowed:bytes} is free.\n"
                "Use chunks() to stream it, or square_at() for single steps.",
                needed=needed,
                allowed=allowed,
            )
        return whole_array(self._route, threads, watch)

    def chunks(self) -> "Iterator[Squares]":
        """Yield the rows of `to_array` as a stream of new arrays, each of at most about a million squares."""
        from caracole.tours.arrays import stream

        return stream(self._route)

    def save(self, path: str | os.PathLike[str], *, blocks: bool = False, watch: Watch | None = None) -> None:
        """Write a file, whole or not at all. Its ending picks the format: .txt, .csv, .json, .npy, .svg, .png or .gif.

        It is the file that `caracole tour -o` writes, so all but .npy count squares and steps from 1. With `blocks`,
        a picture shows the blocks of the construction and the moves that join them.
        """
        from caracole.render.tour_files import save_tour

        save_tour(self, path, blocks=blocks, watch=as_watch(watch))


def route_of(tour: Tour) -> Route:
    """Give the writers and the pictures the runs, which are no part of the public interface."""
    return tour._route
