"""What a method expects a job to take: a rough `Effort`, or an `Outlay` that is sure enough to refuse the job by."""

import math
from typing import NamedTuple

from caracole.errors import LimitExceeded
from caracole.messages import Message
from caracole.placements.limits import (
    DAY,
    LONGEST_DAYS,
    LONGEST_SECONDS,
    MOST_DIGITS,
    check_digits,
    check_memory,
    digits_in,
    too_many_days,
)
from caracole.runtime import Watch, allowance_for

_USUALLY_FREE = 2**30
# States are estimated roughly, so memory must seem this many times too small before that is trusted over a trial.
_DOUBT = 2


class Effort(NamedTuple):
    """CPU seconds and bytes, for tables whose number of states can only be guessed."""

    seconds: float
    memory: float = 0

    def is_affordable(self, watch: Watch) -> bool:
        if self.seconds > LONGEST_SECONDS:
            return False
        return self.memory <= _DOUBT * allowance_for(self.memory / _DOUBT, watch)

    def rank(self, extrapolates: bool) -> float:
        """Return the cost to tell the chooser, which puts work that can't be done behind all that can.

        If no method can, the refusal comes from the one that suits the board: this one only if it `extrapolates`.
        """
        if self.seconds <= LONGEST_SECONDS and (self.memory < _USUALLY_FREE or self.is_affordable(Watch())):
            return self.seconds
        return self.seconds + LONGEST_SECONDS if extrapolates else math.inf


class Outlay(NamedTuple):
    """The time, memory and longest number of work whose steps are known. They are integers: floats would overflow."""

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
