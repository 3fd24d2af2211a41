"""Telling in microseconds whether some digits of a multiplication or an exact division are enough to fix the rest.

A hard puzzle shows hardly more digits than it must, and finding such a set takes many tries: too many for the solver.
So every calculation of the same shape is worked out once, and each digit notes which of these rivals share it.
"""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Row: TypeAlias = NDArray[np.int64]  # one written number, in each of the rivals; all are below a million


class Rivals:
    """The calculations that look like a drawn one when all digits are covered.

    >>> rivals = Rivals("  19\\n×  5\\n----\\n  95")
    >>> rivals.are_ruled_out_by([8, 17, 18]), rivals.are_ruled_out_by([8, 18])
    (True, False)
    """

    def __init__(self, drawing: str) -> None:
        numbers = list(re.finditer("[0-9]+", drawing))
        lengths = [len(number[0]) for number in numbers]
        pairs = np.meshgrid(*(np.arange(10 ** (length - 1), 10**length) for length in lengths[:2]))
        work_out = _division_rows if ")" in drawing else _multiplication_rows
        rows = work_out(pairs[0].ravel(), pairs[1].ravel(), lengths)
        fits = np.all([(10 ** (n - 1) <= row) & (row < 10**n) for row, n in zip(rows, lengths, strict=False)], axis=0)
        self._everyone = (1 << int(fits.sum())) - 1
        self._sharing = {
            place: _as_bits(kept // 10 ** (number.end() - 1 - place) % 10 == int(drawing[place]))
            for number, kept in zip(numbers, (row[fits] for row in rows), strict=False)
            for place in range(*number.span())
        }

    def are_ruled_out_by(self, shown: Iterable[int]) -> bool:
        """Tell whether only the drawn calculation has its digits in these places."""
        return reduce(and_, (self._sharing[place] for place in shown), self._everyone).bit_count() == 1

    def fewest_of(self, places: Sequence[int]) -> list[int]:
        """Drop each place in turn if the others are enough, and return those that remain."""
        shown = list(places)
        for place in places:
            if self.are_ruled_out_by(other for other in shown if other != place):
                shown.remove(place)
        return shown


def _multiplication_rows(multiplicand: Row, multiplier: Row, lengths: Sequence[int]) -> list[Row]:
    partials = [multiplicand * (multiplier // 10**place % 10) for place in range(lengths[1])]
    return [multiplicand, multiplier, *(partials if len(partials) > 1 else []), multiplicand * multiplier]


def _division_rows(quotient: Row, divisor: Row, lengths: Sequence[int]) -> list[Row]:
    """Return the numbers as they are drawn, but for the last 0. The quotient has no 0 in it."""
    dividend = quotient * divisor
    steps = []
    for place in reversed(range(lengths[0])):
        so_far = quotient // 10**place
        steps += [dividend // 10**place - divisor * (so_far - so_far % 10), divisor * (so_far % 10)]
    return [quotient, divisor, dividend, *steps[1:]]  # the first step takes its number from the dividend itself


def _as_bits(truths: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(truths, bitorder="little").tobytes(), "little")
