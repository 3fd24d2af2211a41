"""From a user's text and options to solutions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from caracole.digits.model import Puzzle
from caracole.digits.question import read_question
from caracole.runtime import Watch, as_watch


@dataclass(frozen=True, repr=False)
class Solution:
    """One way to fill a puzzle. `str()` gives the puzzle filled in.

    `digits` has the digit (or whole number) of each unknown, in the order in which the unknowns first appear.
    `signs` has what fills each blank for a sign, with "" where two digits are joined.
    """

    _puzzle: Puzzle
    digits: tuple[int, ...]
    signs: tuple[str, ...] = ()

    @property
    def letters(self) -> dict[str, int]:
        """The digit of each letter (in upper case), character and shape."""
        return {unknown.name: self.digits[unknown.index] for unknown in self._puzzle.unknowns if unknown.name}

    def __str__(self) -> str:
        return self._puzzle.filled(self.digits)

    def __repr__(self) -> str:
        return f"<Solution {self}>"

    def __hash__(self) -> int:
        return hash((self.digits, self.signs))


def solve_digits(
    text: str,
    *,
    use: str | Iterable[int] | None = None,
    digits: str | Iterable[int] | None = None,
    base: int = 10,
    distinct: str = "letters",
    leading_zero: bool = False,
    signs: str | None = None,
    numbers: str | range | None = None,
    merge_swaps: bool = False,
    watch: Watch | None = None,
) -> Iterator[Solution]:
    """Return an iterator over every way to put digits in a puzzle's blanks and letters so that it is true.

    Each digit of `use` fills exactly one unknown; `digits` are those that unknowns may take. Both are written as
    "0,1,3-6" or given as integers. `distinct` says which unknowns must differ: "letters", "all" or "none". No number
    starts with 0 unless `leading_zero` is set. Division is exact.

    With `signs`, such as "+-*/", each ○ is a blank for one of them. With `numbers`, such as "0-100", each unknown is a
    whole number in that range. `merge_swaps` keeps only the first of solutions that differ by the order of what they
    add or multiply, and so has to remember them all.

    Bad input raises `InvalidInput` at once. The search runs as solutions are asked for, in bounded memory; its time
    can grow exponentially with the number of unknowns. A puzzle with no solution gives an empty iterator.

    >>> list(solve_digits("SEND + MORE = MONEY"))
    [<Solution 9567 + 1085 = 10652>]
    >>> [str(solution) for solution in solve_digits("□×□=□2=□□÷□", use="0,1,3-6")]
    ['3×4=12=60÷5', '4×3=12=60÷5']
    """
    rules = {"use": use, "digits": digits, "base": base, "distinct": distinct, "leading_zero": leading_zero}
    question = read_question(text, signs=signs, numbers=numbers, merge_swaps=merge_swaps, **rules)
    watch = as_watch(watch)
    for remark in question.problem.puzzle.remarks:
        watch.notice(remark)
    batches = question.batches(watch)
    return (Solution(batch.puzzle, tuple(filling), batch.signs) for batch in batches for filling in batch.fillings)
