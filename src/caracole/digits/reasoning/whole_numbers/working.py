"""What has been found so far in a puzzle whose boxes are whole numbers."""

from typing import NamedTuple

from caracole.digits.evaluation import Value
from caracole.digits.model import Comparison
from caracole.digits.reasoning.clue import Level
from caracole.digits.reasoning.formulas import Chain, Equation, Formula, Number, Slot, evaluate, write
from caracole.digits.reasoning.sheet import Sheet
from caracole.digits.reasoning.steps import Step
from caracole.messages import Message

_MOST_NUMBERS = 12


def is_short_equation(equation: Equation) -> bool:
    return equation.comparison is Comparison.EQUAL and len(equation.numbers) <= _MOST_NUMBERS


class Working(NamedTuple):
    sheet: Sheet
    found: dict[Slot, int]

    def known(self) -> tuple[int | None, ...]:
        return tuple(map(self.found.get, self.sheet.unknowns))

    def finding(self, rule: str, level: Level, message: Message, box: Slot, number: int) -> Step:
        """Note the number in a box, and return the step that finds it."""
        puzzle = self.sheet.problem.puzzle
        self.found[box] = number
        spans = tuple(puzzle.spans(puzzle.unknowns[box]))
        return Step(rule, level, message, (box,), spans, self.known(), {box: (number,)})

    def equation_text(self, equation: Equation) -> str:
        return f"{self.text(equation.left)} = {self.text(equation.right)}"

    def boxes(self, formula: Formula) -> list[Slot]:
        """List the boxes of a formula that are still open, repeats too."""
        if isinstance(formula, Chain):
            return [box for part in formula.parts for box in self.boxes(part)]
        return [slot for slot in formula.slots if slot in self.sheet.unknowns and slot not in self.found]

    def value(self, formula: Formula) -> Value:
        """Return the value of a formula, or raise `KeyError` if a box in it is still open."""
        return evaluate(formula, self._number)

    def text(self, formula: Formula) -> str:
        def text_of(number: Number) -> str:
            boxes = self.boxes(number)
            return self.sheet.names[boxes[0]] if boxes else self.sheet.value_text(self.value(number))

        return write(formula, text_of)

    def _number(self, number: Number) -> Value:
        if number.slots[0] in self.sheet.unknowns:
            return self.found[number.slots[0]]
        return number.value([digits[0] for digits in self.sheet.start], self.sheet.base)
