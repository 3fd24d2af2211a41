"""Exact chances from a seed."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from random import Random


class Dice:
    """Uses only the raw bits of the Mersenne Twister, so that no library's way of shaping them can change a result.

    >>> list(Dice(1).shuffled(5))
    [1, 3, 2, 0, 4]
    """

    def __init__(self, seed: int | None) -> None:
        self._bits = Random(seed).getrandbits

    def below(self, bound: int) -> int:
        width = (bound - 1).bit_length()
        while (number := self._bits(width)) >= bound:
            pass
        return number

    def weighted(self, weights: Iterable[int]) -> int:
        """Choose an index, with a chance in proportion to its weight."""
        sums = list(accumulate(weights))
        return bisect_right(sums, self.below(sums[-1]))

    def shuffled(self, count: int) -> Iterator[int]:
        """Yield 0, 1... count - 1 in random order, by a Fisher-Yates shuffle that pays only for what is drawn."""
        moved: dict[int, int] = {}
        for place in range(count):
            other = place + self.below(count - place)
            yield moved.get(other, other)
            moved[other] = moved.get(place, place)
