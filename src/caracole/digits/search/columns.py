"""Testing the columns of a long sum, each with whatever carry may reach it.

A sum that is 0 is also 0 modulo each power of the base. Modulo one such power, the columns above vanish and those far
below are small, so a column in the middle can be judged as soon as its own digits are known. Residues are held as
fractions of the modulus, in fixed point and with room for the rounding, so 64 bits serve for sums of any length. That
makes this test only a filter: a `Sieve` has the last word.
"""

from collections.abc import Iterator, Set
from itertools import islice
from typing import NamedTuple

import numpy as np

from caracole.digits.search.constraints import Constraint
from caracole.digits.search.sieves import Digits, Trials

_TURN = 2**44  # one whole modulus; 36 × MOST_UNKNOWNS of them fit in 64 bits
_REACH = 3  # how many columns a digit is felt in, counting its own
_MOST_WINDOWS = 48


class _Window(NamedTuple):
    """The sum can be 0 only if `(offset + weights · filled digits + weight × new digit) % _TURN <= width`."""

    width: int
    offset: int
    weight: int
    weights: list[int]


class ColumnSieve:
    """Drops trials in which a column of a linear equation can't come right."""

    def __init__(self, constraint: Constraint, filled: Set[int], unknown: int) -> None:
        self._columns = sorted(constraint.unknowns & filled)
        moduli = islice(_moduli(constraint.form.weights[unknown], constraint.top + 1), _MOST_WINDOWS)
        windows = (_window(constraint, self._columns, unknown, modulus) for modulus in moduli)
        self._windows = sorted(window for window in windows if 4 * window.width < 3 * _TURN)
        self.work = 1  # for one trial: the narrowest window comes first, and leaves little for the others

    def sift(self, digits: Digits, trials: Trials) -> Trials:
        known = digits[self._columns].astype(np.int64)
        for width, offset, weight, weights in self._windows:
            inherited = np.einsum("u,ur->r", np.array(weights, np.int64), known) + offset
            trials = trials.where((inherited[trials.parents] + weight * trials.digits) & (_TURN - 1) <= width)
        return trials


def _moduli(weight: int, base: int) -> Iterator[int]:
    """Yield the powers of the base modulo which a weight is not negligible."""
    modulus, felt = 1, 0
    while weight or felt:
        weight, digit = divmod(abs(weight), base)
        weight += 2 * digit > base  # 99 is 100 - 1
        modulus *= base
        felt = _REACH if digit else max(felt - 1, 0)
        if felt:
            yield modulus


def _window(constraint: Constraint, filled: list[int], unknown: int, modulus: int) -> _Window:
    if modulus not in constraint.residues:
        weights = constraint.form.weights
        constraint.residues[modulus] = {other: _turned(weight, modulus) for other, weight in weights.items()}
    weights = constraint.residues[modulus].copy()
    new, known = weights.pop(unknown), list(map(weights.pop, filled))
    lost_in_rounding = 1 + constraint.top * len(constraint.unknowns)
    spread, total = sum(map(abs, weights.values())), sum(weights.values())
    most = constraint.top * (spread + total) // 2 + lost_in_rounding
    offset = _turned(constraint.form.constant, modulus) + most
    return _Window(constraint.top * spread + lost_in_rounding, offset, new, known)


def _turned(number: int, modulus: int) -> int:
    """Round a residue down to fixed point, between minus and plus half a turn."""
    return (number % modulus * _TURN // modulus + _TURN // 2) % _TURN - _TURN // 2
