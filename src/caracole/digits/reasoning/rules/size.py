"""Size and the number of digits: a first digit that would make one side too large or too small."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from caracole.digits.evaluation import COMPARE, Value
from caracole.digits.model import Comparison
from caracole.digits.reasoning.clue import CONTRADICTION, Clue, Finding, Level, Reason, keeping
from caracole.digits.reasoning.columns import Column
from caracole.digits.reasoning.formulas import OPERATIONS, Equation, Formula, Number, Slot, numbers_in, write
from caracole.digits.reasoning.knowledge import Knowledge
from caracole.digits.reasoning.phrases import equation_name, formula_text, paragraph
from caracole.digits.reasoning.sheet import Sheet
from caracole.messages import Message

_MOST_SHOWN = 8  # numbers, in the working of a bound


def clues(sheet: Sheet, columns: Sequence[Column]) -> Iterator[Clue]:
    for equation in sheet.equations:
        if equation.comparison is not Comparison.UNEQUAL:
            yield Size(equation, None)
            yield from (Size(equation, slot) for slot in equation.slots if slot in sheet.unknowns)


class Range(NamedTuple):
    least: Value
    most: Value


@dataclass
class _Box:
    """The least and the greatest digit of every slot."""

    lows: list[int]
    highs: list[int]
    base: int

    @classmethod
    def of(cls, known: Knowledge, slots: Sequence[Slot]) -> "_Box":
        box = cls([0] * len(known.options), [0] * len(known.options), known.sheet.base)
        for slot in slots:
            box.lows[slot], box.highs[slot] = known.options[slot][0], known.options[slot][-1]
        return box

    def range(self, formula: Formula) -> Range | None:
        """Return bounds on a formula, or None where they are not plain to see."""
        if isinstance(formula, Number):
            return Range(formula.value(self.lows, self.base), formula.value(self.highs, self.base))
        result = self.range(formula.parts[0])
        for sign, part in formula.tail:
            other = self.range(part)
            if not result or not other or (sign == "÷" and other.least <= 0):
                return None
            if sign == "^" and (result.least < 0 or other.least < 0):
                return None
            corners = [OPERATIONS[sign](one, two) for one in result for two in other]
            result = Range(min(corners), max(corners))
        return result

    def extreme(self, formula: Formula, is_high: bool, values: dict[Number, Value]) -> Value:
        """Push each number the way that makes the formula high or low, as a pupil would, and record it."""
        if isinstance(formula, Number):
            values[formula] = formula.value(self.highs if is_high else self.lows, self.base)
            return values[formula]
        result = self.extreme(formula.parts[0], is_high, values)
        for sign, part in formula.tail:
            result = OPERATIONS[sign](result, self.extreme(part, is_high != (sign in "-÷"), values))
        return result


class Size(Clue):
    """Looks at one slot while it is the first open digit of a number; with no slot, at the equation as it stands."""

    rule = "size"
    is_rough = True

    def __init__(self, equation: Equation, slot: Slot | None) -> None:
        self.equation, self.slot, self.slots = equation, slot, equation.slots
        self.prefixes = {
            n.slots[: n.slots.index(slot)] for n in equation.numbers if slot is not None and slot in n.slots
        }

    def level(self, known: Knowledge) -> Level | None:
        if self.slot is None:
            return Level.MEDIUM
        leads = len(known.options[self.slot]) > 1 and not all(known.open(prefix) for prefix in self.prefixes)
        if not leads:
            return None
        return Level.HARD if known.sheet.is_plain_sum else Level.MEDIUM

    def look(self, known: Knowledge) -> Finding | None:
        box = _Box.of(known, self.slots)
        if self.slot is None:
            return CONTRADICTION if self._larger_side(box) else None
        if self._larger_side(box):
            return None  # the clue with no slot says it better
        small, large = self._ruled_out(known, box, from_top=False), self._ruled_out(known, box, from_top=True)
        return keeping(known, {self.slot: set(known.options[self.slot]) - {*small, *large}})

    def _ruled_out(self, known: Knowledge, box: _Box, from_top: bool) -> Sequence[int]:
        """Return the longest run of digits, at one end of the slot's options, that all fail for their size."""
        assert self.slot is not None
        options = known.options[self.slot]
        run: Sequence[int] = ()
        for length in range(1, len(options)):
            longer = options[-length:] if from_top else options[:length]
            box.lows[self.slot], box.highs[self.slot] = longer[0], longer[-1]
            if not self._larger_side(box):
                break
            run = longer
        return run

    def _larger_side(self, box: _Box) -> Formula | None:
        """Return the side that is sure to be too large, if one is."""
        equation, holds = self.equation, COMPARE[self.equation.comparison]
        left, right = box.range(equation.left), box.range(equation.right)
        if not left or not right:
            return None
        if left.least >= right.most and not holds(left.least, right.most) and not holds(1, 0):
            return equation.left
        if left.most <= right.least and not holds(left.most, right.least) and not holds(0, 1):
            return equation.right
        return None

    def reason(self, known: Knowledge, finding: Finding) -> Reason:
        setting = Message("Compare sizes in {equation}.", equation=equation_name(known, self.equation))
        box = _Box.of(known, self.slots)
        if self.slot is None:
            return Reason(setting, Message("Here {clash}.", clash=self._clash(known, box)))
        return Reason(setting, paragraph(*(self._end(known, box, self.slot, from_top) for from_top in (False, True))))

    def _end(self, known: Knowledge, box: _Box, slot: Slot, from_top: bool) -> Message | None:
        if not (run := self._ruled_out(known, box, from_top)):
            return None
        box.lows[slot], box.highs[slot] = run[0], run[-1]
        digit: Message | str = known.sheet.digit_text(run[0] if from_top else run[-1])
        if len(run) > 1:
            digit = Message("{digit} or more", digit=digit) if from_top else Message("{digit} or less", digit=digit)
        name = known.sheet.names[slot]
        return Message("If {name} is {digit}, then {clash}.", name=name, digit=digit, clash=self._clash(known, box))

    def _clash(self, known: Knowledge, box: _Box) -> Message:
        sides, larger = self.equation.work_and_answer, self._larger_side(box)
        first, second = (_bound(known, box, side, is_high=side is not larger) for side in sides)
        if first and second:
            return Message("{one}, but {other}", one=first, other=second)
        if (sides[0] if first else sides[1]) is larger:
            return Message("{one}, which is too large", one=first or second or formula_text(known, sides[1]))
        return Message("{one}, which is too small", one=first or second or formula_text(known, sides[1]))

    def breakthrough(self, known: Knowledge) -> Message:
        return Message("the size of the numbers, because it leaves a first digit few choices")


def _bound(known: Knowledge, box: _Box, side: Formula, is_high: bool) -> Message | None:
    """Say how large or small a side can be, with the working if it is short. A known side needs no words."""
    if not known.open(slot for number in numbers_in(side) for slot in number.slots):
        return None
    text, bounds, values = known.sheet.value_text, box.range(side), dict[Number, Value]()
    assert bounds
    bound = text(bounds[is_high])
    if box.extreme(side, is_high, values) == bounds[is_high] and 1 < len(values) <= _MOST_SHOWN:
        bound = f"{write(side, lambda number: text(values[number]))} = {bound}"
    if is_high:
        return Message("{side} is at most {bound}", side=formula_text(known, side), bound=bound)
    return Message("{side} is at least {bound}", side=formula_text(known, side), bound=bound)
