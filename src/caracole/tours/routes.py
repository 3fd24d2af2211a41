"""A knight's route held as shared, shifted runs, so that its size in memory is the logarithm of its length.

A `Run` is either squares listed one by one or a chain of routes. A `Route` is a run put somewhere, forwards or
backwards. One run serves every block of the same shape.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

from caracole.board import Square
from caracole.tours.frames import IN_PLACE, Box, Frame
from caracole.tours.moves import is_move


class Listed:
    """Squares of one base block, in order."""

    def __init__(self, squares: Sequence[Square], block: Box) -> None:
        self.squares = tuple(squares)
        self.length = len(squares)
        self.first, self.last = squares[0], squares[-1]
        self.box = block
        self.steps = {square: step for step, square in enumerate(squares)}


class Chain:
    """Routes that follow each other, a knight's move apart."""

    def __init__(self, parts: Sequence["Route"]) -> None:
        if not all(is_move(before.last, after.first) for before, after in pairwise(parts)):
            raise AssertionError("two runs were joined by something other than a knight's move")
        self.parts = tuple(parts)
        self.starts: list[int] = list(accumulate((part.run.length for part in parts), initial=0))
        self.length: int = self.starts.pop()
        self.first, self.last = parts[0].first, parts[-1].last
        self.boxes = [part.box for part in parts]
        tops, lefts, bottoms, rights = zip(*self.boxes, strict=True)
        self.box: Box = min(tops), min(lefts), max(bottoms), max(rights)


Run: TypeAlias = Listed | Chain


class Route(NamedTuple):
    """A run in its place.

    >>> route = Route(Listed([(0, 0), (1, 2), (2, 0)], block=(0, 0, 2, 2)))
    >>> longer = join([route, route.reverse().placed(Frame(row=2, col=1))])
    >>> longer.square_at(3), longer.step_at((3, 3))
    ((4, 1), 4)
    """

    run: Run
    frame: Frame = IN_PLACE
    backwards: bool = False

    @property
    def length(self) -> int:
        return self.run.length

    @property
    def first(self) -> Square:
        return self.frame.place(self.run.last if self.backwards else self.run.first)

    @property
    def last(self) -> Square:
        return self.frame.place(self.run.first if self.backwards else self.run.last)

    @property
    def box(self) -> Box:
        """A rectangle that holds all the squares."""
        return self.frame.place_box(self.run.box)

    def placed(self, frame: Frame) -> "Route":
        return Route(self.run, frame.around(self.frame), self.backwards)

    def reverse(self) -> "Route":
        return Route(self.run, self.frame, not self.backwards)

    def parts(self) -> list["Route"]:
        """List the routes that a chain is made of, in their places and in order. A listed run has none."""
        run, frame, backwards = self
        if isinstance(run, Listed):
            return []
        parts = reversed(run.parts) if backwards else run.parts
        return [Route(part.run, frame.around(part.frame), part.backwards != backwards) for part in parts]

    def square_at(self, step: int) -> Square:
        """Return the square of a step, by one descent through the chains."""
        run = self.run
        if self.backwards:
            step = run.length - 1 - step
        if isinstance(run, Listed):
            return self.frame.place(run.squares[step])
        index = bisect_right(run.starts, step) - 1
        return self.frame.place(run.parts[index].square_at(step - run.starts[index]))

    def step_at(self, square: Square) -> int | None:
        """Return the step that visits a square, if any does."""
        run, (row, col, down, right, swap), backwards = self
        row, col = (square[0] - row) * down, (square[1] - col) * right
        step = _step_in(run, (col, row) if swap else (row, col))
        return run.length - 1 - step if backwards and step is not None else step

    def cut(self, start: int, stop: int) -> "Route":
        """Return the steps from `start` up to but not including `stop`, of which there must be at least one."""
        run = self.run
        if stop - start == run.length:
            return self
        if isinstance(run, Chain):
            return join(part.cut(low, high) for part, low, high in self.overlaps(start, stop))
        squares = run.squares[::-1] if self.backwards else run.squares
        return Route(Listed(squares[start:stop], run.box), self.frame)

    def overlaps(self, start: int, stop: int) -> Iterator[tuple["Route", int, int]]:
        """Yield each part that has steps in a range, with that range in the part's own steps."""
        for part in self.parts():
            length = part.run.length
            if start < length and stop > 0:
                yield part, max(start, 0), min(stop, length)
            start, stop = start - length, stop - length

    def starting_at(self, step: int) -> "Route":
        """Turn a closed route round until it starts at the square of this step."""
        return join([self.cut(step, self.length), self.cut(0, step)]) if step else self

    def pieces(self) -> list["Route"]:
        """List the listed runs in their places and in order. Each lies in one base block, which is its `box`."""
        return [self] if isinstance(self.run, Listed) else [piece for part in self.parts() for piece in part.pieces()]

    def blocks(self) -> set[Box]:
        """Return the base blocks that the route passes through."""
        return {piece.box for piece in self.pieces()}

    def joins(self) -> list[tuple[Square, Square]]:
        """List the moves from one base block to another in order, with the one that closes the route if it is such."""
        pieces = self.pieces()
        seams = pairwise([*pieces, pieces[0]] if is_move(self.last, self.first) else pieces)
        return [(before.last, after.first) for before, after in seams if before.box != after.box]


def join(parts: Iterable[Route]) -> Route:
    """Make one route of several that follow each other."""
    routes = list(parts)
    return routes[0] if len(routes) == 1 else Route(Chain(routes))


def _step_in(run: Run, square: Square) -> int | None:
    if isinstance(run, Listed):
        return run.steps.get(square)
    # Only the few runs of one block at each level have boxes that hold the square.
    row, col = square
    for index, (top, left, bottom, right) in enumerate(run.boxes):
        if top <= row <= bottom and left <= col <= right and (step := run.parts[index].step_at(square)) is not None:
            return run.starts[index] + step
    return None
