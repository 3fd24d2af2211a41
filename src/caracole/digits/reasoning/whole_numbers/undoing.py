"""Undoing an equation that has one box left, as at school."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from caracole.digits.evaluation import Value
from caracole.digits.reasoning.clue import Level
from caracole.digits.reasoning.formulas import OPERATIONS, Chain, Equation, Formula, Number, Slot
from caracole.digits.reasoning.phrases import paragraph
from caracole.digits.reasoning.steps import Step
from caracole.digits.reasoning.whole_numbers.working import Working, is_short_equation
from caracole.messages import Message

_OPPOSITE = {"+": "-", "-": "+", "×": "÷", "÷": "×"}


def undoing_steps(work: Working) -> Iterator[Step]:
    """Yield a step for each equation that can be undone."""
    return filter(None, (_solve(work, equation) for equation in work.sheet.equations))


def _solve(work: Working, equation: Equation) -> Step | None:
    boxes = work.boxes(equation.left) + work.boxes(equation.right)
    if len(set(boxes)) != 1 or not is_short_equation(equation):
        return None
    with suppress(ZeroDivisionError, KeyError):  # times 0 and powers can't be undone
        formula, answer = sorted((equation.left, equation.right), key=lambda side: not work.boxes(side))
        if not work.boxes(answer):
            return _step(work, equation, boxes[0], list(_undo(work, formula, work.value(answer))))
    return None


def _step(work: Working, equation: Equation, box: Slot, lines: list[tuple[str, Value]]) -> Step:
    name, text, number = work.sheet.names[box], work.equation_text(equation), lines[-1][1]
    formula, answer = equation.work_and_answer
    if isinstance(formula, Chain) and isinstance(answer, Number) and work.boxes(answer):
        working = f"{name} = {work.text(formula)} = {work.sheet.value_text(number)}"
        message = Message("Work out {working}.", working=working)
        return work.finding("undo", Level.EASY, message, box, int(number))
    message = paragraph(
        Message("In {equation}, only {name} is unknown.", equation=text, name=name),
        Message("Work backwards: {lines}.", lines=[line for line, _ in lines]),
    )
    return work.finding("undo", Level.EASY if len(lines) == 1 else Level.MEDIUM, message, box, int(number))


def _undo(work: Working, formula: Formula, value: Value) -> Iterator[tuple[str, Value]]:
    """Yield the lines of working that lead from the value of a formula to that of the box in it."""
    text = work.sheet.value_text
    if isinstance(formula, Number):
        yield f"{work.text(formula)} = {text(value)}", value
        return
    inner, one, sign, other = _last_step_undone(work, formula, value)
    result = OPERATIONS[sign](one, other)
    operands = [text(n) if n >= 0 and "/" not in text(n) else f"({text(n)})" for n in (one, other)]
    yield f"{work.text(inner)} = {operands[0]} {sign} {operands[1]} = {text(result)}", result
    if isinstance(inner, Chain):
        yield from _undo(work, inner, result)


def _last_step_undone(work: Working, chain: Chain, value: Value) -> tuple[Formula, Value, str, Value]:
    """Return the part of a chain that holds the box, and the number, sign and number that give its value."""
    rest, (sign, last) = chain.all_but_last, chain.tail[-1]
    if set(chain.signs) == {"+"} and len(set(map(work.text, chain.parts))) == 1:  # △ + △ + △
        return last, value, "÷", Fraction(len(chain.parts))
    if not work.boxes(last):  # △ - 3
        return rest, value, _OPPOSITE[sign], Fraction(work.value(last))
    if sign in "+×":  # 3 + △
        return last, value, _OPPOSITE[sign], Fraction(work.value(rest))
    if sign in "-÷":  # 3 - △
        return last, work.value(rest), sign, Fraction(value)
    raise KeyError(sign)  # a power has no opposite
