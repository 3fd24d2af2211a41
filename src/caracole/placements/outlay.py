"""What a formula or a recurrence takes, and refusing one that takes too much."""

import math
from typing import NamedTuple

from caracole.errors import LimitExceeded
from caracole.placements.question import DAY, LONGEST_DAYS
from caracole.runtime import Watch, allowance_for

# One multiplication or printing of a longer number would keep Ctrl-C waiting for over a second.
MOST_DIGITS = 4_000_000


class Outlay(NamedTuple):
    """Estimates of the time, the memory and the longest number, in integers because floats would overflow."""

    nanoseconds: int
    memory: int = 0
    bits: int = 0

    @property
    def seconds(self) -> float:
        return math.inf if self._digits > MOST_DIGITS or self._days > LONGEST_DAYS else self.nanoseconds / 1e9

    def check(self, watch: Watch) -> None:
        if self._digits > MOST_DIGITS:
            raise LimitExceeded(
                "The count has about {digits:,} digits, and the limit is {most:,}.\n"
                "Ask for the remainder of one count, with a modulus, or for a smaller board.",
                digits=self._digits,
                most=MOST_DIGITS,
            )
        if self._days > LONGEST_DAYS:
            raise LimitExceeded(
                "The count would take about {days:,} days, and the limit is {most}.\n"
                "Try a smaller board, or fewer pieces.",
                days=self._days,
                most=LONGEST_DAYS,
            )
        check_memory(self.memory, watch)

    @property
    def _digits(self) -> int:
        return digits_in(self.bits)

    @property
    def _days(self) -> int:
        return self.nanoseconds // (DAY * 10**9)


def digits_in(bits: int) -> int:
    return bits * 30103 // 100_000


def check_memory(need: int, watch: Watch) -> None:
    if need > (free := allowance_for(need, watch)):
        raise LimitExceeded(
            "The count would need about {need:bytes} of memory, and {free:bytes} is free.\nTry a smaller board.",
            need=need,
            free=free,
        )


def arithmetic(steps: int, bits: int, kept: int = 1) -> Outlay:
    """Estimate steps of Python that each multiply a long number by a short one, with so many numbers `kept`."""
    return Outlay(2000 + steps * (150 + bits // 25), kept * (40 + bits // 7), bits)
