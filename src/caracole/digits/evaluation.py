"""The exact value of an expression, and the truth of a relation, once every unknown has its digit."""

import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from caracole.digits.model import Comparison, Expression, Numeral, Power, Product, Relation, Sum, Unknown

# The digit of each unknown, by its index. Only those that are met need be there.
Filling: TypeAlias = Sequence[int] | Mapping[int, int]
Value: TypeAlias = int | Fraction

COMPARE: dict[Comparison, Callable[[Value, Value], bool]] = {
    Comparison.EQUAL: operator.eq,
    Comparison.UNEQUAL: operator.ne,
    Comparison.LESS: operator.lt,
    Comparison.AT_MOST: operator.le,
    Comparison.GREATER: operator.gt,
    Comparison.AT_LEAST: operator.ge,
}


def holds(relation: Relation, digits: Filling, base: int) -> bool:
    """Tell whether a relation is true. It is not if either side divides by 0."""
    left, right = value_of(relation.left, digits, base), value_of(relation.right, digits, base)
    return left is not None and right is not None and COMPARE[relation.comparison](left, right)


def value_of(expression: Expression, digits: Filling, base: int) -> Value | None:
    """Return the value of an expression, or None if it divides by 0.

    >>> from caracole.digits.reading import read_puzzle
    >>> (relation,) = read_puzzle("1A ÷ B = 1.5").relations
    >>> value_of(relation.left, [2, 8], 10), value_of(relation.left, [2, 0], 10), holds(relation, [2, 8], 10)
    (Fraction(3, 2), None, True)
    """
    try:
        return _value(expression, digits, base)
    except ZeroDivisionError:
        return None


def _value(expression: Expression, digits: Filling, base: int) -> Value:
    match expression:
        case Numeral():
            return _numeral_value(expression, digits, base)
        case Sum():
            return sum(_value(term, digits, base) * (-1 if minus else 1) for term, minus in expression.terms)
        case Product():
            result: Value = 1
            for factor, divides in expression.factors:
                value = _value(factor, digits, base)
                result = Fraction(result, value) if divides else result * value
            return result
        case Power():
            return Fraction(_value(expression.base, digits, base)) ** int(_value(expression.exponent, digits, base))


def _numeral_value(numeral: Numeral, digits: Filling, base: int) -> Value:
    whole = 0
    for cell in numeral.cells:
        whole = whole * base + (digits[cell.content.index] if isinstance(cell.content, Unknown) else cell.content)
    return Fraction(whole, base**numeral.decimals) if numeral.decimals else whole
