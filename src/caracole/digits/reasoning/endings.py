"""How an explanation ends when the rules leave squares open: with the cases that are left, or with a search."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from caracole.digits.reasoning.clue import Level
from caracole.digits.reasoning.knowledge import Knowledge
from caracole.digits.reasoning.narration import step_at
from caracole.digits.reasoning.steps import Step
from caracole.messages import Message

MOST_ANSWERS = 2_000  # no more are looked at
_MOST_LISTED = 24
_MOST_IN_A_CASE = 4


def ending(known: Knowledge, answers: Sequence[Sequence[int]]) -> Step:
    """Return the last step, given the answers that a search has found."""
    slots = known.open(known.sheet.unknowns)
    if not answers:
        message = Message("From here only search helps. It tries every filling that is left, and none works.")
        return step_at(known, "search", Level.SEARCH, message, slots)
    if len(answers) == 1:
        return _only_answer(known, answers[0])
    if len(answers) > MOST_ANSWERS:
        message = Message("From here only search helps. It finds more than {most:,} answers.", most=MOST_ANSWERS)
        return step_at(known, "search", Level.SEARCH, message, slots)
    if len(answers) <= _MOST_LISTED and is_all_possible(known, answers):
        message = Message("Nothing more can be ruled out. The cases give {count} answers:", count=len(answers))
        step = step_at(known, "answers", Level.EASY, message, slots)
    else:
        message = Message("From here only search helps. Case by case, it finds {count:,} answers:", count=len(answers))
        step = step_at(known, "search", Level.SEARCH, message, slots)
    return replace(step, cases=tuple(_cases(known, answers, step.level)))


def _only_answer(known: Knowledge, answer: Sequence[int]) -> Step:
    sheet = known.sheet
    found = {slot: (answer[slot],) for slot in known.open(sheet.unknowns)}
    digits = [f"{sheet.names[slot]} = {sheet.digit_text(answer[slot])}" for slot in found]
    message = Message("From here only search helps. It finds one answer: {digits}.", digits=digits)
    return replace(step_at(known.narrowed(found), "search", Level.SEARCH, message, found), conclusion=found)


def is_all_possible(known: Knowledge, answers: Sequence[Sequence[int]]) -> bool:
    """Tell whether every digit that is left in a square stands there in some answer."""
    return all(len({answer[slot] for answer in answers}) == len(known.options[slot]) for slot in known.sheet.unknowns)


def _cases(known: Knowledge, answers: Sequence[Sequence[int]], level: Level) -> Iterator[Step]:
    """Sort the answers by the unknown that has the fewest digits among them."""
    sheet = known.sheet
    taken = {slot: sorted({answer[slot] for answer in answers}) for slot in sheet.unknowns}
    slot = min((slot for slot in taken if len(taken[slot]) > 1), key=lambda slot: len(taken[slot]))
    others = [other for other in known.open(sheet.unknowns) if other != slot]
    for digit in taken[slot]:
        group = sorted(answer for answer in map(tuple, answers) if answer[slot] == digit)
        texts = [sheet.problem.puzzle.filled(answer) for answer in group[:_MOST_IN_A_CASE]]
        if sheet.is_drawing:  # a drawing does not fit in a sentence
            texts = [
                f"({', '.join(f'{sheet.names[other]} = {sheet.digit_text(answer[other])}' for other in others)})"
                for answer in group[:_MOST_IN_A_CASE]
            ]
        case = f"{sheet.names[slot]} = {sheet.digit_text(digit)}"
        if not others:
            message = Message("{case} works.", case=case)
        elif len(group) > _MOST_IN_A_CASE:
            message = Message(
                "{case} gives {count} answers, such as {first}.", case=case, count=len(group), first=texts[0]
            )
        else:
            message = Message("{case} gives {answers:and}.", case=case, answers=texts)
        yield step_at(known.narrowed({slot: (digit,)}), "case", level, message, [slot])
