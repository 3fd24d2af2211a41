"""The board beneath every picture: its squares, holes and coordinates."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from caracole.board import Square
from caracole.render.pictures import palette
from caracole.render.pictures.layout import COORDINATE_SIZE, Box, Layout
from caracole.render.pictures.scene import Label, Rect, Scene, Shape, Tiles, label_width

_LEAST_CHEQUERED = 12  # pixels: smaller squares only flicker behind what is drawn on them


def board_scene(layout: Layout, shapes: Iterable[Shape], ground: Sequence[Shape] | None = None) -> Scene:
    """Put shapes on a board. `ground` takes the place of its light and dark squares."""
    ground = list(_chequers(layout)) if ground is None else ground
    holes = shaded(layout, sorted(layout.board.holes), palette.HOLE)
    coordinates = [label for band in layout.bands for label in _coordinates(layout, band)]
    return Scene(layout.width, layout.height, palette.PAPER, [*ground, *holes, *coordinates, *shapes])


def shaded(layout: Layout, squares: Iterable[Square], colour: str) -> list[Shape]:
    """Fill whole squares with a colour."""
    corners = [layout.corner(square) for square in squares]
    return [Tiles(corners, layout.side, colour)] if corners else []


def is_dark(square: Square) -> bool:
    """The top left square is light, as on a chessboard."""
    return sum(square) % 2 == 1


def _chequers(layout: Layout) -> Iterator[Shape]:
    for band in layout.bands:
        for area in layout.areas(band):
            yield Rect(area.grown(2), palette.EDGE, rounding=2)
            yield Rect(area, palette.LIGHT_SQUARE)
    if layout.side >= _LEAST_CHEQUERED:
        yield from shaded(layout, filter(is_dark, layout.board.squares()), palette.DARK_SQUARE)


def _coordinates(layout: Layout, band: Box) -> Iterator[Label]:
    """Number the rows on the left and the columns on top, from 1, as the command names squares."""
    top, left, bottom, right = band
    x, y = layout.corner((top, left))
    size = COORDINATE_SIZE
    for row in _round_numbers(top + 1, bottom + 1, least_gap=(size + 4) / layout.side):
        centre = x - 8 - label_width(row, size) / 2, layout.centre((row - 1, left))[1]
        yield Label(centre, row, size, palette.COORDINATES)
    for col in _round_numbers(left + 1, right + 1, least_gap=(label_width(layout.board.cols, size) + 7) / layout.side):
        yield Label((layout.centre((top, col - 1))[0], y - size), col, size, palette.COORDINATES)


def _round_numbers(first: int, last: int, least_gap: float) -> list[int]:
    """Choose the first number, and then every one, or every 5th, 10th, 50th, ... as there is room.

    >>> _round_numbers(41, 60, least_gap=1.5)
    [41, 45, 50, 55, 60]
    """
    stride = next(lead * 10**power for power in count() for lead in (1, 5) if lead * 10**power >= least_gap)
    return [first, *(n for n in range(first + 1, last + 1) if n % stride == 0 and n - first >= least_gap)]
