"""The theorems that rule a tour of a rectangle out."""

from collections.abc import Iterator
from enum import Enum, auto

from caracole.board import Square
from caracole.tours.frames import IN_PLACE, TRANSPOSED, Frame, reflections
from caracole.tours.moves import colour


class Obstacle(Enum):
    """Why there is no tour. The names appear in JSON, so they stay as they are."""

    ODD_AREA = auto()
    TOO_NARROW = auto()
    FOUR_ROWS = auto()
    CUT_OFF = auto()
    FORCED_MOVES = auto()
    EXHAUSTIVE_SEARCH = auto()
    COLOURS = auto()
    INNER_ROW = auto()
    SHARED_CORNERS = auto()
    ENDS_DO_NOT_FIT = auto()
    TOO_FEW_MOVES = auto()


# On three rows, an end at (0,2) and one at the last square of a list leave no choice but that list.
_FORCED_ROUTES = (
    ((0, 2), (1, 0), (2, 2)),
    ((0, 2), (1, 0), (2, 2), (0, 1), (2, 0), (1, 2), (0, 0), (2, 1), (1, 3)),
)


def closed_tour_obstacle(rows: int, cols: int) -> Obstacle | None:
    """Return why a rectangle has no closed tour, or None if it has one (Schwenk, 1991).

    >>> closed_tour_obstacle(5, 5).name, closed_tour_obstacle(5, 6)
    ('ODD_AREA', None)
    """
    short, long = sorted((rows, cols))
    if short < 3:
        return Obstacle.TOO_NARROW
    if short * long % 2:
        return Obstacle.ODD_AREA
    if short == 4 or (short, long) == (3, 4):
        return Obstacle.FOUR_ROWS
    return {(3, 6): Obstacle.FORCED_MOVES, (3, 8): Obstacle.EXHAUSTIVE_SEARCH}.get((short, long))


def open_tour_obstacle(rows: int, cols: int) -> Obstacle | None:
    """Return why a rectangle has no tour of either kind, or None if it has an open one.

    >>> open_tour_obstacle(2, 9).name, open_tour_obstacle(1, 1)
    ('TOO_NARROW', None)
    """
    short, long = sorted((rows, cols))
    if short < 3:
        return Obstacle.TOO_NARROW if long > 1 else None
    return {
        (3, 3): Obstacle.CUT_OFF,
        (3, 5): Obstacle.FORCED_MOVES,
        (3, 6): Obstacle.EXHAUSTIVE_SEARCH,
        (4, 4): Obstacle.CUT_OFF,
    }.get((short, long))


def end_obstacle(rows: int, cols: int, square: Square) -> Obstacle | None:
    """Return why no tour can start or end on a square, if a theorem says so."""
    if rows * cols % 2 and colour(square):
        return Obstacle.COLOURS
    if (rows == 4 and square[0] in (1, 2)) or (cols == 4 and square[1] in (1, 2)):
        return Obstacle.INNER_ROW
    return None


def pair_obstacle(rows: int, cols: int, start: Square, end: Square) -> Obstacle | None:
    """Return why no tour joins two squares, if a theorem says so. Small boards have further exceptions."""
    if start == end:
        return Obstacle.ENDS_DO_NOT_FIT
    if obstacle := end_obstacle(rows, cols, start) or end_obstacle(rows, cols, end):
        return obstacle
    if rows * cols % 2 == 0 and colour(start) == colour(end):
        return Obstacle.COLOURS
    if stranded_corners(rows, cols, start, end):
        return Obstacle.SHARED_CORNERS
    return Obstacle.FORCED_MOVES if forced_route(rows, cols, start, end) else None


def stranded_corners(rows: int, cols: int, *ends: Square) -> list[Square]:
    """Find an end that two corners both need, neither being the other end. Return it and the corners, or nothing."""
    for height, shared in ((3, (1, 2)), (5, (2, 1))):
        for frame in _views_of_height(rows, cols, height):
            squares = [frame.place(square) for square in (shared, (0, 0), (height - 1, 0))]
            if squares[0] in ends and set(ends).isdisjoint(squares[1:]):
                return squares
    return []


def forced_route(rows: int, cols: int, start: Square, end: Square) -> list[Square]:
    """Return the short route from the start to the end that these ends force, or nothing."""
    for frame in _views_of_height(rows, cols, 3):
        for pattern in _FORCED_ROUTES:
            route = [frame.place(square) for square in pattern]
            if {route[0], route[-1]} == {start, end}:
                return route if route[0] == start else route[::-1]
    return []


def _views_of_height(rows: int, cols: int, height: int) -> Iterator[Frame]:
    """Yield every way to turn or reflect the board so that it has this many rows."""
    for turn, short, long in ((IN_PLACE, rows, cols), (TRANSPOSED, cols, rows)):
        if short == height and long >= 3:
            yield from map(turn.around, reflections(short, long))
