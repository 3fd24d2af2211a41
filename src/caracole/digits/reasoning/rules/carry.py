"""How much a column can add up to, and so what it carries and ends in."""

from collections.abc import Iterator, Sequence

from caracole.digits.reasoning.clue import CONTRADICTION, Clue, Finding, Level, Reason, keeping
from caracole.digits.reasoning.columns import Column
from caracole.digits.reasoning.knowledge import Knowledge
from caracole.digits.reasoning.phrases import slot_text
from caracole.digits.reasoning.rules.column import goal_of
from caracole.digits.reasoning.sheet import Sheet
from caracole.messages import Message


def clues(sheet: Sheet, columns: Sequence[Column]) -> Iterator[Clue]:
    for column in columns:
        if column.addends:
            yield ColumnRange(column)
        elif column.carry_out == sheet.written(0) and column.carry_in in sheet.carries:
            yield FirstDigit(column)


class ColumnRange(Clue):
    rule = "carry"

    def __init__(self, column: Column) -> None:
        self.column, self.slots, self.span = column, column.slots, column.equation.span

    def level(self, known: Knowledge) -> Level | None:
        return Level.MEDIUM if known.open(self.column.inputs) else None

    def look(self, known: Knowledge) -> Finding | None:
        column, base = self.column, known.sheet.base
        least, most = (column.total(_extremes(known, end)) for end in (0, -1))
        fits = [
            (carry, last)
            for carry in known.options[column.carry_out]
            for last in known.options[column.result]
            if least <= carry * base + last <= most
        ]
        if not fits:
            return CONTRADICTION
        carries, lasts = zip(*fits, strict=True)
        return keeping(known, {column.result: lasts, column.carry_out: carries})

    def reason(self, known: Knowledge, finding: Finding) -> Reason:
        column = self.column
        place, terms, goal = column.place_as_sum(known), column.sum_text(known), goal_of(known, column)
        demand = Message("In {place}, {terms} must {goal}.", place=place, terms=terms, goal=goal)
        least, most = (column.filled_text(known, _extremes(known, end)) for end in (0, -1))
        if self._is_idle(known, 0):
            return Reason(demand, Message("It is at most {most}.", most=most))
        if self._is_idle(known, -1):
            return Reason(demand, Message("It is at least {least}.", least=least))
        return Reason(demand, Message("It is at least {least} and at most {most}.", least=least, most=most))

    def _is_idle(self, known: Knowledge, end: int) -> bool:
        """Tell whether the bound at one end rules nothing out, so that it need not be told."""
        column = self.column
        bound = column.total(_extremes(known, end))
        goal = known.options[column.carry_out][end] * known.sheet.base + known.options[column.result][end]
        return bound <= goal if end == 0 else bound >= goal

    def breakthrough(self, known: Knowledge) -> Message:
        return Message("{place}, because its sum has very little room", place=self.column.name)


class FirstDigit(ColumnRange):
    """The first digit of an answer that is longer than the numbers above it."""

    def level(self, known: Knowledge) -> Level | None:
        return Level.EASY

    def look(self, known: Knowledge) -> Finding | None:
        digit, carry = self.column.result, self.column.carry_in
        return keeping(known, {digit: known.options[carry], carry: known.options[digit]})

    def reason(self, known: Knowledge, finding: Finding) -> Reason:
        column, text = self.column, known.sheet.value_text
        place, digit, carries = column.place(known), slot_text(known, column.result), known.options[column.carry_in]
        if len(carries) == 1 or known.digit(column.result) is not None:
            setting = Message("In {place}, {digit} can only come from a carry.", place=place, digit=digit)
            if column.result in finding.kept or not finding.kept:
                return Reason(setting, Message("That carry is {amounts:or}.", amounts=list(map(text, carries))))
            return Reason(setting)
        return Reason(
            Message(
                "In {place}, {digit} can only come from a carry, which is at most {most}.",
                place=place,
                digit=digit,
                most=text(carries[-1]),
            )
        )

    def breakthrough(self, known: Knowledge) -> Message:
        return Message("the first digit of the answer, because it has no digits above it")


def _extremes(known: Knowledge, end: int) -> list[int]:
    return [options[end] if options else 0 for options in known.options]
