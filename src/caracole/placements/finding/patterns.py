"""Well-known arrangements. They only propose squares, and each is checked, so a pattern that fails is harmless."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from caracole.board import Square
from caracole.placements.finding.rules import Rules
from caracole.runtime import Watch

_SPARE_OFFERS = 100_000
_OFFERS_A_PIECE = 20


def best_pattern(rules: Rules, k: int, watch: Watch) -> list[Square]:
    """Return k safe squares, or as many as any pattern gives."""
    best: list[Square] = []
    for pattern in _patterns(rules, k):
        offered = islice(pattern, _SPARE_OFFERS + _OFFERS_A_PIECE * k)
        best = max(best, list(islice(rules.greedy(offered, watch), k)), key=len)
        if len(best) == k:
            break
    return best


def queen_columns(n: int) -> list[int]:
    """Give each row's column in a solution of the n queens problem, for any n but 2 and 3.

    Two staircases of knight's moves, mended where n leaves 2 or 3 on division by 6.

    >>> queen_columns(6)
    [1, 3, 5, 0, 2, 4]
    """
    first, second = list(range(1, n, 2)), list(range(0, n, 2))
    if n % 6 == 2:
        second = [2, 0, *second[3:], 4]
    elif n % 6 == 3:
        first, second = [*first[1:], 1], [*second[2:], 0, 2]
    return first + second


def _patterns(rules: Rules, k: int) -> Iterator[Iterable[Square]]:
    rows, cols = rules.board.rows, rules.board.cols
    if rules.moves_as_rook:
        yield ((line, line) for line in range(min(rows, cols)))
        yield enumerate(queen_columns(max(k, 4)))
        # Such a line goes round a torus whose side is prime to 6, and its first piece can be cut off with the corner.
        for side in range(min(rows, cols) + 1, max(min(rows, cols) - 4, 1), -1):
            yield ((row - 1, 3 * row % side - 1) for row in range(1, side))
        for slope in range(2, 8):
            yield ((row, slope * row % cols) for row in range(rows))
        return
    if rules.moves_as_bishop:
        yield ((row, col) for row in (0, rows - 1) for col in range(cols))
        yield ((row, col) for col in (0, cols - 1) for row in range(rows))
    if all((down + right) % 2 for down, right in rules.piece.moves) and not rules.directions:
        yield _light_squares(rows, cols)
    yield rules.board.squares()
    yield ((row, col) for col in range(cols) for row in range(rows))
    yield chain(_light_squares(rows, cols), rules.board.squares())


def _light_squares(rows: int, cols: int) -> Iterator[Square]:
    return ((row, col) for row in range(rows) for col in range(row % 2, cols, 2))
