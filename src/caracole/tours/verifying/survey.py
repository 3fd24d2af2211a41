"""Judging squares in order: each on the board, a move from the last and new, and none left out."""

from collections.abc import Iterable

from caracole.board import Board
from caracole.messages import Message
from caracole.runtime import Watch
from caracole.tours.verifying import faults
from caracole.tours.verifying.faults import Counting
from caracole.tours.verifying.fences import Fence, Span
from caracole.tours.verifying.tables import Numbers
from caracole.tours.verifying.verdict import Fault
from caracole.tours.verifying.walk import REPEAT, Walk


class Survey:
    """What one pass over a route finds. Of the `origins`, the first that leaves the fewest steps astray is taken."""

    def __init__(
        self, chunks: Iterable[Numbers], board: Board | None, origins: Iterable[int], algebraic: bool, watch: Watch
    ) -> None:
        self.walk = Walk(watch)
        self._watch = watch
        self._bottom = self._right = 0
        fences = [Fence(board, origin, algebraic=algebraic) for origin in origins]
        for chunk in chunks:
            watch.progress(Message("Checking the tour"), self.walk.length, board.area if board else None)
            span = Span.of(chunk)
            self._bottom, self._right = max(self._bottom, span.bottom), max(self._right, span.right)
            for fence in fences:
                fence.check(chunk, span, self.walk.length)
            self.walk.extend(chunk)
        self._fence = min(fences, key=lambda fence: fence.strays)
        self.origin = self._fence.origin

    def smallest_board(self) -> Board:
        """Return the board from the origin to the farthest row and column."""
        return Board(max(1, self._bottom + 1 - self.origin), max(1, self._right + 1 - self.origin))

    def wrong_step(self, counting: Counting) -> Fault | None:
        stumble, stray = None if self.walk.comes_home else self.walk.stumble, self._fence.first_stray
        if stray and (stumble is None or stray[0] <= stumble.step):
            return faults.stray(counting, *stray)
        if stumble is None:
            return None
        if stumble.cause == REPEAT:
            return faults.repeated_square(counting, stumble.step, stumble.square, stumble.earlier)
        return faults.not_a_move(counting, stumble.step, stumble.before, stumble.square)

    def shortfall(self, counting: Counting) -> Fault | None:
        """Name a square that is left out, given that no step is wrong."""
        visited = self.walk.length - self.walk.comes_home
        if visited == counting.board.area:
            return None
        square = self._fence.first_unvisited(self.walk, counting.board, self._watch)
        return faults.missing_square(counting, visited, square)
