"""Boxes that stand for whole numbers: undo an equation that has one unknown left, as at school.

Blanks for signs have no rules, and neither have equations in several whole numbers. For those, only search helps.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from caracole.digits.evaluation import Value
from caracole.digits.model import Comparison
from caracole.digits.question import Question
from caracole.digits.reasoning.clue import Level
from caracole.digits.reasoning.formulas import OPERATIONS, Chain, Equation, Formula, Number, Slot, evaluate, write
from caracole.digits.reasoning.phrases import paragraph
from caracole.digits.reasoning.sheet import Sheet
from caracole.digits.reasoning.steps import Explanation, Step
from caracole.messages import Message
from caracole.runtime import Watch

_OPPOSITE = {"+": "-", "-": "+", "×": "÷", "÷": "×"}
_MOST_NUMBERS = 12


def explain_unusual(question: Question, watch: Watch) -> Explanation:
    """Explain a puzzle with blanks for signs or for whole numbers."""
    sheet, puzzle = Sheet(question.problem), question.problem.puzzle
    is_solvable = next(question.batches(watch), None) is not None
    work = _Working(sheet, {})
    # The undoing minds neither the range nor repeats, so it is shown only where it is sure to lead to an answer.
    steps = list(work.steps()) if is_solvable and not question.blanks else []
    if not is_solvable or question.blanks or len(work.found) < len(sheet.unknowns):
        message = Message("From here only search helps. It tries every filling that is left, and none works.")
        if is_solvable:
            message = Message("From here only search helps. It tries every filling that is left.")
        steps.append(Step("search", Level.SEARCH, message, (), (), work.known()))
    text = question.blanks.text if question.blanks else puzzle.layout.fill(sheet.names)
    return Explanation(text, sheet.names, tuple(steps))


class _Working(NamedTuple):
    sheet: Sheet
    found: dict[Slot, int]

    def known(self) -> tuple[int | None, ...]:
        return tuple(map(self.found.get, self.sheet.unknowns))

    def steps(self) -> Iterator[Step]:
        while step := next(filter(None, map(self._solve, self.sheet.equations)), None):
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
        puzzle, name = self.sheet.problem.puzzle, self.sheet.names[box]
        text = f"{self._text(equation.left)} = {self._text(equation.right)}"
        number = int(lines[-1][1])
        self.found[box] = number
        message = paragraph(
            Message("In {equation}, only {name} is unknown.", equation=text, name=name),
            Message("Work backwards: {lines}.", lines=[line for line, _ in lines]),
        )
        level = Level.EASY if len(lines) == 1 else Level.MEDIUM
        spans = tuple(puzzle.spans(puzzle.unknowns[box]))
        return Step("undo", level, message, (box,), spans, self.known(), {box: (number,)})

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


def _number(sheet: Sheet, number: Number, found: Mapping[Slot, int]) -> Value:
    if number.slots[0] in sheet.unknowns:
        return found[number.slots[0]]
    return number.value([digits[0] for digits in sheet.start], sheet.base)
