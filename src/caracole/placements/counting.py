"""The public counts, and the choice of a method."""

from importlib import import_module
from typing import cast

from caracole.board import Board, as_board
from caracole.board.pieces import Piece, as_piece
from caracole.errors import InvalidInput, whole_number
from caracole.placements import peaceful
from caracole.placements.bounds import capacity
from caracole.placements.question import Method, Question
from caracole.runtime import Watch

# Each is a module that serves as a `Method`, imported only when it is used.
METHODS = {"sweep": "sweep", "row-pairs": "row_pairs"}


def count_placements(
    board: Board | str,
    k: int | None = None,
    *,
    piece: Piece | str = "knight",
    mod: int | None = None,
    method: str | None = None,
    watch: Watch | None = None,
) -> int:
    """Count the ways to put `k` identical pieces on a board so that none attacks another.

    Without `k`, sum over every number of pieces, 0 included. The count is exact, or its remainder modulo `mod`.
    `method` forces "sweep" or "row-pairs". Time and memory grow about 2.3 times with each square of the short side;
    a job that is out of reach raises `LimitExceeded`.

    >>> count_placements("4x4", 3), count_placements("8x8"), count_placements("6x100", 20, mod=10**9 + 7)
    (276, 101693175442, 690591974)
    """
    k = None if k is None else whole_number(k, "k", least=0)
    mod = None if mod is None else whole_number(mod, "mod", least=1)
    count = _count(Question(as_board(board), as_piece(piece), k, mod), _known(method), watch or Watch())
    return count % mod if mod else count


def placement_counts(
    board: Board | str, *, piece: Piece | str = "knight", method: str | None = None, watch: Watch | None = None
) -> list[int]:
    """Count the non-attacking placements of 0, 1, 2... pieces, up to the most that fit.

    >>> placement_counts("3x3")
    [1, 9, 28, 36, 18, 2]
    """
    board, piece, method, watch = as_board(board), as_piece(piece), _known(method), watch or Watch()
    if peaceful.applies(board, piece):
        return peaceful.binomials(board.area, watch)
    counts = _choose(method).counts(Question(board, piece, capacity(board, piece)), watch)
    while not counts[-1]:
        counts.pop()
    return counts


def largest_placements(
    board: Board | str, *, piece: Piece | str = "knight", method: str | None = None, watch: Watch | None = None
) -> tuple[int, int]:
    """Return the most pieces that fit, and in how many ways.

    >>> largest_placements("4x4")
    (8, 6)
    """
    board, piece, method = as_board(board), as_piece(piece), _known(method)
    if peaceful.applies(board, piece):
        return board.area, 1
    return _choose(method).largest(Question(board, piece), watch or Watch())


def _count(question: Question, method: str | None, watch: Watch) -> int:
    board, piece, k, mod = question
    if mod == 1:
        return 0
    if k in (0, 1):
        return board.area if k else 1
    if peaceful.applies(board, piece):
        return peaceful.count(board.area, k, mod, watch)
    if k is None:
        return _choose(method).counts(question, watch)[0]
    # Each piece rules out only its own square and its moves, so few pieces always fit.
    if k * (len(piece.moves) + 1) > board.area and k > capacity(board, piece):
        return 0
    counts = _choose(method).counts(question, watch)
    return counts[k] if k < len(counts) else 0


def _choose(method: str | None) -> Method:
    return cast("Method", import_module(f"caracole.placements.{METHODS[method or 'sweep']}"))


def _known(method: str | None) -> str | None:
    if method not in (None, *METHODS):
        raise InvalidInput(
            "There is no counting method {name}.\nChoose {known:or}.", name=repr(method)[:60], known=tuple(METHODS)
        )
    return method
