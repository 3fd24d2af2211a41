"""Shifts, reflections and quarter turns, all of which keep a knight's move a knight's move."""

from typing import NamedTuple, TypeAlias

from caracole.board import Square

Box: TypeAlias = tuple[int, int, int, int]
"""The top row, left column, bottom row and right column, all included."""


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

    def place_box(self, box: Box) -> Box:
        """Return where a rectangle of the block's squares lies."""
        row, col, down, right, swap = self
        top, left, bottom, far = (box[1], box[0], box[3], box[2]) if swap else box
        top, bottom = (row + top, row + bottom) if down > 0 else (row - bottom, row - top)
        left, far = (col + left, col + far) if right > 0 else (col - far, col - left)
        return top, left, bottom, far

    def around(self, inner: "Frame") -> "Frame":
        """Return the frame that places by `inner` and then by this one."""
        if inner is IN_PLACE:
            return self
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
