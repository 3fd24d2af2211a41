"""From what a user typed to the model.

`read_puzzle` picks the reader: `drawings`, or that of equations, which works in stages: `tokens` (with the tables in
`spellings`), `statements` (with `worksheets`), `remainders`, `crosses`, `doubts`, then `equations`. Every reader builds
its puzzle with a `draft.Draft`.
"""

from collections.abc import Iterable

from caracole.digits.limits import check_text
from caracole.digits.model import Puzzle
from caracole.digits.reading.equations import read_equations
from caracole.digits.reading.options import read_rules
from caracole.digits.rules import Problem
from caracole.runtime.files import tidy


def read_problem(
    text: str,
    *,
    use: str | Iterable[int] | None = None,
    digits: str | Iterable[int] | None = None,
    base: int = 10,
    distinct: str = "letters",
    leading_zero: bool = False,
) -> Problem:
    """Read a puzzle and its options, which are those of `solve_digits`."""
    rules = read_rules(use=use, digits=digits, base=base, distinct=distinct, leading_zero=leading_zero)
    return Problem(read_puzzle(text, rules.base), rules)


def read_puzzle(text: str, base: int = 10) -> Puzzle:
    """Read a puzzle, or raise `InvalidInput`. Its spans point into `Puzzle.text`, which is the text made `tidy`.

    >>> [unknown.name for unknown in read_puzzle("a□ + △ = 1A").unknowns]
    ['A', None, '△']
    """
    check_text(text)
    text = tidy(text)
    if "\n" not in text.strip():  # no drawing, so its reader need not be loaded
        return read_equations(text, base)
    from caracole.digits.reading.drawings import read_drawing

    return read_drawing(text, base) or read_equations(text, base)
