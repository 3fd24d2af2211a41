"""`find_tour`: it checks the request and picks the method."""

from caracole.board import Board, Square, as_board
from caracole.board.board import usable_square
from caracole.errors import InvalidInput
from caracole.runtime import Watch, as_watch
from caracole.tours.existence import Obstacle
from caracole.tours.moves import is_move
from caracole.tours.reasons import ends_of_the_other_kind, no_tour_with_ends
from caracole.tours.rectangles import cornerless_route, rectangle_route, turned_to
from caracole.tours.tour import Tour


def find_tour(
    board: Board | str,
    *,
    closed: bool | None = None,
    start: Square | None = None,
    end: Square | None = None,
    watch: Watch | None = None,
) -> Tour:
    """Build a knight's tour, or raise `Impossible` with a proof that there is none.

    A tour visits every square once. It is *closed* if its ends are a knight's move apart and *open* if not; by default
    it is closed where the board and the ends allow. `start` and `end` are (row, col), from 0 at the top left.

    >>> find_tour(Board(3, 4), start=(0, 0))
    <Tour of 3x4, open, from (0, 0) to (1, 0)>

    On a rectangle this takes time logarithmic in the area, and listing the squares linear time (Lin and Wei, "Optimal
    algorithms for constructing knight's tours on arbitrary n x m chessboards", 2005). A board with holes is searched,
    which is quick as a rule but has no bound: pass a `watch` to limit it. The same request always gives the same tour.
    """
    board, watch = as_board(board), as_watch(watch)
    start, end = (None if square is None else usable_square(board, square) for square in (start, end))
    if closed not in (None, True, False):
        raise InvalidInput("closed must be True, False or None, and it is {value}.", value=repr(closed)[:60])
    closed = None if closed is None else bool(closed)
    if board.wrap:
        raise InvalidInput("Tours are built on flat boards only.\nLeave out the wrap.")
    if start and end and board.area > 1:
        _check_kind(board, closed, start, end)
    if not board.holes:
        return Tour(board, rectangle_route(board, closed, start, end, watch))
    if closed is not False and not (start and end) and (cycle := cornerless_route(board)):
        return Tour(board, turned_to(cycle, start, end))
    from caracole.tours.maps import map_route

    return Tour(board, map_route(board, closed, start, end, watch))


def _check_kind(board: Board, closed: bool | None, start: Square, end: Square) -> None:
    if start == end:
        raise no_tour_with_ends(board, start, end, Obstacle.ENDS_DO_NOT_FIT)
    if closed is not None and closed != is_move(start, end):
        raise ends_of_the_other_kind(closed, start, end)
