"""The public ways to get placements."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from caracole.board import Board, as_board
from caracole.board.pieces import Piece, as_piece
from caracole.errors import whole_number
from caracole.placements.finding.dice import Dice
from caracole.placements.finding.finder import Finder
from caracole.placements.finding.listing import as_large_as, in_reading_order
from caracole.placements.finding.placement import Placement
from caracole.placements.finding.rules import Rules
from caracole.placements.finding.sampling import sample
from caracole.runtime import Watch, as_watch

Size: TypeAlias = int | Literal["max"] | None


def find_placement(
    board: Board | str, k: Size = "max", *, piece: Piece | str = "knight", watch: Watch | None = None
) -> Placement:
    """Place `k` pieces so that none attacks another; without `k`, as many as can be.

    The same question always gets the same placement. `Impossible` gives the reason why there is none, and
    `LimitExceeded` means that the search gave up.

    >>> len(find_placement("8x8")), len(find_placement("1000x1000", piece="queen"))
    (32, 1000)
    """
    finder = _finder(board, piece, watch)
    return Placement(finder.rules, finder.find(_number(k)))


def random_placement(
    board: Board | str,
    k: Size = None,
    *,
    piece: Piece | str = "knight",
    seed: int | None = None,
    watch: Watch | None = None,
) -> Placement:
    """Choose a placement of `k` pieces, of the most (`"max"`), or without `k` of any number, 0 included.

    Each has exactly the same chance. A `seed` gives the same placement on every machine.

    >>> len(random_placement("6x100", 20, seed=1))
    20
    """
    finder, number = _finder(board, piece, watch), _number(k)
    dice = Dice(None if seed is None else whole_number(seed, "seed", least=0))
    return Placement(finder.rules, sample(finder, len(finder.find(None)) if k == "max" else number, dice))


def all_placements(
    board: Board | str, k: Size = None, *, piece: Piece | str = "knight", watch: Watch | None = None
) -> Iterator[Placement]:
    """Stream every placement of `k` pieces, of the most (`"max"`), or without `k` of any number, 0 included.

    If there is none, the call itself raises `Impossible`, with the reason.

    >>> sum(1 for _ in all_placements("8x8", 8, piece="queen"))
    92
    """
    finder = _finder(board, piece, watch)
    if k is None:
        found = in_reading_order(finder.rules, finder.ceiling.most, finder.watch)
    else:
        found = as_large_as(finder.find(_number(k)), finder)
    return (Placement(finder.rules, squares) for squares in found)


def _finder(board: Board | str, piece: Piece | str, watch: Watch | None) -> Finder:
    return Finder(Rules(as_board(board), as_piece(piece)), as_watch(watch))


def _number(k: Size) -> int | None:
    return None if k is None or (isinstance(k, str) and k == "max") else whole_number(k, "k", least=0)
