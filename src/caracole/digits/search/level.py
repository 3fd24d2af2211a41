"""One level of the search tree: filling one more unknown."""

from collections.abc import Iterator, Sequence, Set

import numpy as np

from caracole.digits.rules import Problem
from caracole.digits.search.columns import ColumnSieve
from caracole.digits.search.constraints import Constraint
from caracole.digits.search.sieves import Digits, Rows, Sieve, Trials
from caracole.runtime import Watch

# Work is counted in operations on one 64-bit number.
_WORK_IN_A_BATCH = 800_000
_BYTES_IN_ALL_BATCHES = 2**27
_UNKNOWNS_IN_A_SHORT_SUM = 10


def root(problem: Problem) -> Rows:
    """Return the one filling in which every unknown is open."""
    return np.zeros((1, len(problem.puzzle.unknowns)), np.int8)


class Level:
    """Fills `unknown` in rows in which those that are `filled` have their digits.

    A `lax` level spares itself the sieves that a later one will make up for.
    """

    def __init__(
        self, problem: Problem, constraints: Sequence[Constraint], filled: Set[int], unknown: int, lax: bool = False
    ) -> None:
        domain, different = problem.domains[unknown], problem.different_indexes
        self.unknown = unknown
        self._bits = np.dtype(f"<u{np.min_scalar_type(1 << problem.rules.base - 1).itemsize}")  # a set of digits
        self._domain = self._bits.type(sum(1 << digit for digit in domain))
        self._rivals = sorted(different & filled) if unknown in different else []
        self._filled = sorted(filled)
        self._supply = np.bincount(problem.rules.use or (), minlength=problem.rules.base) if problem.supply else None
        touched = [constraint for constraint in constraints if unknown in constraint.unknowns]
        touched.sort(key=lambda constraint: (not constraint.fits_a_word, len(constraint.unknowns - filled)))
        self._sieves = [sieve for each in touched for sieve in _sieves(each, filled, unknown, problem, lax)]
        self.work_per_trial = 1 + sum(sieve.work for sieve in self._sieves)
        work_per_row = len(domain) * self.work_per_trial + len(filled)
        room = _BYTES_IN_ALL_BATCHES // (len(problem.domains) ** 2 * len(domain))
        self.batch = max(1, min(_WORK_IN_A_BATCH // work_per_row, room))  # the most rows for one call

    def children(self, rows: Rows, watch: Watch) -> tuple[Rows, int]:
        """Return each row with each digit that may still lead to a solution, in order, and how many were tried."""
        digits = rows.T.copy()
        trials = self._free(digits)
        tried = len(trials.parents)
        for sieve in self._sieves:
            watch.check()
            trials = sieve.sift(digits, trials)
        children = rows.take(trials.parents, axis=0)
        children[:, self.unknown] = trials.digits
        return children, tried

    def _free(self, digits: Digits) -> Trials:
        """Pair each row with each digit of the domain that the other unknowns have left free."""
        taken = np.bitwise_or.reduce(1 << digits.take(self._rivals, axis=0).astype(self._bits))
        free = (self._domain & ~taken).astype(self._bits, copy=False)
        (places,) = np.unpackbits(free.view(np.uint8), bitorder="little").view(np.bool_).nonzero()
        width = 8 * self._bits.itemsize
        trials = Trials(places // width, places & (width - 1))
        if self._supply is None:
            return trials
        used = (digits[self._filled].take(trials.parents, axis=1) == trials.digits).sum(axis=0)
        return trials.where(used < self._supply[trials.digits])


def _sieves(
    constraint: Constraint, filled: Set[int], unknown: int, problem: Problem, lax: bool
) -> Iterator[Sieve | ColumnSieve]:
    """Choose the tests. Columns repay their cost only in a long sum, and there they spare most big integers."""
    long = len(constraint.unknowns) > _UNKNOWNS_IN_A_SHORT_SUM or not constraint.fits_a_word
    by_columns = long and constraint.is_linear_equation
    if by_columns:
        yield ColumnSieve(constraint, filled, unknown)
    is_last = constraint.unknowns - filled == {unknown}
    if is_last or (not lax and (not by_columns or constraint.fits_a_word)):
        yield Sieve(constraint, filled, unknown, problem)
