"""The attack graph written out, for the methods that look at every square. Vertices are the squares' numbers."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from caracole.board import Square
from caracole.errors import LimitExceeded
from caracole.placements.attacks.masks import mask_of
from caracole.placements.finding.rules import Line, OutOfReach, Rules
from caracole.runtime import Watch, allowance_for

_MOST_ENTRIES = 12_000_000  # a square has one, and one for each leap and direction
_BYTES_AN_ENTRY = 80
_MOST_MASKED = 23_000  # squares: their masks take the square of this in bits


class Conflicts:
    """For each square the squares that it `leaps` to, and for each line its squares."""

    def __init__(self, rules: Rules, watch: Watch) -> None:
        entries = rules.board.area * (3 + len(rules.piece.moves) + 2 * len(rules.directions))
        if entries > _MOST_ENTRIES:
            raise OutOfReach
        reserve(entries * _BYTES_AN_ENTRY, watch)
        self.rules, self.watch = rules, watch
        self.squares = list(rules.board.squares())
        self.numbers = {square: vertex for vertex, square in enumerate(self.squares)}
        self.leaps: list[list[int]] = []
        self.lines: dict[Line, list[int]] = defaultdict(list)
        for vertex, square in enumerate(self.squares):
            watch.check()
            self.leaps.append([self.numbers[end] for end in dict.fromkeys(rules.leaps_from(square))])
            for line in rules.lines_through(square):
                self.lines[line].append(vertex)

    def named(self, vertices: Iterable[int]) -> list[Square]:
        return [self.squares[vertex] for vertex in vertices]

    def neighbours(self, vertex: int) -> set[int]:
        lines = self.rules.lines_through(self.squares[vertex])
        return set(self.leaps[vertex]).union(*(self.lines[line] for line in lines)) - {vertex}

    @cached_property
    def masks(self) -> list[int]:
        """For each vertex, a bit for itself and for each that it attacks."""
        if len(self.squares) > _MOST_MASKED:
            raise OutOfReach
        reserve(len(self.squares) ** 2 // 3, self.watch)
        masks = []
        for vertex, ends in enumerate(self.leaps):
            self.watch.check()
            masks.append(mask_of([vertex, *ends]))
        for members in self.lines.values():
            self.watch.check()
            line = mask_of(members)
            for vertex in members:
                masks[vertex] |= line
        return masks


def reserve(need: int, watch: Watch) -> None:
    """Refuse a job before it takes more memory than there is. It never turns to another method, as seeds must hold."""
    if need > (free := allowance_for(need, watch)):
        raise LimitExceeded(
            "Finding the placement needs about {need:bytes} of memory, and {free:bytes} is free.\n"
            "Try a smaller board, or fewer pieces.",
            need=need,
            free=free,
        )
