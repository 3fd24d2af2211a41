"""Chess pieces as outlines, so that they need no font."""

from collections.abc import Iterator, Sequence

from caracole.render.pictures import palette
from caracole.render.pictures.layout import between
from caracole.render.pictures.scene import Disc, Line, Point, Polygon, Shape

# On a square of side 100. Two numbers are a corner; four are the pull and the end of a curve.
_KNIGHT = (
    *((22, 90), (82, 90), (82, 85), (82, 80, 77, 79)),  # the foot
    *((84, 27, 52, 18), (45, 7), (40, 19)),  # the mane and the ear
    *((31, 23, 28, 31), (15, 51), (12, 57, 18, 61), (24, 65, 28, 60), (31, 56, 36, 55), (44, 53, 48, 47)),  # the head
    *((48, 56, 39, 63), (30, 70, 28, 79), (22, 80, 22, 85)),  # the chest
)
_KNIGHT_EYE = 37, 33
_CURVE_STEPS = 6


def knight(centre: Point, size: float, colour: str = palette.INK) -> list[Shape]:
    """Draw a knight that fills a square of this size. A pale rim sets it off from what lies beneath."""

    def placed(point: Point) -> Point:
        return centre[0] + (point[0] - 50) * size / 100, centre[1] + (point[1] - 50) * size / 100

    outline = [placed(point) for point in _flattened(_KNIGHT)]
    rim = Line([*outline, outline[0]], 0.08 * size, palette.PAPER)
    return [rim, Polygon(outline, colour), Disc(placed(_KNIGHT_EYE), 0.03 * size, palette.PAPER)]


def _flattened(strokes: Sequence[tuple[int, ...]]) -> Iterator[Point]:
    here: Point = (0, 0)
    for stroke in strokes:
        pull, end = (stroke[0], stroke[1]), (stroke[-2], stroke[-1])
        if pull != end:
            for share in (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS)):
                yield between(between(here, pull, share), between(pull, end, share), share)
        yield (here := end)
