"""What a formula or a recurrence takes, and refusing one that takes too much."""

import math
from typing import NamedTuple

from caracole.errors import LimitExceeded
from caracole.messages import Message
from caracole.placements.limits import (
    DAY,
    LONGEST_DAYS,
    MOST_DIGITS,
    check_digits,
    check_memory,
    digits_in,
    too_many_days,
)
from caracole.runtime import Watch


class Outlay(NamedTuple):
    """Estimates of the time, the memory and the longest number, in integers because floats would overflow."""

    nanoseconds: int
    memory: int = 0
    bits: int = 0

    @property
    def seconds(self) -> float:
        return math.inf if self._digits > MOST_DIGITS or self._days > LONGEST_DAYS else self.nanoseconds / 1e9

    def check(self, watch: Watch) -> None:
        mend = Message("Ask for the remainder of one count, with a modulus, or for a smaller board.")
        check_digits(self._digits, mend)
        if self._days > LONGEST_DAYS:
            raise LimitExceeded("{cause}\nTry a smaller board, or fewer pieces.", cause=too_many_days(self._days))
        check_memory(self.memory, watch)

    @property
    def _digits(self) -> int:
        return digits_in(self.bits)

    @property
    def _days(self) -> int:
        return self.nanoseconds // (DAY * 10**9)


def arithmetic(steps: int, bits: int, kept: int = 1) -> Outlay:
    """Estimate steps of Python that each multiply a long number by a short one, with so many numbers `kept`."""
    return Outlay(2000 + steps * (150 + bits // 25), kept * (40 + bits // 7), bits)
