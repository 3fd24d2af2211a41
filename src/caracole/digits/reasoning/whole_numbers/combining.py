"""Putting equations together so that all boxes but one cancel."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

from caracole.digits.reasoning.clue import Level
from caracole.digits.reasoning.formulas import Equation, Number, Slot
from caracole.digits.reasoning.phrases import paragraph
from caracole.digits.reasoning.steps import Step
from caracole.digits.reasoning.whole_numbers.linear import Linear, linear
from caracole.digits.reasoning.whole_numbers.working import Working, is_short_equation
from caracole.messages import Message

_MOST_COMBINED = 8  # equations


def combining_steps(work: Working) -> Iterator[Step]:
    """Yield steps that leave one box: from one equation, or else from two, or else from three."""
    forms = {equation: form for equation in work.sheet.equations if (form := _linear(work, equation))}
    for equation, form in forms.items():
        if len(form.counts) == 1:
            yield _gathered(work, Message("Gather the boxes in {one}:", one=work.equation_text(equation)), form)
    few = list(forms.items())[:_MOST_COMBINED]
    yield from filter(None, (_substituting(work, *one, *other) for one, other in permutations(few, 2)))
    pairs = permutations((form for _, form in few), 2)
    ways = [(first, second, box) for first, second in pairs for box in first.counts if box in second.counts]
    yield from filter(None, (_cancelling(work, *way) for way in sorted(ways, key=_clumsiness)))
    yield from filter(None, (_of_three(work, *three) for three in permutations((form for _, form in few), 3)))


def _substituting(work: Working, one: Equation, first: Linear, other: Equation, second: Linear) -> Step | None:
    """Put what one equation says that a box is in its place in the other."""
    for side, rest in (one.left, one.right), (one.right, one.left):
        box = side.slots[0] if isinstance(side, Number) else -1
        if box not in second.counts or box in work.boxes(rest):
            continue
        result = second.plus(first, Fraction(-second.counts[box], first.counts[box]))
        if len(result.counts) == 1:
            how = Message(
                "{name} is the same as {formula}. Put that in its place in {equation}:",
                name=work.sheet.names[box],
                formula=work.text(rest),
                equation=work.equation_text(other),
            )
            return _gathered(work, how, result)
    return None


def _of_three(work: Working, first: Linear, second: Linear, third: Linear) -> Step | None:
    result = first.plus(second).plus(third, -1)
    if len(result.counts) != 1:
        return None
    one, other, last = (form.text(work.sheet) for form in (first, second, third))
    how = Message("Add {one} and {other}, and take away {last}:", one=one, other=other, last=last)
    return _gathered(work, how, result)


def _cancelling(work: Working, first: Linear, second: Linear, box: Slot) -> Step | None:
    """Take multiples of two equations that have as many of a box, and add or subtract them."""
    ratio = Fraction(second.counts[box], first.counts[box])
    one, other = first.times(abs(ratio.numerator)), second.times(ratio.denominator)
    result = one.plus(other, -1 if ratio > 0 else 1)
    if len(result.counts) != 1 or min(result.counts.values()) < 0:
        return None
    sheet = work.sheet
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
    return _gathered(work, paragraph(*multiplying, joining), result)


def _gathered(work: Working, how: Message, form: Linear) -> Step:
    form, text = form.facing_forward(), work.sheet.value_text
    ((box, count),) = form.counts.items()
    number = int(Fraction(-form.constant, count))
    working = form.text(work.sheet)
    result = Message("{working}.", working=working)
    if count != 1:
        result = Message(
            "{working}, so {name} = {number}.", working=working, name=work.sheet.names[box], number=text(number)
        )
    return work.finding("combine", Level.MEDIUM, paragraph(how, result), box, number)


def _linear(work: Working, equation: Equation) -> Linear | None:
    def of_number(number: Number) -> Linear:
        boxes = work.boxes(number)
        return Linear(0, {boxes[0]: 1}) if boxes else Linear(work.value(number), {})

    if not is_short_equation(equation):
        return None
    left, right = linear(equation.left, of_number), linear(equation.right, of_number)
    return left.plus(right, -1).facing_forward() if left and right else None


def _clumsiness(way: tuple[Linear, Linear, Slot]) -> tuple[int, bool]:
    """Prefer small multiples, and adding to subtracting."""
    first, second, box = way
    ratio = Fraction(second.counts[box], first.counts[box])
    return abs(ratio.numerator) * ratio.denominator, ratio > 0
