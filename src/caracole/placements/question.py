"""What a counting method is asked."""

from typing import NamedTuple, Protocol

from caracole.board import Board
from caracole.board.pieces import Piece
from caracole.runtime import Watch

LONGEST_DAYS = 7
"""A job that is expected to take more CPU time than this is refused."""
DAY = 86_400


class Question(NamedTuple):
    """How many placements are there of 0, 1, ... `most` pieces? If `most` is None, how many in all?

    With a `mod`, an answer need only be congruent to the count.
    """

    board: Board
    piece: Piece
    most: int | None = None
    mod: int | None = None


class Method(Protocol):
    """A way to count. It raises `LimitExceeded` for a question that is beyond it."""

    def counts(self, question: Question, watch: Watch) -> list[int]:
        """Return the counts by number of pieces, perhaps without trailing zeros, or a list of the total alone."""

    def largest(self, question: Question, watch: Watch) -> tuple[int, int]:
        """Return the most pieces that fit, and in how many ways."""
