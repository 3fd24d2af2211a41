"""The knight's move."""

from caracole.board import Square

LEAPS = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))


def is_move(a: Square, b: Square) -> bool:
    return abs((a[0] - b[0]) * (a[1] - b[1])) == 2


def leaps_from(square: Square) -> list[Square]:
    """List the eight squares a move away, on the board or not."""
    row, col = square
    return [(row + down, col + right) for down, right in LEAPS]


def colour(square: Square) -> int:
    """Return 0 for the colour of the top left corner, and 1 for the other. Every move changes it."""
    return (square[0] + square[1]) % 2
