"""Equations in which boxes for whole numbers are only added, subtracted and multiplied by known numbers."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from caracole.digits.evaluation import Value
from caracole.digits.reasoning.formulas import Formula, Number, Slot
from caracole.digits.reasoning.sheet import Sheet


class Linear(NamedTuple):
    """A constant, and so many of each box. As an equation, it says that this is 0."""

    constant: Value
    counts: dict[Slot, Value]

    def times(self, factor: Value) -> "Linear":
        return Linear(factor * self.constant, {box: factor * count for box, count in self.counts.items() if factor})

    def plus(self, other: "Linear", factor: Value = 1) -> "Linear":
        boxes = self.counts | other.counts
        counts = {box: self.counts.get(box, 0) + factor * other.counts.get(box, 0) for box in boxes}
        return Linear(self.constant + factor * other.constant, {box: count for box, count in counts.items() if count})

    def text(self, sheet: Sheet) -> str:
        """Write the equation with the boxes on the left, and the one that is added first."""
        terms = sorted(self.counts.items(), key=lambda term: term[1] < 0)
        return f"{_sum_text(terms, sheet)} = {sheet.value_text(-self.constant)}"

    def facing_forward(self) -> "Linear":
        """Return the same equation, turned so that the number on its right is not negative."""
        is_backward = self.constant > 0 or (not self.constant and all(count < 0 for count in self.counts.values()))
        return self.times(-1) if is_backward else self


def linear(formula: Formula, of_number: Callable[[Number], Linear]) -> Linear | None:
    """Collect the boxes of a formula, or return None if it is not linear."""
    if isinstance(formula, Number):
        return of_number(formula)
    result = linear(formula.parts[0], of_number)
    for sign, part in formula.tail:
        other = linear(part, of_number)
        result = _operation(result, sign, other) if result and other else None
    return result


def _operation(left: Linear, sign: str, right: Linear) -> Linear | None:
    if sign in "+-":
        return left.plus(right, 1 if sign == "+" else -1)
    if sign == "×" and not (left.counts and right.counts):
        return left.times(right.constant) if left.counts else right.times(left.constant)
    if sign == "÷" and right.constant and not right.counts:
        return left.times(Fraction(1) / right.constant)
    return None


def _sum_text(terms: Iterable[tuple[Slot, Value]], sheet: Sheet) -> str:
    words = []
    for box, count in terms:
        size = max(count, -count)
        multiple = "" if size == 1 else f"{sheet.value_text(size)} × "
        words.append(f"{'+' if count > 0 else '-'} {multiple}{sheet.names[box]}")
    return " ".join(words).removeprefix("+ ")
