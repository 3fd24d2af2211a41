"""How large a puzzle may be. Each limit is checked before any work that it guards."""

from typing import NamedTuple

from caracole.digits.model import Cell, Expression, Numeral, Power, Product, Puzzle, Span, Sum
from caracole.errors import InvalidInput
from caracole.integers import MOST_DIGITS

MOST_CHARACTERS = 50_000
MOST_UNKNOWNS = 500
DEEPEST_NESTING = 50  # of brackets and powers
MOST_SIGN_BLANKS = 30
MOST_NUMBERS = 50  # unknowns that stand for whole numbers

_TOO_LARGE = 10**MOST_DIGITS


class _Height(NamedTuple):
    """Bounds on an expression as a fraction that is never cancelled, whatever digits fill it."""

    numerator: int
    denominator: int = 1
    whole: bool = True
    signed: bool = False


def check_text(text: object) -> None:
    """Refuse what is no text, or too long a one."""
    if not isinstance(text, str):
        raise InvalidInput("A puzzle must be text, and this is {value}.", value=type(text).__name__)
    if len(text) > MOST_CHARACTERS:
        raise InvalidInput(
            "The puzzle has {length:,} characters, and the limit is {most:,}.\nGive one puzzle at a time.",
            length=len(text),
            most=MOST_CHARACTERS,
        )


def check_values(puzzle: Puzzle) -> None:
    """Refuse a puzzle in which a value could have over MOST_DIGITS digits, or an exponent could be a fraction."""
    for relation in puzzle.relations:
        _height(relation.left, puzzle)
        _height(relation.right, puzzle)


def _height(expression: Expression, puzzle: Puzzle) -> _Height:
    match expression:
        case Numeral():
            return _numeral_height(expression, puzzle)
        case Sum():
            return _sum_height(expression, puzzle)
        case Product():
            return _product_height(expression, puzzle)
        case Power():
            return _power_height(expression, puzzle)


def _numeral_height(numeral: Numeral, puzzle: Puzzle) -> _Height:
    def largest(cell: Cell) -> int:
        return cell.content if isinstance(cell.content, int) else puzzle.base - 1

    if puzzle.base ** len(numeral.cells) > _TOO_LARGE:
        raise _too_large(numeral.span, puzzle)
    value = 0
    for cell in numeral.cells:
        value = value * puzzle.base + largest(cell)
    return _Height(max(value, 1), puzzle.base**numeral.decimals, whole=not numeral.decimals)


def _sum_height(expression: Sum, puzzle: Puzzle) -> _Height:
    total = _Height(0)
    for value, subtracted in expression.terms:
        term = _height(value, puzzle)
        total = _Height(
            total.numerator * term.denominator + term.numerator * total.denominator,
            total.denominator * term.denominator,
            total.whole and term.whole,
            total.signed or term.signed or subtracted,
        )
        _check(total, expression.span, puzzle)
    return total


def _product_height(expression: Product, puzzle: Puzzle) -> _Height:
    total = _Height(1)
    for value, divides in expression.factors:
        factor = _height(value, puzzle)
        total = _Height(
            total.numerator * (factor.denominator if divides else factor.numerator),
            total.denominator * (factor.numerator if divides else factor.denominator),
            total.whole and factor.whole and not divides,
            total.signed or factor.signed,
        )
        _check(total, expression.span, puzzle)
    return total


def _power_height(power: Power, puzzle: Puzzle) -> _Height:
    base, exponent = _height(power.base, puzzle), _height(power.exponent, puzzle)
    if not exponent.whole:
        raise InvalidInput(
            "An exponent must be a whole number, and this one could be a fraction.\n"
            "Write a root as a power on the other side: A = B^2 in place of A^(1/2) = B.",
            place=power.exponent.span.within(puzzle.text),
        )
    above, below = (base.numerator * base.denominator,) * 2 if exponent.signed else (base.numerator, base.denominator)
    if (max(above, below, 2).bit_length() - 1) * exponent.numerator > _TOO_LARGE.bit_length():
        raise _too_large(power.span, puzzle)
    whole = base.whole and not exponent.signed
    height = _Height(above**exponent.numerator, below**exponent.numerator, whole, base.signed)
    _check(height, power.span, puzzle)
    return height


def _check(height: _Height, span: Span, puzzle: Puzzle) -> None:
    if max(height.numerator, height.denominator) >= _TOO_LARGE:
        raise _too_large(span, puzzle)


def _too_large(span: Span, puzzle: Puzzle) -> InvalidInput:
    return InvalidInput(
        "Working this out could take numbers of over {most:,} digits, which is the limit.\n"
        "Use smaller numbers or exponents.",
        most=MOST_DIGITS,
        place=span.within(puzzle.text),
    )
