"""Random choices that a seed fixes for good."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Chance:
    """Choices built on `random()` alone, the one method whose results Python promises to keep in every release.

    >>> Chance(1).shuffled("abcd")
    ['a', 'd', 'c', 'b']
    """

    def __init__(self, seed: int) -> None:
        self._fraction = random.Random(seed).random

    def between(self, low: int, high: int) -> int:
        """Return a whole number from `low` to `high`, both included."""
        return low + int(self._fraction() * (high - low + 1))

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._fraction())

    def rounds(self, items: Sequence[Item]) -> Iterator[Item]:
        """Yield all of the items over and over, each time in a new order, so that they come evenly."""
        while True:
            yield from self.shuffled(items)
