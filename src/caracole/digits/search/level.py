"""One level of the search tree: filling one more unknown."""

from collections.abc import Iterator, Sequence, Set

import numpy as np
from numpy.typing import NDArray

from caracole.digits.rules import Problem
from caracole.digits.search.columns import ColumnSieve
from caracole.digits.search.constraints import Constraint, Demand
from caracole.digits.search.sieves import Rows, Sieve, Trials
from caracole.runtime import Watch

# Work is counted in operations on one 64-bit number.
_WORK_IN_A_BATCH = 400_000
_BYTES_IN_ALL_BATCHES = 2**27
_UNKNOWNS_IN_A_SHORT_SUM = 10


def root(problem: Problem) -> Rows:
    """Return the one filling in which every unknown is open."""
    return np.zeros((1, len(problem.puzzle.unknowns)), np.int8)


class Level:
    """Fills `unknown` in rows in which those that are `filled` have their digits."""

    def __init__(self, problem: Problem, constraints: Sequence[Constraint], filled: Set[int], unknown: int) -> None:
        self.unknown = unknown
        self._domain = np.array(problem.domains[unknown], np.intp)
        different = {other.index for other in problem.different}
        self._rivals = sorted(different & filled) if unknown in different else []
        self._filled = sorted(filled)
        self._supply = [problem.supply[digit] for digit in problem.domains[unknown]] if problem.supply else None
        touched = [constraint for constraint in constraints if unknown in constraint.unknowns]
        touched.sort(key=lambda constraint: (not constraint.fits_a_word, len(constraint.unknowns - filled)))
        self._sieves = [sieve for constraint in touched for sieve in _sieves(constraint, filled, unknown, problem)]
        self.work_per_row = len(self._domain) * (1 + sum(sieve.work for sieve in self._sieves)) + len(filled)
        room = _BYTES_IN_ALL_BATCHES // (len(problem.domains) ** 2 * len(self._domain))
        self.batch = max(1, min(_WORK_IN_A_BATCH // self.work_per_row, room))  # the most rows for one call

    def children(self, rows: Rows, watch: Watch) -> Rows:
        """Return each row with each digit that may still lead to a solution, in order."""
        parents, choices = np.divmod(np.flatnonzero(self._available(rows)), len(self._domain))
        trials = Trials(parents, self._domain[choices])
        for sieve in self._sieves:
            watch.check()
            trials = sieve.sift(rows, trials)
        children = rows.take(trials.parents, axis=0)
        children[:, self.unknown] = trials.digits
        return children

    def _available(self, rows: Rows) -> NDArray[np.bool_]:
        """Tell for each row, and each digit of the domain, whether the other unknowns have left that digit free."""
        taken = np.bitwise_or.reduce(1 << rows[:, self._rivals].astype(np.int64), axis=1)
        free: NDArray[np.bool_] = taken[:, None] & (1 << self._domain) == 0
        if self._supply is not None:
            free &= (rows[:, self._filled, None] == self._domain).sum(axis=1) < self._supply
        return free


def _sieves(constraint: Constraint, filled: Set[int], unknown: int, problem: Problem) -> Iterator[Sieve | ColumnSieve]:
    """Choose the tests. Columns repay their cost only in a long sum, and there they spare most big integers."""
    long = len(constraint.unknowns) > _UNKNOWNS_IN_A_SHORT_SUM or not constraint.fits_a_word
    by_columns = long and constraint.demand is Demand.ZERO and not constraint.form.pieces
    if by_columns:
        yield ColumnSieve(constraint, filled, unknown)
    if not by_columns or constraint.fits_a_word or constraint.unknowns - filled == {unknown}:
        yield Sieve(constraint, filled, unknown, problem)
