"""The textbook method: go row by row, and remember where the pieces of the last two rows stand.

It is far slower than the sweep and shares no code with it, which makes it a check on narrow boards. A state's counts
by number of pieces are packed into one Python integer.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias

from caracole.errors import InvalidInput, LimitExceeded
from caracole.messages import Message
from caracole.placements.question import DAY, LONGEST_DAYS, Question
from caracole.runtime import Watch

WIDEST = 10
_Ways: TypeAlias = dict[tuple[int, int], int]


def counts(question: Question, watch: Watch) -> list[int]:
    """Count placements by number of pieces, or in all."""
    board, _, most, mod = question
    turned = board.cols > board.rows and not board.wrap
    length, width = (board.cols, board.rows) if turned else (board.rows, board.cols)
    # Whole bytes, enough for the number of sets of at most `most` squares.
    field = 0 if most is None else min(board.area, most * board.area.bit_length()) // 8 + 1
    _check_size(question, length, width, field, watch)
    holes: dict[int, int] = defaultdict(int)
    for hole in board.holes:
        holes[hole[turned]] |= 1 << hole[not turned]
    rows, ways = _Rows(question, width, field), {(0, 0): 1}
    for row in range(length):
        ways = rows.add(ways, holes.get(row, 0), row / length, watch)
        if most is None and mod:
            ways = {pair: count % mod for pair, count in ways.items()}
    if most is None:
        return [sum(ways.values())]
    packed = sum(ways.values()).to_bytes(field * (most + 1), "little")
    return [int.from_bytes(packed[start : start + field], "little") for start in range(0, len(packed), field)]


def largest(question: Question, watch: Watch) -> tuple[int, int]:
    """Return the most pieces that fit, and in how many ways."""
    by_k = counts(question._replace(most=question.board.area), watch)
    return max((k, ways) for k, ways in enumerate(by_k) if ways)


class _Rows:
    """The ways to fill one row, as masks, and what each attacks in its own row and the next two."""

    def __init__(self, question: Question, width: int, field: int) -> None:
        self._full = (1 << width) - 1
        self._same, self._next, self._second = (
            [_attacked(question, width, row, down) for row in range(1 << width)] for down in range(3)
        )
        self._shift = 8 * field
        self._kept = -1 if question.most is None else (1 << self._shift * (question.most + 1)) - 1

    def add(self, ways: _Ways, holes: int, done: float, watch: Watch) -> _Ways:
        after: _Ways = defaultdict(int)
        activity = Message("Counting placements")
        for (upper, lower), count in ways.items():
            watch.progress(activity, done, 1)
            for row in _subsets(self._full & ~(holes | self._second[upper] | self._next[lower])):
                if not row & self._same[row] and (moved := count << self._shift * row.bit_count() & self._kept):
                    after[lower, row] += moved
        return after


def _attacked(question: Question, width: int, row: int, down: int) -> int:
    steps = [right for rows, right in question.piece.moves if rows == down]
    pairs = [(col, col + step) for col in range(width) if row >> col & 1 for step in steps]
    if question.board.wrap:
        pairs = [(col, target % width) for col, target in pairs]
    return sum({1 << target for col, target in pairs if 0 <= target < width and (down or target != col)})


def _subsets(mask: int) -> Iterator[int]:
    subset = mask
    while subset:
        yield subset
        subset = (subset - 1) & mask
    yield 0


def _check_size(question: Question, length: int, width: int, field: int, watch: Watch) -> None:
    board, piece, most, mod = question
    if board.wrap == "torus" or piece.reach > 2:
        raise InvalidInput("The row-pair method takes no torus, and no move of over two rows.\nUse the sweep.")
    if width > WIDEST:
        raise LimitExceeded(
            "The row-pair method takes rows of up to {most} squares, and these have {width:,}.\nUse the sweep.",
            most=WIDEST,
            width=width,
        )
    size = field * (most + 1) if most is not None else mod.bit_length() // 8 if mod else board.area // 14
    # For knights a row has about 3.3^width states and 5^width moves, each of some hundred nanoseconds.
    need, days = 2 * 33**width * (size + 150) // 10**width, length * 5**width * (size + 300) // (DAY * 10**9)
    if days > LONGEST_DAYS or need > watch.memory_allowance():
        raise LimitExceeded(
            "The row-pair method would need about {need:bytes} of memory and {days:# day|# days}.\n"
            "Use the sweep, or a shorter board.",
            need=need,
            days=days + 1,
        )
