"""The few ways to fill one small equation. Where a known number multiplies an unknown one, this is divisibility."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from caracole.digits.evaluation import COMPARE, Value
from caracole.digits.model import Comparison
from caracole.digits.reasoning.clue import (
    MOST_LISTED,
    Clue,
    Finding,
    Level,
    Reason,
    from_ways,
    keeping,
    level_of_trials,
)
from caracole.digits.reasoning.columns import Column
from caracole.digits.reasoning.formulas import Chain, Equation, Number, Slot, evaluate, linear_numbers
from caracole.digits.reasoning.knowledge import Knowledge
from caracole.digits.reasoning.phrases import (
    equation_name,
    equation_text,
    filled_equation,
    number_text,
    paragraph,
    ways_that_fit,
)
from caracole.digits.reasoning.sheet import Sheet
from caracole.messages import Message

_MOST_TRIALS = 200
_MOST_NUMBERS = 12  # of a longer equation, nobody works out one number from the others


def clues(sheet: Sheet, columns: Sequence[Column]) -> Iterator[Clue]:
    in_columns = {column.equation for column in columns}
    for equation in sheet.equations:
        yield FewWays(equation, has_columns=equation.as_multiplication in in_columns)


class _Plan(NamedTuple):
    subject: Number | None  # that is worked out from the others
    tried: tuple[Slot, ...]


class FewWays(Clue):
    """Tries the digits of all the numbers but one, and works that one out."""

    rule = "few-ways"
    is_trial = True

    def __init__(self, equation: Equation, has_columns: bool) -> None:
        self.equation, self.slots = equation, equation.slots
        self.has_columns = has_columns
        self.plans = [_Plan(None, self.slots)]
        if equation.comparison is Comparison.EQUAL and len(equation.numbers) <= _MOST_NUMBERS:
            turned = equation.as_multiplication
            for subject in (*linear_numbers(turned.right), *linear_numbers(turned.left)):
                tried = (slot for number in equation.numbers if number is not subject for slot in number.slots)
                self.plans.append(_Plan(subject, tuple(dict.fromkeys(tried))))

    def _plan(self, known: Knowledge) -> _Plan:
        return min(self.plans, key=lambda plan: known.trials(plan.tried))

    def level(self, known: Knowledge) -> Level | None:
        trials = known.trials(self._plan(known).tried)
        if self.has_columns and known.sheet.is_plain_sum and known.open(self.slots):
            return Level.HARD if trials <= _MOST_TRIALS else None
        if self.has_columns and trials > 1:  # whole rows are more work to try than single digits
            trials *= 4
        return level_of_trials(trials, _MOST_TRIALS)

    def tried(self, known: Knowledge) -> list[Slot]:
        """Return the open slots whose digits have to be tried."""
        return known.open(self._plan(known).tried)

    def ways(self, known: Knowledge) -> list[list[int]] | None:
        """Return every filling of the equation, or None if they can't be found by working one number out."""
        subject, tried = self._plan(known)
        rest = [slot for slot in known.open(self.slots) if slot not in tried]
        ways = []
        for digits in known.fillings(known.open(tried)):
            if subject and rest and not self._work_out(known, subject, rest, digits):
                if self._holds(known.sheet, digits, subject) and not known.sheet.clash(tried, digits):
                    return None  # the subject is multiplied by 0, so it could be anything
            elif self._holds(known.sheet, digits) and not known.sheet.clash(self.slots, digits):
                ways += [digits.copy()] if all(digits[slot] in known.options[slot] for slot in rest) else []
        return ways

    def look(self, known: Knowledge) -> Finding | None:
        ways = self.ways(known)
        if ways is None:
            return None
        if self._is_comparison(known) and ways:
            return keeping(known, {slot: [way[slot] for way in ways] for slot in known.open(self.slots)})
        is_plain = len(ways) <= MOST_LISTED or known.trials(self._plan(known).tried) <= _MOST_TRIALS // 2
        return from_ways(known, self.slots, ways) if is_plain else None

    def _is_comparison(self, known: Knowledge) -> bool:
        """Tell whether this is as plain as `a < 6`, so that the ways need no listing."""
        equation = self.equation
        is_bare = len(equation.numbers) == 2 and len(known.open(self.slots)) == 1
        return is_bare and equation.comparison is not Comparison.EQUAL

    def _work_out(self, known: Knowledge, subject: Number, rest: list[Slot], digits: list[int]) -> bool:
        """Put in the only digits that could make the subject right. Return False if it has no effect."""
        base, turned = known.sheet.base, self.equation.as_multiplication
        try:
            at_zero, at_one = (_difference(turned, digits, base, subject, value) for value in (0, 1))
            wanted = int(Fraction(at_zero * base**subject.decimals, at_zero - at_one))
        except ZeroDivisionError:
            return False
        subject.spell(wanted, base, rest, digits)
        return True

    def _holds(self, sheet: Sheet, digits: Sequence[int], idle: Number | None = None) -> bool:
        equation = self.equation.as_multiplication if idle else self.equation
        with suppress(ZeroDivisionError):
            return COMPARE[equation.comparison](_difference(equation, digits, sheet.base, idle, 1), 0)
        return False

    def reason(self, known: Knowledge, finding: Finding) -> Reason:
        text = equation_name(known, self.equation)
        if not known.open(self.slots):
            return Reason(Message("But {equation} is false.", equation=text))
        if self._is_comparison(known) and finding.kept:
            return Reason(Message("We need {equation}.", equation=text))
        subject, tried = self._plan(known)
        evidence = ways_that_fit(finding, lambda way: filled_equation(known.sheet, self.equation, way))
        if not known.open(tried) and subject:
            return Reason(
                Message("In {equation}, work out {number}.", equation=text, number=number_text(known, subject)),
                evidence,
            )
        names = known.sheet.names_of(known.open(tried))
        trying = Message("In {equation}, try the digits for {names:and}.", equation=text, names=names)
        return Reason(paragraph(trying, self._divisibility(known, subject)), evidence)

    def _divisibility(self, known: Knowledge, subject: Number | None) -> Message | None:
        equation = self.equation.as_multiplication
        for product, multiple in (equation.left, equation.right), (equation.right, equation.left):
            if isinstance(product, Chain) and product.signs == "×" and subject in product.parts:
                factor = product.parts[product.parts[0] is subject]
                is_whole = not any(number.decimals for number in equation.numbers)
                if is_whole and isinstance(factor, Number) and isinstance(multiple, Number):
                    number, divisor = number_text(known, multiple), number_text(known, factor)
                    return Message("{number} must be a multiple of {divisor}.", number=number, divisor=divisor)
        return None

    def breakthrough(self, known: Knowledge) -> Message:
        text = equation_text(known, self.equation)
        return Message("{equation}, because there is little to try in it", equation=text)


def _difference(equation: Equation, digits: Sequence[int], base: int, subject: Number | None, value: int) -> Value:
    """Return the left side less the right, with a value in place of the subject."""

    def value_of(number: Number) -> Value:
        return value if number is subject else number.value(digits, base)

    return evaluate(equation.left, value_of) - evaluate(equation.right, value_of)
