"""A picture as a list of plain shapes, in pixels from the top left, painted in order. Colours are `#rrggbb`.

Shapes compare by identity, so an animation that reuses them from frame to frame repaints only what is new.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
"""Across, then down."""


class Area(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Area":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def grown(self, margin: float) -> "Area":
        return Area(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def meets(self, other: "Area") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


@dataclass(frozen=True, eq=False)
class Rect:
    """A filled rectangle, or if it has a `border`, only a rim of that width inside its bounds."""

    bounds: Area
    colour: str
    rounding: float = 0
    border: float = 0


@dataclass(frozen=True, eq=False)
class Tiles:
    """One or more equal squares, each given by its top left corner."""

    corners: Sequence[Point]
    side: float
    colour: str

    @cached_property
    def bounds(self) -> Area:
        left, top, right, bottom = Area.around(self.corners)
        return Area(left, top, right + self.side, bottom + self.side)


@dataclass(frozen=True, eq=False)
class Disc:
    centre: Point
    radius: float
    colour: str

    @cached_property
    def bounds(self) -> Area:
        return Area.around([self.centre]).grown(self.radius)


@dataclass(frozen=True, eq=False)
class Line:
    """Straight strokes from point to point, with round ends and corners."""

    points: Sequence[Point]
    width: float
    colour: str

    @cached_property
    def bounds(self) -> Area:
        return Area.around(self.points).grown(self.width / 2)


@dataclass(frozen=True, eq=False)
class Polygon:
    points: Sequence[Point]
    colour: str

    @cached_property
    def bounds(self) -> Area:
        return Area.around(self.points)


@dataclass(frozen=True, eq=False)
class Label:
    """A number, centred on a point. Pictures have no words, so they suit every language and need no system font."""

    centre: Point
    number: int
    size: float
    colour: str

    @property
    def baseline(self) -> Point:
        """The middle of the line that the digits stand on. They are about 0.7 of the font's size high."""
        return self.centre[0], self.centre[1] + 0.35 * self.size

    @cached_property
    def bounds(self) -> Area:
        (x, y), reach = self.centre, label_width(self.number, self.size) / 2
        return Area(x - reach, y - self.size / 2, x + reach, y + self.size / 2)


Shape: TypeAlias = Rect | Tiles | Disc | Line | Polygon | Label


class Scene(NamedTuple):
    width: int
    height: int
    background: str
    shapes: Sequence[Shape]


class Frame(NamedTuple):
    """A scene of an animation, and how long it stays. A GIF counts in tens of milliseconds."""

    scene: Scene
    milliseconds: int


def label_width(number: int, size: float) -> float:
    """Return the most room that a number takes in the usual sans-serif fonts."""
    return 0.64 * size * len(str(number))
