"""Solving a puzzle as a pupil would, one deduction at a time.

A `sheet` holds the puzzle as `formulas` and `columns`, and `knowledge` holds the digits still possible. Each module of
`rules` offers `clue`s: one rule at one place. The `engine` always takes the easiest clue that gives something, and
turns to `cases` when none does. `pruning` drops what the conclusion does not need, and `narration` puts the rest into
`steps`, with `phrases` and `reminders` of the ground rules. `endings` tells what is left when the rules give out.

`explaining` and `hints` are the ways in. Boxes that stand for `whole_numbers` have reasoning of their own.
"""

from caracole.digits.reasoning.clue import Level
from caracole.digits.reasoning.explaining import difficulty_of, explain, explain_digits, explain_question
from caracole.digits.reasoning.hints import Hint, next_hint
from caracole.digits.reasoning.steps import Explanation, Step

__all__ = [
    "Explanation",
    "Hint",
    "Level",
    "Step",
    "difficulty_of",
    "explain",
    "explain_digits",
    "explain_question",
    "next_hint",
]
