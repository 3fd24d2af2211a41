"""Where a board's squares lie in its picture. A long board is folded into bands, as a sentence is into lines."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from caracole.board import Board, Square
from caracole.render.pictures.scene import Area, Point, label_width

Box: TypeAlias = tuple[int, int, int, int]
"""The top row, left column, bottom row and right column, all included."""

Position: TypeAlias = tuple[float, float]
"""A row and a column that may lie between squares. Whole numbers are the centres of squares."""

COORDINATE_SIZE = 13
_WIDEST_SQUARE = 64
_MARGIN = 16
_LONGEST_UNFOLDED = 40  # squares
_ASPECT = 1.6  # of a folded board


class Layout:
    """A board drawn about `extent` pixels along its longer side, with squares of at least `least_side` pixels.

    >>> layout = Layout(Board(4, 200))
    >>> layout.bands[:2], layout.side
    ([(0, 0, 3, 39), (0, 40, 3, 79)], 24)
    """

    def __init__(self, board: Board, extent: int = 1000, least_side: int = 6) -> None:
        self.board = board
        self._tall = board.rows > board.cols
        short, long = sorted((board.rows, board.cols))
        self._span = _band_length(short, long)
        spans = [(low, min(low + self._span, long) - 1) for low in range(0, long, self._span)]
        self.bands: list[Box] = [(a, 0, b, short - 1) if self._tall else (0, a, short - 1, b) for a, b in spans]
        # Even, so that centres fall on whole pixels.
        self.side = max(least_side, min(_WIDEST_SQUARE, extent // self._span // 2 * 2))
        self._left = _MARGIN + math.ceil(label_width(board.rows, COORDINATE_SIZE)) + 8
        self._top = _MARGIN + COORDINATE_SIZE + 4
        self._pitch = short * self.side + (self._left if self._tall else self._top) + 8
        areas = [area for band in self.bands for area in self.areas(band)]
        overhang = (label_width(board.cols, COORDINATE_SIZE) - self.side) / 2 + 4
        self.width = math.ceil(max(area.right for area in areas) + max(_MARGIN + 8, overhang))
        self.height = math.ceil(max(area.bottom for area in areas) + _MARGIN + 8)

    def centre(self, position: Position) -> Point:
        return self._in_band(position, self._band_of(position))

    def corner(self, square: Square) -> Point:
        """Return the top left corner of a square."""
        x, y = self.centre(square)
        return x - self.side / 2, y - self.side / 2

    def areas(self, box: Box) -> Iterator[Area]:
        """Yield what a rectangle of squares covers in each band that it reaches."""
        for band in self.bands[self._band_of(box[:2]) : self._band_of(box[2:]) + 1]:
            first, last = (max(box[0], band[0]), max(box[1], band[1])), (min(box[2], band[2]), min(box[3], band[3]))
            yield Area(*self.centre(first), *self.centre(last)).grown(self.side / 2)

    def trace(self, positions: Sequence[Position]) -> list[list[Point]]:
        """Follow short moves as lines. One that crosses a fold stops at the edge and goes on in the other band."""
        lines = [[self.centre(positions[0])]]
        for here, there in pairwise(positions):
            band, next_band = self._band_of(here), self._band_of(there)
            if band != next_band:
                start, stop = self._along(here), self._along(there)
                fold = max(band, next_band) * self._span - 0.5
                crossing = between(here, there, (fold - start) / (stop - start))
                lines[-1].append(self._in_band(crossing, band))
                lines.append([self._in_band(crossing, next_band)])
            lines[-1].append(self._in_band(there, next_band))
        return lines

    def _along(self, position: Position) -> float:
        return position[0] if self._tall else position[1]

    def _band_of(self, position: Position) -> int:
        return int((self._along(position) + 0.5) // self._span)

    def _in_band(self, position: Position, band: int) -> Point:
        x, y = self._left + (position[1] + 0.5) * self.side, self._top + (position[0] + 0.5) * self.side
        back, aside = band * self._span * self.side, band * self._pitch
        return (x + aside, y - back) if self._tall else (x - back, y + aside)


def between(here: Position, there: Position, share: float) -> Position:
    return here[0] + (there[0] - here[0]) * share, here[1] + (there[1] - here[1]) * share


def _band_length(short: int, long: int) -> int:
    """Choose how many squares long a band is: a multiple of 10, so that bands begin at 1, 41, 81 or the like."""
    count = round(math.sqrt(long / (short + 2) / _ASPECT))
    if long <= _LONGEST_UNFOLDED or count < 2:
        return long
    return math.ceil(long / count / 10) * 10
