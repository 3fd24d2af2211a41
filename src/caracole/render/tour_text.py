"""A tour as text or as a NumPy file, in pieces. Only the grid needs the whole board in memory."""

import io
import json
from collections.abc import Iterator
from typing import Literal, TypeAlias

import numpy as np

from caracole.board import Board
from caracole.board.squares import file_letters
from caracole.errors import LimitExceeded
from caracole.messages import Message
from caracole.render.number_fields import Numbers, decimal_field, joined, letter_field, side_by_side
from caracole.runtime import Watch, allowance_for
from caracole.tours import Tour
from caracole.tours.arrays import Squares, number_type, stream
from caracole.tours.tour import route_of

Layout: TypeAlias = Literal["grid", "squares", "algebraic"]

JSON_VERSION = 1
_PIECE = 1 << 15  # squares: the text of one piece stays in the processor's cache


def text_pieces(tour: Tour, layout: Layout, watch: Watch, *, csv: bool = False) -> Iterator[bytes]:
    """Write a tour as a grid of steps, or a square a line. Squares and steps count from 1.

    >>> from caracole import find_tour
    >>> print(b"".join(text_pieces(find_tour("3x4"), "grid", Watch())).decode(), end="")
     1  4  7 10
    12  9  2  5
     3  6 11  8
    """
    if layout == "grid":
        return _grid(tour.board, _steps_by_square(tour, watch), watch, csv=csv)
    return _listed(tour, watch, csv=csv) if layout == "squares" else _algebraic(tour, watch)


def json_pieces(tour: Tour, watch: Watch) -> Iterator[bytes]:
    """Write a tour as one JSON object, with a square a line, counted from 1."""
    board = tour.board
    head = {"format": "caracole-tour", "version": JSON_VERSION, "rows": board.rows, "cols": board.cols}
    head |= {"holes": [[row + 1, col + 1] for row, col in sorted(board.holes)], "closed": tour.closed}
    yield json.dumps(head).removesuffix("}").encode() + b', "squares": ['
    for index, piece in enumerate(_pieces(tour, watch)):
        rows, cols = decimal_field(piece[:, 0] + 1, board.rows), decimal_field(piece[:, 1] + 1, board.cols)
        text = joined([b",\n[", rows, b",", cols, b"]"])
        yield text if index else text.removeprefix(b",")
    yield b"\n]}\n"


def npy_pieces(tour: Tour, threads: int, watch: Watch) -> Iterator[bytes | memoryview]:
    """Write what `numpy.save` would write for `tour.to_array()`."""
    route, head = route_of(tour), io.BytesIO()
    layout = {"descr": number_type(route).str, "fortran_order": False, "shape": (route.length, 2)}
    np.lib.format.write_array_header_1_0(head, layout)
    yield head.getvalue()
    yield from (chunk.data for chunk in _with_progress(stream(route, threads), route.length, watch))


def grid_width(board: Board) -> int:
    """Count the characters in a line of the grid."""
    return board.cols * (len(str(board.area)) + 1) - 1


def _listed(tour: Tour, watch: Watch, *, csv: bool) -> Iterator[bytes]:
    board = tour.board
    if csv:
        yield b"row,col\n"
    for piece in _pieces(tour, watch):
        rows, cols = decimal_field(piece[:, 0] + 1, board.rows), decimal_field(piece[:, 1] + 1, board.cols)
        yield joined([rows, b",", cols, b"\n"])


def _algebraic(tour: Tour, watch: Watch) -> Iterator[bytes]:
    board = tour.board
    for piece in _pieces(tour, watch):
        files = letter_field(piece[:, 1] + 1, len(file_letters(board.cols - 1)))
        yield joined([files, decimal_field(board.rows - piece[:, 0], board.rows), b"\n"])


def _steps_by_square(tour: Tour, watch: Watch) -> Numbers:
    """Return the step of each square, row by row, from 1. A hole has 0."""
    board = tour.board
    cells = board.rows * board.cols
    kind = np.dtype(np.int32 if cells < 2**31 else np.int64)
    if (needed := cells * kind.itemsize) > (allowed := allowance_for(needed, watch)):
        raise LimitExceeded(
            "A grid of this board needs {needed:bytes} of memory, and {allowed:bytes} is free.\n"
            "Use --format squares or a .npy file, which need almost none, or --at STEP for one step.",
            needed=needed,
            allowed=allowed,
        )
    steps, done = np.zeros(cells, kind), 0
    for piece in _pieces(tour, watch):
        steps[piece[:, 0].astype(np.int64) * board.cols + piece[:, 1]] = np.arange(done + 1, done + 1 + len(piece))
        done += len(piece)
    return steps


def _grid(board: Board, steps: Numbers, watch: Watch, *, csv: bool) -> Iterator[bytes]:
    padding = bytes.maketrans(b"\0", b" ")
    for start in range(0, len(steps), _PIECE):
        watch.progress(Message("Writing the tour"), start, len(steps))
        piece = steps[start : start + _PIECE]
        cells = side_by_side([decimal_field(piece, board.area), b"," if csv else b" "])
        cells[piece == 0, -2] = ord(".")
        cells[(-start - 1) % board.cols :: board.cols, -1] = ord("\n")
        yield cells.tobytes().translate(None, b"\0") if csv else cells.tobytes().translate(padding)


def _pieces(tour: Tour, watch: Watch) -> Iterator[Squares]:
    for chunk in _with_progress(tour.chunks(), tour.board.area, watch):
        yield from (chunk[start : start + _PIECE] for start in range(0, len(chunk), _PIECE))


def _with_progress(chunks: Iterator[Squares], total: int, watch: Watch) -> Iterator[Squares]:
    done = 0
    for chunk in chunks:
        watch.progress(Message("Building the tour"), done, total)
        yield chunk
        done += len(chunk)
