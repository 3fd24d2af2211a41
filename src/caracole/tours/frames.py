"""Shifts, reflections and quarter turns, all of which keep a knight's move a knight's move."""

from typing import NamedTuple

from caracole.board import Square


class Frame(NamedTuple):
    """Where a block lies: its own square (0,0) is at (row, col), and rows and columns grow by `down` and `right`.

    With `swap`, the block is transposed first.

    >>> frame = Frame(row=0, col=7, right=-1)
    >>> frame.place((1, 2)), frame.inverse().place((1, 5))
    ((1, 5), (1, 2))
    """

    row: int = 0
    col: int = 0
    down: int = 1
    right: int = 1
    swap: bool = False

    def place(self, square: Square) -> Square:
        """Return where one of the block's squares lies."""
        row, col, down, right, swap = self
        return row + down * square[swap], col + right * square[not swap]

    def around(self, inner: "Frame") -> "Frame":
        """Return the frame that places by `inner` and then by this one."""
        row, col, down, right, swap = self
        if swap:
            return Frame(
                row + down * inner.col, col + right * inner.row, down * inner.right, right * inner.down, not inner.swap
            )
        return Frame(
            row + down * inner.row, col + right * inner.col, down * inner.down, right * inner.right, inner.swap
        )

    def inverse(self) -> "Frame":
        row, col, down, right, swap = self
        if swap:
            return Frame(-right * col, -down * row, right, down, swap)
        return Frame(-down * row, -right * col, down, right, swap)


IN_PLACE = Frame()
TRANSPOSED = Frame(swap=True)


def upside_down(rows: int) -> Frame:
    return Frame(row=rows - 1, down=-1)


def mirrored(cols: int) -> Frame:
    return Frame(col=cols - 1, right=-1)


def reflections(rows: int, cols: int) -> list[Frame]:
    """List the four frames that lay a rectangle on itself without transposing it, one for each corner."""
    return [IN_PLACE, upside_down(rows), mirrored(cols), upside_down(rows).around(mirrored(cols))]
