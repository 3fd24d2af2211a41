"""Pieces, by how they move."""

from dataclasses import dataclass
from typing import TypeAlias

from caracole.errors import InvalidInput

Move: TypeAlias = tuple[int, int]
"""So many rows down and so many columns right."""


@dataclass(frozen=True)
class Piece:
    """A piece that jumps over anything. Its `moves` have all eight symmetries of the square."""

    name: str
    moves: tuple[Move, ...]

    @property
    def reach(self) -> int:
        """The most rows that one move crosses."""
        return max(down for down, _ in self.moves)


def leaper(name: str, *leaps: Move) -> Piece:
    """Make the piece that has these leaps in every direction.

    >>> leaper("wazir", (0, 1)).moves
    ((-1, 0), (0, -1), (0, 1), (1, 0))
    """
    turned = [*leaps, *((right, down) for down, right in leaps)]
    moves = {(down * flip, right * flop) for down, right in turned for flip in (1, -1) for flop in (1, -1)}
    return Piece(name, tuple(sorted(moves)))


KNIGHT = leaper("knight", (1, 2))
_BY_NAME = {"knight": KNIGHT, "knights": KNIGHT, "马": KNIGHT, "馬": KNIGHT, "骑士": KNIGHT}


def as_piece(piece: Piece | str) -> Piece:
    """Accept a piece or its name, in any case."""
    if isinstance(piece, Piece):
        return piece
    if isinstance(piece, str) and (named := _BY_NAME.get(piece.strip().lower())):
        return named
    raise InvalidInput("There is no piece {name}.\nChoose {known:or}.", name=repr(piece)[:60], known=(KNIGHT.name,))
