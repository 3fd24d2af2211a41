"""Boxes that stand for whole numbers.

`undoing` solves an equation that has one box left. Where there is none, `combining` puts `linear` equations together so
that a box cancels. Both note what they find in a `working`. Blanks for signs have no rules, and are left to search.
"""

from collections.abc import Iterator
from itertools import chain

from caracole.digits.question import Question
from caracole.digits.reasoning.clue import Level
from caracole.digits.reasoning.endings import NONE_WORKS
from caracole.digits.reasoning.sheet import Sheet
from caracole.digits.reasoning.steps import Explanation, Step
from caracole.digits.reasoning.whole_numbers.combining import combining_steps
from caracole.digits.reasoning.whole_numbers.undoing import undoing_steps
from caracole.digits.reasoning.whole_numbers.working import Working
from caracole.messages import Message
from caracole.runtime import Watch


def explain_unusual(question: Question, watch: Watch) -> Explanation:
    """Explain a puzzle with blanks for signs or for whole numbers."""
    sheet, puzzle = Sheet(question.problem), question.problem.puzzle
    is_solvable = next(question.batches(watch), None) is not None
    work = Working(sheet, {})
    # The undoing minds neither the range nor repeats, so it is shown only where it is sure to lead to an answer.
    steps = list(_steps(work)) if is_solvable and not question.blanks else []
    if not is_solvable or question.blanks or len(work.found) < len(sheet.unknowns):
        message = (
            Message("From here only search helps. It tries every filling that is left.") if is_solvable else NONE_WORKS
        )
        steps.append(Step("search", Level.SEARCH, message, (), (), work.known()))
    text = question.blanks.text if question.blanks else puzzle.layout.fill(sheet.names)
    return Explanation(text, sheet.names, tuple(steps))


def _steps(work: Working) -> Iterator[Step]:
    while step := next(chain(undoing_steps(work), combining_steps(work)), None):
        yield step
