"""Writing the parts of a puzzle as text: names for its blanks, lists of digits, and expressions."""

from collections.abc import Iterator, Sequence
from itertools import chain, count, groupby

from caracole.digits.model import DIGIT_SIGNS, Expression, Numeral, Power, Product, Puzzle, Relation, Sum, Unknown

# Left out are those that look like 1, 0 or a times sign.
_BLANK_NAMES = "abcdefghijkmnpqrstuvwyzABCDEFGHJKLMNPQRSTUVWYZ"


def names_of(puzzle: Puzzle) -> tuple[str, ...]:
    """Name each unknown. Blanks get letters that the puzzle does not use, and after those numbers.

    >>> from caracole.digits.reading import read_puzzle
    >>> names_of(read_puzzle("A□ + □ = 2C"))
    ('A', 'b', 'd', 'C')
    """
    used = {unknown.name for unknown in puzzle.unknowns}
    letters = (letter for letter in _BLANK_NAMES if letter.upper() not in used)
    fresh = chain(letters, (f"(#{number})" for number in count(1)))
    return tuple(unknown.name or next(fresh) for unknown in puzzle.unknowns)


def digit_list(digits: Sequence[int], dash: str = "-") -> list[str]:
    """Write increasing digits, with runs of three or more as ranges.

    >>> digit_list([0, 1, 3, 4, 5, 6, 10])
    ['0', '1', '3-6', 'A']
    """
    words: list[str] = []
    for _, run in groupby(enumerate(digits), lambda pair: pair[1] - pair[0]):
        signs = [DIGIT_SIGNS[digit] for _, digit in run]
        words += signs if len(signs) < 3 else [f"{signs[0]}{dash}{signs[-1]}"]
    return words


def relation_text(relation: Relation, names: Sequence[str]) -> str:
    """Write a relation, given what to write for each unknown.

    >>> from caracole.digits.reading import read_puzzle
    >>> relation_text(read_puzzle("(-□+1)/(2*□)<=□^2").relations[0], "abc")
    '(−a + 1) ÷ (2 × b) ≤ c^2'
    """
    left, right = expression_text(relation.left, names), expression_text(relation.right, names)
    return f"{left} {relation.comparison.value} {right}"


def expression_text(expression: Expression, names: Sequence[str], bracketed: tuple[type, ...] = ()) -> str:
    """Write an expression, in brackets if it is of a `bracketed` kind."""
    match expression:
        case Numeral():
            text = "".join(_numeral_pieces(expression, names))
        case Sum():
            text = "".join(_sum_pieces(expression, names))
        case Product():
            text = "".join(_product_pieces(expression, names))
        case Power(base, exponent):
            text = "^".join(expression_text(part, names, (Sum, Product, Power)) for part in (base, exponent))
    return f"({text})" if isinstance(expression, bracketed) else text


def _numeral_pieces(numeral: Numeral, names: Sequence[str]) -> Iterator[str]:
    for place, cell in enumerate(numeral.cells):
        if place == len(numeral.cells) - numeral.decimals:
            yield "."
        yield names[cell.content.index] if isinstance(cell.content, Unknown) else DIGIT_SIGNS[cell.content]


def _sum_pieces(expression: Sum, names: Sequence[str]) -> Iterator[str]:
    terms = list(expression.terms)
    if terms[0].subtracted:  # b − a reads better than −a + b
        terms.sort(key=lambda term: term.subtracted)
    for place, (term, subtracted) in enumerate(terms):
        yield (" − " if subtracted else " + ") if place else "−" * subtracted
        yield expression_text(term, names, (Sum,) if subtracted else ())


def _product_pieces(expression: Product, names: Sequence[str]) -> Iterator[str]:
    factors = list(expression.factors)
    if factors[0].divides:  # b ÷ a reads better than 1 ÷ a × b
        factors.sort(key=lambda factor: factor.divides)
    for place, (factor, divides) in enumerate(factors):
        yield (" ÷ " if divides else " × ") if place else "1 ÷ " * divides
        yield expression_text(factor, names, (Sum, Product) if divides else (Sum,))
