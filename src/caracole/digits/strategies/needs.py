"""What a program needs, whatever the digits: how deep a stack, and how large its numbers can grow."""

from itertools import accumulate
from typing import NamedTuple

from caracole.digits.strategies import walk
from caracole.digits.strategies.walk import WIDTH, Program


class _Bound(NamedTuple):
    """The largest sizes that the top and the bottom of a value can have."""

    top: int
    bottom: int
    may_be_negative: bool = False


def stack_depth(program: Program) -> int:
    """Count the most values that are ever on the stack."""
    changes = {walk.PUSH: 1, walk.DIGIT: 0, walk.COMPARE: -2, walk.FIT: 0, walk.SAME: 0, walk.PUT: 0}
    return max(accumulate(changes.get(operation, -1) for operation in program.code[::WIDTH]), default=0)


def largest_number(program: Program) -> int:
    """Bound every number that the instructions can make."""
    stack: list[_Bound] = []
    largest = max(program.code, default=0)
    for operation, a, b, _ in zip(*[iter(program.code)] * WIDTH, strict=True):
        if operation == walk.PUSH:
            stack.append(_Bound(a, b))
        elif operation == walk.DIGIT:
            stack[-1] = stack[-1]._replace(top=stack[-1].top + b * (program.base - 1))
        elif operation <= walk.COMPARE:
            second, first = stack.pop(), stack.pop()
            stack.append(_combined(operation, first, second._replace(may_be_negative=True) if a < 0 else second))
        elif operation == walk.FIT:
            largest = max(largest, (b + 1) * stack[-1].bottom)
        largest = max(largest, stack[-1].top, stack[-1].bottom)
    return largest


def _combined(operation: int, first: _Bound, second: _Bound) -> _Bound:
    if operation == walk.POWER:
        return _power(first, second)
    may_be_negative = first.may_be_negative or second.may_be_negative
    if operation == walk.MULTIPLY:
        return _Bound(first.top * second.top, first.bottom * second.bottom, may_be_negative)
    if operation == walk.DIVIDE:
        return _Bound(first.top * second.bottom, first.bottom * second.top, may_be_negative)
    return _Bound(first.top * second.bottom + second.top * first.bottom, first.bottom * second.bottom, may_be_negative)


def _power(base: _Bound, exponent: _Bound) -> _Bound:
    """Bound a power no more loosely than `limits` does, or a tower of them would make the bound itself too large."""
    top, bottom = max(base.top, 1), max(base.bottom, 1)  # 0^0 is 1
    if exponent.may_be_negative:  # which turns the fraction over
        top = bottom = max(top, bottom)
    return _Bound(top**exponent.top, bottom**exponent.top, base.may_be_negative)
