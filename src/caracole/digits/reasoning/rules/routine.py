"""Steps that take no thought: working out a sum whose numbers are all known, and copying digits that must be equal."""

from collections.abc import Iterator, Sequence

from caracole.digits.model import Comparison
from caracole.digits.reasoning.clue import CONTRADICTION, Clue, Finding, Level, Reason, keeping
from caracole.digits.reasoning.columns import Column
from caracole.digits.reasoning.formulas import Chain, Equation, Formula, Number, evaluate, numbers_in
from caracole.digits.reasoning.knowledge import Knowledge
from caracole.digits.reasoning.phrases import equation_text, formula_text, number_text, slot_text
from caracole.digits.reasoning.sheet import Sheet
from caracole.messages import Message


def clues(sheet: Sheet, columns: Sequence[Column]) -> Iterator[Clue]:
    for equation in sheet.equations:
        work, answer = equation.work_and_answer
        if equation.comparison is not Comparison.EQUAL or not isinstance(answer, Number):
            continue
        if isinstance(work, Chain):
            yield WorkingOut(equation, work, answer)
        if pair := _equal_numbers(sheet, work, answer):
            yield Copying(equation, *pair)


def _equal_numbers(sheet: Sheet, work: Formula, answer: Number) -> tuple[Number, Number] | None:
    """Return the two numbers of `a = b` or `a - b = 0`, if they are written alike."""
    one, other = work, answer
    if isinstance(work, Chain) and work.signs == "-" and answer.slots == (sheet.written(0),):
        one, last = work.parts
        if not isinstance(last, Number):
            return None
        other = last
    if isinstance(one, Number) and (len(one.slots), one.decimals) == (len(other.slots), other.decimals):
        return one, other
    return None


class _Routine(Clue):
    is_routine = True

    def __init__(self, equation: Equation) -> None:
        self.equation, self.slots = equation, equation.slots

    def breakthrough(self, known: Knowledge) -> Message:
        return Message("{equation}, because it can be done at once", equation=equation_text(known, self.equation))


class WorkingOut(_Routine):
    rule = "work-out"

    def __init__(self, equation: Equation, work: Chain, answer: Number) -> None:
        super().__init__(equation)
        self.work, self.answer = work, answer
        self.inputs = {slot for number in numbers_in(work) for slot in number.slots}

    def level(self, known: Knowledge) -> Level | None:
        return Level.EASY if known.open(self.answer.slots) and not known.open(self.inputs) else None

    def look(self, known: Knowledge) -> Finding | None:
        base, digits = known.sheet.base, next(known.fillings(()))
        try:
            value = evaluate(self.work, lambda number: number.value(digits, base))
        except ZeroDivisionError:
            return None
        slots = known.open(self.answer.slots)
        self.answer.spell(int(value * base**self.answer.decimals), base, slots, digits)
        fits = self.answer.value(digits, base) == value and all(digits[slot] in known.options[slot] for slot in slots)
        if not fits or known.sheet.clash(self.slots, digits):
            return None  # another rule shows better where it goes wrong
        return Finding({slot: (digits[slot],) for slot in slots}, [digits])

    def reason(self, known: Knowledge, finding: Finding) -> Reason:
        value = known.sheet.value_text(self.answer.value(finding.ways[0], known.sheet.base))
        work, answer = formula_text(known, self.work), number_text(known, self.answer)
        return Reason(
            Message("Work out {work} = {value}, and match it with {answer}.", answer=answer, work=work, value=value)
        )


class Copying(_Routine):
    rule = "same-digits"

    def __init__(self, equation: Equation, one: Number, other: Number) -> None:
        super().__init__(equation)
        self.numbers = one, other
        self.pairs = list(zip(one.slots, other.slots, strict=True))

    def level(self, known: Knowledge) -> Level | None:
        return Level.EASY

    def look(self, known: Knowledge) -> Finding | None:
        if any(one != other and known.sheet.different >= {one, other} for one, other in self.pairs):
            return CONTRADICTION
        both_ways = [*self.pairs, *(pair[::-1] for pair in self.pairs)]
        return keeping(known, {one: known.options[other] for one, other in both_ways})

    def reason(self, known: Knowledge, finding: Finding) -> Reason:
        one, other = (number_text(known, number) for number in self.numbers)
        sheet = known.sheet
        if isinstance(self.equation.left, Chain) or isinstance(self.equation.right, Chain):
            setting = Message("Taking {other} from {one} leaves 0, so the two are equal.", one=one, other=other)
        elif self.equation.is_given:
            setting = Message("The puzzle says that {one} is {other}.", one=one, other=other)
        elif sheet.is_drawing and len(self.pairs) == 1:
            setting = self._in_a_drawing(known)
        else:
            setting = Message("{one} and {other} are equal, digit by digit.", one=one, other=other)
        for pair in self.pairs:
            if pair[0] != pair[1] and sheet.different.issuperset(pair):
                return Reason(setting, Message("But {names:and} must differ.", names=sheet.names_of(pair)))
        return Reason(setting)

    def _in_a_drawing(self, known: Knowledge) -> Message:
        sheet, (pair,) = known.sheet, self.pairs
        lower, upper = (sheet.names[slot] if slot in sheet.unknowns else slot_text(known, slot) for slot in pair)
        if pair[1] == sheet.written(0):
            return Message("With any digit but 0 for {name}, the rows of working would stand differently.", name=lower)
        return Message("{lower} is {upper}, brought down.", lower=lower, upper=upper)
