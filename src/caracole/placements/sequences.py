"""The same count for each n of a range."""

from collections.abc import Iterator
from typing import NamedTuple

from caracole.board.families import Family, Linear
from caracole.board.pieces import Piece
from caracole.errors import InvalidInput
from caracole.placements.counting import Reckoner
from caracole.placements.question import Ask, Counts, Question


class Sequence(NamedTuple):
    """A `Question` for each n."""

    family: Family
    piece: Piece
    ask: Ask = Ask.TOTAL
    k: Linear = Linear(0, 0)
    mod: int | None = None

    def at(self, n: int) -> Question:
        return Question(self.family.at(n), self.piece, self.ask, self.k.at(n), self.mod)


def terms(sequence: Sequence, indices: range, reckoner: Reckoner) -> Iterator[tuple[int, Counts]]:
    """Yield each n with its answer, as soon as that is known."""
    first = indices[0]
    if min(sequence.family.rows.at(first), sequence.family.cols.at(first), sequence.k.at(first)) < 0:
        raise InvalidInput("For n = {n}, a side or k is below 0.\nStart at a larger n.", n=first)
    for n in indices:
        reckoner.job.watch.check()
        yield n, _term(sequence, n, reckoner)


def _term(sequence: Sequence, n: int, reckoner: Reckoner) -> Counts:
    family, _, ask, k, mod = sequence
    if family.rows.at(n) and family.cols.at(n):
        return reckoner.answer(sequence.at(n))
    # Many sequences start with the board of no squares, which has only the empty placement.
    pieces = None if ask is Ask.TOTAL else k.at(n)
    return {pieces: int(not pieces and mod != 1)}
