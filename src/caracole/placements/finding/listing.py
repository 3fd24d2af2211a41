"""Every placement, in memory that does not grow with their number."""

from collections import Counter
from collections.abc import Hashable, Iterator

from caracole.board import Square
from caracole.placements.finding.finder import Finder
from caracole.placements.finding.rules import Rules
from caracole.runtime import Watch

_MOST_SEARCHED = 10_000  # squares


def as_large_as(known: list[Square], finder: Finder) -> Iterator[list[Square]]:
    """Yield each placement with as many pieces as a known one, which is in reading order and comes first."""
    yield known
    others: Iterator[list[Square]]
    if finder.rules.board.area * (1 + len(finder.rules.piece.moves) // 400) <= _MOST_SEARCHED:
        graph = finder.graph
        others = (graph.named(sorted(found)) for found in finder.search.every([graph.numbers[at] for at in known]))
    else:
        others = (
            found for found in in_reading_order(finder.rules, len(known), finder.watch) if len(found) == len(known)
        )
    yield from (found for found in others if found != known)


def in_reading_order(rules: Rules, most: int, watch: Watch) -> Iterator[list[Square]]:
    """Yield each placement of at most so many pieces, from the empty one, as a dictionary would order them."""
    cols, end = rules.board.cols, rules.board.rows * rules.board.cols
    squares: list[Square] = []
    denied: Counter[Hashable] = Counter()
    place = 0
    yield []
    while squares or (place < end and most):
        watch.check()
        if place == end or len(squares) == most:
            row, col = square = squares.pop()
            _withdraw(denied, rules.marks(square)[1])
            place = row * cols + col
        elif (square := divmod(place, cols)) in rules.board:
            needs, denies = rules.marks(square)
            if denied.keys().isdisjoint(needs):
                denied.update(denies)
                squares.append(square)
                yield squares.copy()
        place += 1


def _withdraw(denied: Counter[Hashable], marks: list[Hashable]) -> None:
    for mark in marks:
        denied[mark] -= 1
        if not denied[mark]:
            del denied[mark]
