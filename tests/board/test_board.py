import numpy as np
import pytest

from caracole import Board, InvalidInput
from caracole.board import as_board


def test_holes_are_not_squares():
    board = Board(2, 3, holes=frozenset({(0, 1)}))
    assert list(board.squares()) == [(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)]
    assert board.area == 5
    assert [square in board for square in [(1, 2), (0, 1), (2, 0), (0, -1)]] == [True, False, False, False]


def test_numpy_sides_do_not_overflow():
    assert Board(np.int32(10**9), np.int32(10**9)).area == 10**18


def test_equal_boards_are_one_key():
    assert len({Board(3, 4), as_board("3x4"), as_board(Board(3, 4)), Board(4, 3), Board(3, 4, "torus")}) == 3


@pytest.mark.parametrize(
    "build, cause",
    [
        (lambda: Board(0, 3), "rows must be at least 1"),
        (lambda: Board(3, 2.5), "cols must be a whole number"),
        (lambda: Board(3, 3, "sphere"), "wraps as"),
        (lambda: Board(3, 3, holes=frozenset({(3, 0)})), r"\(3,0\) is off the 3x3 board"),
        (lambda: Board(3, 3, holes=[4]), "is a pair"),
        (lambda: Board(3, 3, holes=["b1"]), "is a pair"),
        (lambda: Board(3, 3, holes=[(0, 1, 2)]), "is a pair"),
        (lambda: as_board(None), "not a board"),
    ],
)
def test_mistakes_are_named(build, cause):
    with pytest.raises(InvalidInput, match=cause):
        build()
