"""`verify_tour`: it reads the input, and has it judged as a grid or as a list."""

import os
from dataclasses import replace
from typing import BinaryIO

from caracole.board import Board, as_board
from caracole.errors import InvalidInput, LimitExceeded
from caracole.messages import Message
from caracole.runtime import Watch, as_watch
from caracole.runtime.files import open_input
from caracole.tours.verifying.grids import judge_grid
from caracole.tours.verifying.lists import judge_list
from caracole.tours.verifying.sources import read_file, read_value
from caracole.tours.verifying.tables import LARGEST, Grid, Listing
from caracole.tours.verifying.verdict import Verdict, remarks

_TITLE_SHOWN = 40  # characters


def verify_tour(tour: object, board: Board | str | None = None, *, watch: Watch | None = None) -> Verdict:
    """Check a knight's tour, and return a `Verdict` that is true if it is one.

    `tour` is text, a list of squares, a grid of step numbers, an array, a `Tour`, or the `Path` of a file. It may count
    from 0 or from 1. Without `board`, a list is held to the smallest board that has all its squares. Input that can't
    be read raises `InvalidInput`.

    >>> verify_tour([[0, 3, 6], [5, 8, 1], [2, 7, 4]])
    Read a 3x3 grid of steps, counting from 0. Its top left square is (0,0).
    Not a tour. From step 7 on (2,1) to step 8 on (1,1) is not a knight's move.

    The time is linear in the number of squares. A list takes about a bit of memory for each, and a grid 12 bytes.
    """
    board, watch = None if board is None else as_board(board), as_watch(watch)
    if isinstance(tour, os.PathLike):
        with open_input(os.fspath(tour)) as file:
            return verify_file(file, board, watch)
    _check_board(board)
    return _judge(read_value(tour, board, watch), board, watch)


def verify_file(file: BinaryIO, board: Board | None, watch: Watch) -> Verdict:
    _check_board(board)
    return _judge(read_file(file, board, watch), board, watch)


def _judge(table: Listing | Grid, board: Board | None, watch: Watch) -> Verdict:
    if isinstance(table, Grid):
        verdict = judge_grid(table, board, watch)
    else:
        _check_board(table.board)
        verdict = judge_list(table, board, watch)
    if not table.title:
        return verdict
    skipped = Message('Skipped the title "{title}".', title=_shortened(table.title))
    return replace(verdict, _remarks=(skipped, *remarks(verdict)))


def _shortened(title: str) -> str:
    line = " ".join("".join(mark if mark.isprintable() else " " for mark in title).split())
    return line if len(line) <= _TITLE_SHOWN else line[:_TITLE_SHOWN] + "..."


def _check_board(board: Board | None) -> None:
    if board and board.wrap:
        raise InvalidInput("Tours are checked on flat boards only.\nLeave out the wrap.")
    if board and board.rows * board.cols > LARGEST:
        raise LimitExceeded("This board is too large to check a tour on.\nIt may have at most 10^18 squares.")
