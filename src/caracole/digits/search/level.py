"""One level of the search tree: filling one more unknown."""

from collections.abc import Sequence, Set

import numpy as np
from numpy.typing import NDArray

from caracole.digits.rules import Problem
from caracole.digits.search.constraints import Constraint
from caracole.digits.search.sieves import Rows, Sieve, Trials
from caracole.runtime import Watch

# Work is counted in operations on one 64-bit number.
_WORK_IN_A_BATCH = 400_000
_WORK_OF_A_PYTHON_INTEGER = 12
_BYTES_IN_ALL_BATCHES = 2**27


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
        self._supply = problem.supply and np.array([problem.supply[digit] for digit in problem.domains[unknown]])
        touched = [constraint for constraint in constraints if unknown in constraint.unknowns]
        touched.sort(key=lambda constraint: (not constraint.fits_a_word, len(constraint.unknowns - filled)))
        self._sieves = [Sieve(constraint, filled, unknown, problem) for constraint in touched]
        self.work_per_row = len(self._domain) * (1 + sum(map(_work, touched))) + len(filled)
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


def _work(constraint: Constraint) -> int:
    if constraint.fits_a_word:
        return len(constraint.parts)
    words = constraint.sizes[constraint.form].bit_length() // 64
    return len(constraint.parts) * (_WORK_OF_A_PYTHON_INTEGER + words * words // 16)
