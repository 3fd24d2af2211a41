"""Expressions as the rules read them. Every digit, written or unknown, is a *slot*: an index into a list of digits."""

import operator
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

from caracole.digits.evaluation import Value
from caracole.digits.model import Comparison

Slot: TypeAlias = int


@dataclass(frozen=True, eq=False)
class Number:
    """Slots, the most significant first. The last `decimals` follow the point."""

    slots: tuple[Slot, ...]
    decimals: int = 0

    def value(self, digits: Sequence[int], base: int) -> Value:
        whole = 0
        for slot in self.slots:
            whole = whole * base + digits[slot]
        return Fraction(whole, base**self.decimals) if self.decimals else whole

    def spell(self, whole: int, base: int, open_slots: Container[Slot], digits: list[int]) -> None:
        """Write the last digits of a whole number along the slots, keeping those in the open ones."""
        for slot in reversed(self.slots):
            whole, digit = divmod(whole, base)
            if slot in open_slots:
                digits[slot] = digit


@dataclass(frozen=True, eq=False)
class Chain:
    """A sum, a product or a power, worked from left to right. `signs` has one sign for each gap between the parts."""

    parts: tuple["Formula", ...]
    signs: str

    @property
    def rank(self) -> int:
        """How tightly the signs bind."""
        return {"+": 0, "-": 0, "×": 1, "÷": 1, "^": 2}[self.signs[0]]

    @property
    def all_but_last(self) -> "Formula":
        return Chain(self.parts[:-1], self.signs[:-1]) if len(self.parts) > 2 else self.parts[0]

    @cached_property
    def tail(self) -> tuple[tuple[str, "Formula"], ...]:
        """Each part but the first, with the sign before it."""
        return tuple(zip(self.signs, self.parts[1:], strict=True))


Formula: TypeAlias = Number | Chain


@dataclass(frozen=True, eq=False)
class Equation:
    """A relation of the puzzle, which may also be an inequality."""

    left: Formula
    comparison: Comparison
    right: Formula
    is_turned: bool = False  # it is the multiplication that checks a division of the puzzle
    is_given: bool = False  # it is a condition beside a drawing

    @cached_property
    def numbers(self) -> tuple[Number, ...]:
        return (*numbers_in(self.left), *numbers_in(self.right))

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return tuple(dict.fromkeys(slot for number in self.numbers for slot in number.slots))

    @cached_property
    def chains(self) -> tuple[Chain, ...]:
        return (*chains_in(self.left), *chains_in(self.right))

    @property
    def work_and_answer(self) -> tuple[Formula, Formula]:
        """The two sides, with a lone number last."""
        is_backward = isinstance(self.left, Number) and isinstance(self.right, Chain)
        return (self.right, self.left) if is_backward else (self.left, self.right)

    @cached_property
    def as_multiplication(self) -> "Equation":
        """`b × c = a` if this is `a ÷ b = c`, and otherwise this equation."""
        for one, other in (self.left, self.right), (self.right, self.left):
            if isinstance(one, Chain) and one.signs[-1] == "÷" and self.comparison is Comparison.EQUAL:
                return Equation(Chain((other, one.parts[-1]), "×"), self.comparison, one.all_but_last, is_turned=True)
        return self

    @property
    def is_table_fact(self) -> bool:
        """Whether this turns round a division that a pupil does in one go."""
        return self.is_turned and isinstance(self.right, Number) and len(self.right.slots) <= 2


def _quotient(dividend: Value, divisor: Value) -> Value:
    whole, rest = divmod(dividend, divisor)
    return Fraction(dividend, divisor) if rest else whole


def _power(base: Value, exponent: Value) -> Value:
    result: Value = (base if exponent >= 0 else Fraction(base)) ** int(exponent)
    return result


OPERATIONS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "÷": _quotient,
    "^": _power,
}


def evaluate(formula: Formula, value_of: Callable[[Number], Value]) -> Value:
    """Return the exact value of a formula, given that of each number, or raise `ZeroDivisionError`."""
    if isinstance(formula, Number):
        return value_of(formula)
    result = evaluate(formula.parts[0], value_of)
    for sign, part in formula.tail:
        result = OPERATIONS[sign](result, evaluate(part, value_of))
    return result


def numbers_in(formula: Formula) -> Iterator[Number]:
    if isinstance(formula, Number):
        yield formula
    else:
        for part in formula.parts:
            yield from numbers_in(part)


def chains_in(formula: Formula) -> Iterator[Chain]:
    if isinstance(formula, Chain):
        yield formula
        for part in formula.parts:
            yield from chains_in(part)


def linear_numbers(formula: Formula) -> Iterator[Number]:
    """Yield the numbers that are neither in a divisor nor in a power."""
    if isinstance(formula, Number):
        yield formula
    elif formula.signs != "^":
        for sign, part in ("+", formula.parts[0]), *formula.tail:
            if sign != "÷":
                yield from linear_numbers(part)


def write(formula: Formula, text_of: Callable[[Number], str]) -> str:
    """Write a formula out, with the brackets that it needs."""
    if isinstance(formula, Number):
        return text_of(formula)
    words: list[str] = []
    for sign, part in ("", formula.parts[0]), *formula.tail:
        text = write(part, text_of)
        words += sign, f"({text})" if isinstance(part, Chain) and part.rank <= formula.rank else text
    return ("" if formula.signs == "^" else " ").join(words[1:])
