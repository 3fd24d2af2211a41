"""How a number, a square and a board appear in the JSON of every command."""

from caracole.board import Board, Square
from caracole.integers import decimal_text


def json_number(number: int | None) -> int | str | None:
    """Write as text a number that a reader of JSON might round.

    >>> json_number(8), json_number(10**18)
    (8, '1000000000000000000')
    """
    return number if number is None or abs(number) < 2**53 else decimal_text(number)


def json_square(square: Square) -> list[int | str | None]:
    """Write a square as [ROW, COL], from 1."""
    return [json_number(index + 1) for index in square]


def board_fields(board: Board) -> dict[str, object]:
    """Describe a board as a saved tour and the web page do."""
    holes = [json_square(hole) for hole in sorted(board.holes)]
    return {"rows": json_number(board.rows), "cols": json_number(board.cols), "holes": holes}
