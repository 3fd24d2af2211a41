"""What a digit puzzle is, however it was written down.

A `Puzzle` is some `Relation`s between `Expression`s, whose leaves are `Numeral`s. A numeral is a row of `Cell`s, each a
written digit or an `Unknown`. Every part knows its `Span` in the user's text, and the `Layout` writes the puzzle out
again with the unknowns filled in. The model holds no rules about digits: those are in `rules`.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple, TypeAlias

from caracole.errors import Place
from caracole.messages import Message

DIGIT_SIGNS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def digits_of(number: int, base: int) -> list[int]:
    """Return the digits of a number that is not negative, the most significant first."""
    digits = [number % base]
    while number := number // base:
        digits.append(number % base)
    return digits[::-1]


class Span(NamedTuple):
    """The characters `text[start:end]` of a puzzle's text."""

    start: int
    end: int

    def to(self, last: "Span") -> "Span":
        """Return the span from the start of this one to the end of another."""
        return Span(self.start, last.end)

    def within(self, text: str) -> Place:
        return Place(text, self.start, self.end)


@dataclass(frozen=True)
class Unknown:
    """One digit to be found: a blank, or a symbol with all its repeats."""

    index: int  # its position in `Puzzle.unknowns`, and in every sequence that has one item an unknown
    name: str | None  # a letter in upper case, a Chinese character or a shape; None for a blank


@dataclass(frozen=True)
class Cell:
    """The room for one digit."""

    content: int | Unknown
    span: Span


@dataclass(frozen=True)
class Numeral:
    """A number written digit by digit, the most significant first. The last `decimals` cells follow the point."""

    cells: tuple[Cell, ...]
    decimals: int = 0

    @property
    def span(self) -> Span:
        return self.cells[0].span.to(self.cells[-1].span)

    @property
    def leader(self) -> Cell | None:
        """The cell in which a 0 would be a leading zero. There is none in `□` or `□.□□`."""
        return self.cells[0] if len(self.cells) - self.decimals > 1 else None


class Term(NamedTuple):
    value: "Expression"
    subtracted: bool = False


@dataclass(frozen=True)
class Sum:
    """Terms added and subtracted. `-A` is a sum of one term."""

    terms: tuple[Term, ...]
    span: Span


class Factor(NamedTuple):
    value: "Expression"
    divides: bool = False


@dataclass(frozen=True)
class Product:
    """Factors multiplied and divided, exactly: `1 ÷ 2` is a half. It has no value if a divisor is 0."""

    factors: tuple[Factor, ...]
    span: Span


@dataclass(frozen=True)
class Power:
    """A base raised to a whole exponent. `0^0` is 1, and 0 to a negative power has no value."""

    base: "Expression"
    exponent: "Expression"
    span: Span


# Sums and products are flat, so a tree is only as deep as its brackets, and it is safe to recurse on it.
Expression: TypeAlias = Numeral | Sum | Product | Power


class Comparison(Enum):
    EQUAL = "="
    UNEQUAL = "≠"
    LESS = "<"
    AT_MOST = "≤"
    GREATER = ">"
    AT_LEAST = "≥"


@dataclass(frozen=True)
class Relation:
    """A claim about two expressions, false if either has no value. `A = B = C` is two relations that share `B`."""

    left: Expression
    comparison: Comparison
    right: Expression
    span: Span


@dataclass(frozen=True)
class Remainder:
    """`dividend ÷ divisor = quotient …… rest`. A puzzle that has one also has its `relations`, which say it all."""

    dividend: Expression
    divisor: Expression
    quotient: Numeral
    rest: Numeral
    span: Span

    @property
    def may_be_zero(self) -> bool:
        """As at school, a remainder is at least 1, unless the puzzle itself writes it as 0."""
        return all(cell.content == 0 for cell in self.rest.cells)

    @cached_property
    def relations(self) -> tuple[Relation, ...]:
        """`divisor × quotient + rest = dividend`, `rest < divisor` and `rest > 0`. Each spans the whole division."""
        product = Product((Factor(self.divisor), Factor(self.quotient)), self.divisor.span.to(self.quotient.span))
        total = Sum((Term(product), Term(self.rest)), self.divisor.span.to(self.rest.span))
        zero = Numeral((Cell(0, Span(self.span.end, self.span.end)),))
        return (
            Relation(total, Comparison.EQUAL, self.dividend, self.span),
            Relation(self.rest, Comparison.LESS, self.divisor, self.span),
            *([] if self.may_be_zero else [Relation(self.rest, Comparison.GREATER, zero, self.span)]),
        )


@dataclass(frozen=True)
class Layout:
    """How a puzzle is written out: text that stays as it is, and between it the cells of the unknowns."""

    parts: tuple[str | Cell, ...]

    @classmethod
    def over(cls, text: str, cells: Iterable[Cell], span: Span) -> "Layout":
        """Return the layout that keeps a span of the text as it was typed, but for these cells."""
        parts: list[str | Cell] = []
        position = span.start
        for cell in sorted(cells, key=lambda cell: cell.span):
            parts += text[position : cell.span.start], cell
            position = cell.span.end
        return cls((*parts, text[position : span.end]))

    def fill(self, signs: Iterable[str]) -> str:
        """Write the puzzle out, given what to write for each unknown."""
        return self._template.format(*signs)

    def pieces(self) -> Iterator[str | Unknown]:
        """Yield each character, and each unknown where it stands."""
        for part in self.parts:
            if isinstance(part, str):
                yield from part
            else:
                yield part.content if isinstance(part.content, Unknown) else DIGIT_SIGNS[part.content]

    @cached_property
    def _template(self) -> str:
        return "".join(map(_template_part, self.parts))


def _template_part(part: str | Cell) -> str:
    if isinstance(part, str):
        return part.replace("{", "{{").replace("}", "}}")
    return f"{{{part.content.index}}}" if isinstance(part.content, Unknown) else DIGIT_SIGNS[part.content]


@dataclass(frozen=True)
class Puzzle:
    """Relations that must all hold. A reader builds one with `reading.draft.Draft`."""

    text: str  # what every span points into
    base: int
    unknowns: tuple[Unknown, ...]  # in the order in which they first appear
    relations: tuple[Relation, ...]
    layout: Layout
    remarks: tuple[Message, ...] = ()  # how doubtful spellings were read
    remainders: tuple[Remainder, ...] = ()  # which of the relations were written as divisions with a remainder
    conditions: tuple[Relation, ...] = ()  # which of them were written beside a drawing

    def numerals(self) -> Iterator[Numeral]:
        """Yield the numerals of every relation, from left to right."""
        for relation in self.relations:
            yield from numerals_in(relation.left)
            yield from numerals_in(relation.right)

    def spans(self, unknown: Unknown) -> list[Span]:
        """Return every place where an unknown is written."""
        return [part.span for part in self.layout.parts if isinstance(part, Cell) and part.content == unknown]

    def filled(self, digits: Sequence[int]) -> str:
        """Write the puzzle out with a digit, or a whole number, for each unknown."""
        base = self.base
        return self.layout.fill(
            [DIGIT_SIGNS[n] if n < base else "".join(DIGIT_SIGNS[d] for d in digits_of(n, base)) for n in digits]
        )


def operands(expression: Expression) -> list[Expression]:
    """Return the expressions directly inside one."""
    match expression:
        case Numeral():
            return []
        case Sum():
            return [term.value for term in expression.terms]
        case Product():
            return [factor.value for factor in expression.factors]
        case Power():
            return [expression.base, expression.exponent]


def numerals_in(expression: Expression) -> Iterator[Numeral]:
    """Yield an expression's numerals from left to right."""
    if isinstance(expression, Numeral):
        yield expression
    for operand in operands(expression):
        yield from numerals_in(operand)


def unknowns_in(*expressions: Expression, places: int | None = None) -> list[Unknown]:
    """List the unknowns as they are written, repeats too, or only those in the last `places` digits of a numeral."""
    numerals = (numeral for expression in expressions for numeral in numerals_in(expression))
    cells = (cell for numeral in numerals for cell in numeral.cells[-(places or 0) :])
    return [cell.content for cell in cells if isinstance(cell.content, Unknown)]
