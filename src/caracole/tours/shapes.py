"""The regions that the constructions cut a board into, and the search for a route over a small one."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from caracole.board import Square
from caracole.runtime import Watch
from caracole.tours.moves import leaps_from
from caracole.tours.routes import Listed, Route
from caracole.tours.search import find_cycle

Move: TypeAlias = tuple[Square, Square]


class Cover(Enum):
    """Which squares of its rectangle a shape has."""

    ALL = auto()
    ALL_BUT_CORNER = auto()
    # Of four rows: the top two and the bottom two in turn, column by column, ending with the bottom two. A tour of
    # four rows covers one half and then the other, which is the same half upside down.
    HALF = auto()


class Shape(NamedTuple):
    """A rectangle, or most of it, or half of it.

    >>> Shape(4, 3, Cover.HALF).squares()
    [(0, 1), (1, 1), (2, 0), (2, 2), (3, 0), (3, 2)]
    """

    rows: int
    cols: int
    cover: Cover = Cover.ALL

    def has(self, square: Square) -> bool:
        row, col = square
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            return False
        if self.cover is Cover.HALF:
            return row // 2 == (self.cols - col) % 2
        return self.cover is Cover.ALL or square != (0, 0)

    def squares(self) -> list[Square]:
        return [(row, col) for row in range(self.rows) for col in range(self.cols) if self.has((row, col))]

    def transposed(self) -> "Shape":
        return Shape(self.cols, self.rows, self.cover)


def search_route(
    shape: Shape, ends: Move, watch: Watch, *, through: Sequence[Move] = (), most_dead_ends: int | None = None
) -> Route | None:
    """Search for a route over a shape from one end to the other that makes the moves `through`.

    None is a proof that there is none. `Undecided` is raised past `most_dead_ends`.
    """
    start, end = ends
    squares = [start, *(square for square in shape.squares() if square != start)]
    number = {square: index for index, square in enumerate(squares)}
    neighbours = [{number[there] for there in leaps_from(here) if there in number} for here in squares]
    # An edge between the ends turns the route into a cycle. So the route itself can't have that move.
    neighbours[0].add(number[end])
    neighbours[number[end]].add(0)
    cycle = find_cycle(neighbours, [(number[a], number[b]) for a, b in (ends, *through)], watch, most_dead_ends)
    if cycle is None:
        return None
    in_order = [start, *(squares[index] for index in reversed(cycle[1:]))]
    return Route(Listed(in_order, block=(0, 0, shape.rows - 1, shape.cols - 1)))
