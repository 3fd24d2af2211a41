"""What a counting method is asked."""

from typing import NamedTuple

from caracole.board import Board
from caracole.board.pieces import Piece

LONGEST_DAYS = 7
"""A job that is expected to take more CPU time than this is refused."""
DAY = 86_400


class Question(NamedTuple):
    """How many placements are there of 0, 1, ... `most` pieces? If `most` is None, how many in all?

    A method answers with a list, which holds one number for a total and may leave off trailing zeros. With a `mod`,
    its numbers need only be congruent to the counts.
    """

    board: Board
    piece: Piece
    most: int | None = None
    mod: int | None = None
