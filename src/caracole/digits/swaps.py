"""Telling when two solutions differ only by the order of what they add or multiply."""

from collections.abc import Sequence

from caracole.digits.evaluation import value_of
from caracole.digits.model import Expression, Numeral, Power, Product, Puzzle, Sum
from caracole.errors import LimitExceeded
from caracole.runtime import Watch

_BYTES_TAKEN_FOR_GRANTED = 2**24
_BYTES_BESIDE_A_KEY = 120


class Swaps:
    """Remembers the solutions that it has met, with the operands of each sum and product in a standard order."""

    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._met: set[str] = set()
        self._bytes = 0
        self._allowance: int | None = None

    def is_new(self, puzzle: Puzzle, digits: Sequence[int]) -> bool:
        key = ";".join(
            _key(relation.left, digits, puzzle.base)
            + relation.comparison.value
            + _key(relation.right, digits, puzzle.base)
            for relation in puzzle.relations
        )
        if key in self._met:
            return False
        self._make_room(len(key) + _BYTES_BESIDE_A_KEY)
        self._met.add(key)
        return True

    def _make_room(self, size: int) -> None:
        self._watch.check()
        self._bytes += size
        if self._allowance is None and self._bytes > _BYTES_TAKEN_FOR_GRANTED:
            self._allowance = self._watch.memory_allowance()
        if self._allowance is not None and self._bytes > self._allowance:
            raise LimitExceeded("There are too many solutions to merge in memory.\nLeave out --merge-swaps.")


def _key(expression: Expression, digits: Sequence[int], base: int) -> str:
    match expression:
        case Numeral():
            value = value_of(expression, digits, base) or 0
            return f"{value.numerator:x}:{value.denominator:x}"  # hexadecimal has no limit on length
        case Sum():
            parts = sorted("+-"[minus] + _key(term, digits, base) for term, minus in expression.terms)
        case Product():
            parts = sorted("*/"[divides] + _key(factor, digits, base) for factor, divides in expression.factors)
        case Power():
            parts = [_key(expression.base, digits, base), "^", _key(expression.exponent, digits, base)]
    return f"({''.join(parts)})"
