"""Exact steps of arithmetic, forwards and backwards, and the rules that say which steps a game allows."""

from collections.abc import Iterator
from enum import Enum
from fractions import Fraction
from typing import TypeAlias

Value: TypeAlias = int | Fraction
"""Whole values stay ints where they can, which are many times quicker."""

SIGNS = "+-*/"


class Rules(Enum):
    """Which results a step may have."""

    FRACTIONS = "any"
    WHOLE_STEPS = "whole and at least 0"
    COUNTDOWN = "whole and at least 1"

    def allow(self, value: Value) -> bool:
        if self is Rules.FRACTIONS:
            return True
        return value.denominator == 1 and (value > 0 or (value == 0 and self is Rules.WHOLE_STEPS))


def apply(left: Value, sign: str, right: Value) -> Value:
    """Do one step. A divisor must not be 0.

    >>> apply(8, "/", 3), apply(8, "/", 4)
    (Fraction(8, 3), 2)
    """
    if sign == "+":
        return left + right
    if sign == "-":
        return left - right
    if sign == "*":
        return left * right
    if type(left) is int and type(right) is int:
        return Fraction(left, right) if left % right else left // right
    return Fraction(left) / right


def results(left: Value, right: Value) -> Iterator[tuple[str, Value]]:
    """Yield each sign that can stand between two values, with its result."""
    return ((sign, apply(left, sign, right)) for sign in SIGNS if right or sign != "/")


def partners(known: Value, goal: Value) -> set[Value]:
    """Return every value that one step with `known` might turn into `goal`, unless both are 0, when any value does.

    >>> sorted(map(str, partners(8, 24)))
    ['-16', '1/3', '16', '192', '3', '32']
    """
    found = {goal - known, known - goal, goal + known}
    if known and goal:
        found |= {apply(goal, "/", known), apply(known, "/", goal), goal * known}
    elif known:
        found.add(0)
    return found
