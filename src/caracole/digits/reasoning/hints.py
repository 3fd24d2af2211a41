"""The next thing to tell a pupil who has filled in some squares."""

from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from caracole.digits.reasoning.cases import reason_with_cases
from caracole.digits.reasoning.clue import Level
from caracole.digits.reasoning.engine import Deduction, Engine
from caracole.digits.reasoning.explaining import end_of
from caracole.digits.reasoning.knowledge import Knowledge
from caracole.digits.reasoning.narration import narrate, step_at
from caracole.digits.reasoning.pruning import pruned
from caracole.digits.reasoning.steps import Step
from caracole.digits.rules import Problem
from caracole.errors import InvalidInput
from caracole.messages import Message
from caracole.runtime import Watch


class Hint(NamedTuple):
    """The fewest filled squares that must change, or else the steps to one more digit. A solved puzzle has neither."""

    wrong: tuple[int, ...] = ()
    steps: tuple[Step, ...] = ()


def next_hint(problem: Problem, filled: Mapping[int, int], watch: Watch | None = None) -> Hint:
    """Return a hint, given the digits that a pupil has put in some unknowns, by their index."""
    engine = Engine(problem, watch or Watch())
    sheet = engine.sheet
    if not all(slot in sheet.unknowns and digit in range(sheet.base) for slot, digit in filled.items()):
        raise InvalidInput("The filled squares don't belong to this puzzle.\nGive one digit for each filled square.")
    answer = _nearest_answer(problem, filled, engine.watch)
    if answer is None:
        return Hint(steps=(step_at(engine.start, "search", Level.SEARCH, Message("This puzzle has no answer."), ()),))
    if wrong := tuple(sorted(slot for slot, digit in filled.items() if answer[slot] != digit)):
        return Hint(wrong)
    known = engine.start.narrowed({slot: (digit,) for slot, digit in filled.items()})
    if not known.open(sheet.unknowns):
        return Hint()
    if deductions := _to_next_digit(engine, known, answer):
        return Hint(steps=tuple(narrate(engine, one, not (filled or index)) for index, one in enumerate(deductions)))
    slot = min(known.open(sheet.unknowns), key=lambda slot: len(known.options[slot]))
    name, digit = sheet.names[slot], sheet.digit_text(answer[slot])
    message = Message(
        "No rule gives the next digit, so try one: {name} = {digit} leads to an answer.", name=name, digit=digit
    )
    return Hint(steps=(step_at(known.narrowed({slot: (answer[slot],)}), "search", Level.SEARCH, message, [slot]),))


def _to_next_digit(engine: Engine, known: Knowledge, answer: list[int]) -> list[Deduction]:
    deductions = list(engine.run(known))
    if not any(deduction.settled for deduction in deductions):
        possible = {slot: [digit] for slot, digit in enumerate(answer)}
        deductions += reason_with_cases(engine, end_of(known, deductions), possible)
    for count, deduction in enumerate(deductions, 1):
        if deduction.settled:
            return pruned(engine, deductions[:count], lambda after: not after.open(deduction.settled))  # noqa: B023
    return []


def _nearest_answer(problem: Problem, filled: Mapping[int, int], watch: Watch) -> list[int] | None:
    from caracole.digits.search import solution_batches  # NumPy is loaded only for a search

    nearest, fewest = None, len(filled) + 1
    for answer in chain.from_iterable(solution_batches(problem, watch)):
        mistakes = sum(answer[slot] != digit for slot, digit in filled.items())
        if mistakes < fewest:
            nearest, fewest = answer, mistakes
        if not mistakes:
            break
    return nearest
