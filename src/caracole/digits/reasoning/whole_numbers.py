"""Boxes that stand for whole numbers: undo an equation that has one unknown left, as at school.

Where there is none, two equations are put together so that a box cancels. Blanks for signs have no rules.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from caracole.digits.evaluation import Value
from caracole.digits.model import Comparison
from caracole.digits.question import Question
from caracole.digits.reasoning.clue import Level
from caracole.digits.reasoning.endings import NONE_WORKS
from caracole.digits.reasoning.formulas import OPERATIONS, Chain, Equation, Formula, Number, Slot, evaluate, write
from caracole.digits.reasoning.linear import Linear, linear
from caracole.digits.reasoning.phrases import paragraph
from caracole.digits.reasoning.sheet import Sheet
from caracole.digits.reasoning.steps import Explanation, Step
from caracole.messages import Message
from caracole.runtime import Watch

_OPPOSITE = {"+": "-", "-": "+", "×": "÷", "÷": "×"}
_MOST_NUMBERS = 12
_MOST_COMBINED = 8  # equations


def explain_unusual(question: Question, watch: Watch) -> Explanation:
    """Explain a puzzle with blanks for signs or for whole numbers."""
    sheet, puzzle = Sheet(question.problem), question.problem.puzzle
    is_solvable = next(question.batches(watch), None) is not None
    work = _Working(sheet, {})
    # The undoing minds neither the range nor repeats, so it is shown only where it is sure to lead to an answer.
    steps = list(work.steps()) if is_solvable and not question.blanks else []
    if not is_solvable or question.blanks or len(work.found) < len(sheet.unknowns):
        message = (
            Message("From here only search helps. It tries every filling that is left.") if is_solvable else NONE_WORKS
        )
        steps.append(Step("search", Level.SEARCH, message, (), (), work.known()))
    text = question.blanks.text if question.blanks else puzzle.layout.fill(sheet.names)
    return Explanation(text, sheet.names, tuple(steps))


class _Working(NamedTuple):
    sheet: Sheet
    found: dict[Slot, int]

    def known(self) -> tuple[int | None, ...]:
        return tuple(map(self.found.get, self.sheet.unknowns))

    def steps(self) -> Iterator[Step]:
        while step := next(filter(None, map(self._solve, self.sheet.equations)), None) or next(self._combined(), None):
            yield step

    def _solve(self, equation: Equation) -> Step | None:
        boxes = self._boxes(equation.left) + self._boxes(equation.right)
        if equation.comparison is not Comparison.EQUAL or len(set(boxes)) != 1 or len(equation.numbers) > _MOST_NUMBERS:
            return None
        with suppress(ZeroDivisionError, KeyError):  # times 0 and powers can't be undone
            work, answer = sorted((equation.left, equation.right), key=lambda side: not self._boxes(side))
            if not self._boxes(answer):
                return self._step(equation, boxes[0], list(self._undo(work, self._value(answer))))
        return None

    def _step(self, equation: Equation, box: Slot, lines: list[tuple[str, Value]]) -> Step | None:
        name, text = self.sheet.names[box], self._equation_text(equation)
        work, answer = sorted((equation.left, equation.right), key=lambda side: isinstance(side, Number))
        if isinstance(work, Chain) and isinstance(answer, Number) and self._boxes(answer):
            working = f"{name} = {self._text(work)} = {self.sheet.value_text(lines[-1][1])}"
            message = Message("Work out {working}.", working=working)
            return self._finding("undo", Level.EASY, message, box, int(lines[-1][1]))
        message = paragraph(
            Message("In {equation}, only {name} is unknown.", equation=text, name=name),
            Message("Work backwards: {lines}.", lines=[line for line, _ in lines]),
        )
        return self._finding("undo", Level.EASY if len(lines) == 1 else Level.MEDIUM, message, box, int(lines[-1][1]))

    def _finding(self, rule: str, level: Level, message: Message, box: Slot, number: int) -> Step:
        puzzle = self.sheet.problem.puzzle
        self.found[box] = number
        spans = tuple(puzzle.spans(puzzle.unknowns[box]))
        return Step(rule, level, message, (box,), spans, self.known(), {box: (number,)})

    def _combined(self) -> Iterator[Step]:
        """Yield steps that leave one box: from one equation, or else from two, or else from three."""
        forms = {equation: form for equation in self.sheet.equations if (form := self._linear(equation))}
        for equation, form in forms.items():
            if len(form.counts) == 1:
                yield self._gathered(Message("Gather the boxes in {one}:", one=self._equation_text(equation)), form)
        few = list(forms.items())[:_MOST_COMBINED]
        yield from filter(None, (self._substituting(*one, *other) for one, other in permutations(few, 2)))
        pairs = permutations((form for _, form in few), 2)
        ways = [(first, second, box) for first, second in pairs for box in first.counts if box in second.counts]
        yield from filter(None, (self._cancelling(*way) for way in sorted(ways, key=_clumsiness)))
        yield from filter(None, (self._of_three(*three) for three in permutations((form for _, form in few), 3)))

    def _substituting(self, one: Equation, first: Linear, other: Equation, second: Linear) -> Step | None:
        """Put what one equation says that a box is in its place in the other."""
        for side, rest in (one.left, one.right), (one.right, one.left):
            box = side.slots[0] if isinstance(side, Number) else -1
            if box not in second.counts or box in self._boxes(rest):
                continue
            result = second.plus(first, Fraction(-second.counts[box], first.counts[box]))
            if len(result.counts) == 1:
                how = Message(
                    "{name} is the same as {formula}. Put that in its place in {equation}:",
                    name=self.sheet.names[box],
                    formula=self._text(rest),
                    equation=self._equation_text(other),
                )
                return self._gathered(how, result)
        return None

    def _of_three(self, first: Linear, second: Linear, third: Linear) -> Step | None:
        result = first.plus(second).plus(third, -1)
        if len(result.counts) != 1:
            return None
        one, other, last = (form.text(self.sheet) for form in (first, second, third))
        how = Message("Add {one} and {other}, and take away {last}:", one=one, other=other, last=last)
        return self._gathered(how, result)

    def _cancelling(self, first: Linear, second: Linear, box: Slot) -> Step | None:
        """Take multiples of two equations that have as many of a box, and add or subtract them."""
        ratio = Fraction(second.counts[box], first.counts[box])
        one, other = first.times(abs(ratio.numerator)), second.times(ratio.denominator)
        result = one.plus(other, -1 if ratio > 0 else 1)
        if len(result.counts) != 1 or min(result.counts.values()) < 0:
            return None
        sheet = self.sheet
        multiplying = [
            Message("Multiply {equation} by {factor}.", equation=form.text(sheet), factor=sheet.value_text(factor))
            for form, factor in ((first, abs(ratio.numerator)), (second, ratio.denominator))
            if factor > 1
        ]
        texts = {"one": one.text(sheet), "other": other.text(sheet), "name": sheet.names[box]}
        if ratio > 0:
            joining = Message("Take {other} from {one}, so that {name} cancels:", **texts)
        else:
            joining = Message("Add {one} and {other}, so that {name} cancels:", **texts)
        return self._gathered(paragraph(*multiplying, joining), result)

    def _gathered(self, how: Message, form: Linear) -> Step:
        form, text = form.facing_forward(), self.sheet.value_text
        ((box, count),) = form.counts.items()
        number = int(Fraction(-form.constant, count))
        working = form.text(self.sheet)
        result = Message("{working}.", working=working)
        if count != 1:
            result = Message(
                "{working}, so {name} = {number}.", working=working, name=self.sheet.names[box], number=text(number)
            )
        return self._finding("combine", Level.MEDIUM, paragraph(how, result), box, number)

    def _linear(self, equation: Equation) -> Linear | None:
        def of_number(number: Number) -> Linear:
            boxes = self._boxes(number)
            return Linear(0, {boxes[0]: 1}) if boxes else Linear(self._value(number), {})

        if equation.comparison is not Comparison.EQUAL or len(equation.numbers) > _MOST_NUMBERS:
            return None
        left, right = linear(equation.left, of_number), linear(equation.right, of_number)
        return left.plus(right, -1).facing_forward() if left and right else None

    def _equation_text(self, equation: Equation) -> str:
        return f"{self._text(equation.left)} = {self._text(equation.right)}"

    def _undo(self, formula: Formula, value: Value) -> Iterator[tuple[str, Value]]:
        """Yield the lines of working that lead from the value of a formula to that of the box in it."""
        text = self.sheet.value_text
        if isinstance(formula, Number):
            yield f"{self._text(formula)} = {text(value)}", value
            return
        rest = Chain(formula.parts[:-1], formula.signs[:-1]) if len(formula.parts) > 2 else formula.parts[0]
        sign, last = formula.tail[-1]
        if set(formula.signs) == {"+"} and len(set(map(self._text, formula.parts))) == 1:
            inner, one, sign, other = last, value, "÷", Fraction(len(formula.parts))
        elif not self._boxes(last):
            inner, one, sign, other = rest, value, _OPPOSITE[sign], Fraction(self._value(last))
        elif sign in "+×":
            inner, one, sign, other = last, value, _OPPOSITE[sign], Fraction(self._value(rest))
        else:
            inner, one, sign, other = last, self._value(rest), _OPPOSITE[_OPPOSITE[sign]], Fraction(value)
        result = OPERATIONS[sign](one, other)
        operands = [text(n) if n >= 0 and "/" not in text(n) else f"({text(n)})" for n in (one, other)]
        yield f"{self._text(inner)} = {operands[0]} {sign} {operands[1]} = {text(result)}", result
        if isinstance(inner, Chain):
            yield from self._undo(inner, result)

    def _boxes(self, formula: Formula) -> list[Slot]:
        if isinstance(formula, Chain):
            return [box for part in formula.parts for box in self._boxes(part)]
        return [slot for slot in formula.slots if slot in self.sheet.unknowns and slot not in self.found]

    def _value(self, formula: Formula) -> Value:
        """Return the value of a formula, or raise `KeyError` if a box in it is still open."""
        return evaluate(formula, lambda number: _number(self.sheet, number, self.found))

    def _text(self, formula: Formula) -> str:
        def text_of(number: Number) -> str:
            boxes = self._boxes(number)
            return self.sheet.names[boxes[0]] if boxes else self.sheet.value_text(self._value(number))

        return write(formula, text_of)


def _clumsiness(way: tuple[Linear, Linear, Slot]) -> tuple[int, bool]:
    """Prefer small multiples, and adding to subtracting."""
    first, second, box = way
    ratio = Fraction(second.counts[box], first.counts[box])
    return abs(ratio.numerator) * ratio.denominator, ratio > 0


def _number(sheet: Sheet, number: Number, found: Mapping[Slot, int]) -> Value:
    if number.slots[0] in sheet.unknowns:
        return found[number.slots[0]]
    return number.value([digits[0] for digits in sheet.start], sheet.base)
