"""The same count for each n of a range."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from caracole.board.families import Family, Linear
from caracole.board.pieces import Piece
from caracole.errors import InvalidInput
from caracole.integers import decimal_text
from caracole.messages import Message
from caracole.placements.counting import Reckoner, count_identity
from caracole.placements.methods import method_named, ranked
from caracole.placements.question import Ask, Counts, Question
from caracole.placements.shortcuts import Shortcut, shortcuts
from caracole.runtime.checking import EVIDENT, Routes, agreed, is_within_reason
from caracole.runtime.job import Job

_SECONDS_TO_CHOOSE = 5e-4
_SECONDS_TO_CUT_UP = 60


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
    sharing = _Sharing(sequence, indices, reckoner)
    for n in indices:
        reckoner.job.watch.check()
        yield n, sharing.answer(sequence.at(n)) if _has_squares(sequence, n) else _on_no_squares(sequence, n)


class _Sharing:
    """Counts terms one by one until a shortcut would have paid for itself, and takes the shortcut from there.

    So the first terms come at once, and the whole takes at most about twice as long as it must.
    """

    def __init__(self, sequence: Sequence, indices: range, reckoner: Reckoner) -> None:
        self._reckoner = reckoner
        self._shortcut = _best_shortcut(sequence, indices, reckoner)
        self._finder: TermFinder | None = None
        self._spent = 0.0

    def answer(self, question: Question) -> Counts:
        if self._shortcut and not self._finder:
            saving = _SECONDS_TO_CHOOSE + least_cost(question) - self._shortcut.seconds_a_term
            self._spent += max(0, saving)
            if self._spent >= self._shortcut.effort.seconds:
                self._reckoner.report(Message("Method: {name}.", name=self._shortcut.method))
                self._finder = self._shortcut.prepare(self._reckoner.job)
        count = self._finder(question) if self._finder else None
        if count is None:
            return self._reckoner.answer(question)
        return {question.k if question.ask is Ask.ONE_K else None: count % question.mod if question.mod else count}


def _best_shortcut(sequence: Sequence, indices: range, reckoner: Reckoner) -> Shortcut | None:
    with_squares = indices if _has_squares(sequence, indices[0]) else indices[1:]
    if reckoner.up_to_symmetry or not with_squares[1:] or sequence.mod == 1:
        return None
    stride = max(sequence.family.rows.times, sequence.family.cols.times)
    usable = [
        shortcut
        for shortcut in shortcuts(sequence.at(with_squares[0]), sequence.at(indices[-1]), stride)
        if reckoner.method in (None, shortcut.method) and shortcut.effort.is_affordable(reckoner.job.watch)
    ]
    return min(usable, key=lambda shortcut: shortcut.effort, default=None)


def _has_squares(sequence: Sequence, n: int) -> bool:
    return bool(sequence.family.rows.at(n) and sequence.family.cols.at(n))


def _on_no_squares(sequence: Sequence, n: int) -> Counts:
    """Many sequences start with the board of no squares, which has only the empty placement."""
    pieces = None if sequence.ask is Ask.TOTAL else sequence.k.at(n)
    return {pieces: int(not pieces and sequence.mod != 1)}
