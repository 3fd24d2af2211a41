"""A board as a graph whose edges are knight's moves. Every edge joins the two colours."""

from itertools import pairwise

from caracole.board import Board, Square
from caracole.runtime import Watch
from caracole.tours.moves import colour, leaps_from

_SQUARES_PER_CHECK = 10_000


class KnightGraph:
    """The usable `squares`, numbered row by row, with the `neighbours` and the colour of each."""

    def __init__(self, board: Board, watch: Watch) -> None:
        self.squares = list(board.squares())
        self.numbers = numbers = {square: number for number, square in enumerate(self.squares)}
        self.colours = list(map(colour, self.squares))
        self.neighbours: list[set[int]] = []
        for number, square in enumerate(self.squares):
            if not number % _SQUARES_PER_CHECK:
                watch.check()
            self.neighbours.append({numbers[there] for there in leaps_from(square) if there in numbers})

    def named(self, vertices: list[int]) -> list[Square]:
        return [self.squares[vertex] for vertex in vertices]

    def commoner_colour(self) -> int:
        """Return the colour that has more squares, or 0 if neither has."""
        return int(2 * sum(self.colours) > len(self.colours))

    def with_gates(self, start: Square | None, end: Square | None, is_open: bool) -> tuple[list[set[int]], list[int]]:
        """Add a corridor from every possible end to every possible start, so that a tour becomes a cycle.

        Its first and last vertices are the gates. Its length keeps the colours equal in number, if a tour can.
        Returns the neighbours and the colours of the larger graph.
        """
        size = len(self.squares)
        first_colour = colour(start) if start else self.commoner_colour()
        last_colour = first_colour if size % 2 else 1 - first_colour
        starts = {self.numbers[start]} if start else self._of_colour(first_colour)
        ends = {self.numbers[end]} if end else self._of_colour(last_colour)
        if start and is_open:
            ends -= self.neighbours[self.numbers[start]]
        corridor = range(size, size + 4 - size % 2)
        neighbours = [*map(set, self.neighbours), *(set() for _ in corridor)]
        for a, b in *pairwise(corridor), *((corridor[0], v) for v in starts), *((corridor[-1], v) for v in ends):
            neighbours[a].add(b)
            neighbours[b].add(a)
        return neighbours, [*self.colours, *((first_colour + 1 + step) % 2 for step in range(len(corridor)))]

    def between_gates(self, cycle: list[int]) -> list[Square]:
        """Cut the corridor out of a cycle of `with_gates`, which leaves the tour from its start."""
        size = len(self.squares)
        at = cycle.index(size)
        onward = cycle[at + 1 :] + cycle[:at]
        return self.named([vertex for vertex in (onward if onward[0] < size else onward[::-1]) if vertex < size])

    def _of_colour(self, wanted: int) -> set[int]:
        return {vertex for vertex, its_colour in enumerate(self.colours) if its_colour == wanted}
