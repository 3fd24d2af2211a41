"""What long multiplication and long division share: a row of working for each digit, but none for a 0.

Which digits have no row is not always written. Each way to choose them is judged first by the lengths of the rows, and
then by how well their columns agree.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from statistics import median_low

from caracole.digits.model import Cell, Comparison, Expression, Factor, Numeral, Product, Relation, Span, Unknown
from caracole.digits.reading.draft import Draft
from caracole.digits.reading.drawings.sheet import Row, Sheet
from caracole.errors import InvalidInput
from caracole.messages import Message

MOST_PLACINGS = 1_000  # ways to choose the digits that have no row
MOST_PRODUCTS = 100

# A digit's place is counted from the right: 0 for the units.
Places = tuple[int, ...]


def placings(number: Row, rows: int, draft: Draft) -> list[Places]:
    """List the ways to give some rows to the digits of a multiplier or quotient, as increasing places."""
    if rows > MOST_PRODUCTS:
        raise InvalidInput(
            "The working has more than {most} products, which is the limit.\nWrite the puzzle as an equation.",
            most=MOST_PRODUCTS,
        )
    cells = number.cells[::-1]
    skipped = len(cells) - rows
    first = len(cells) - 1 if number.numeral.leader and isinstance(cells[-1].content, Unknown) else None
    optional = [place for place, cell in enumerate(cells) if may_be_zero(cell) and place != first]
    if not 0 <= skipped <= len(optional):
        raise InvalidInput(
            "The working has {rows:# product|# products}, which doesn't fit the digits of this number.\n"
            "Each digit needs one, unless it is 0. Look for a line that is missing or left over.",
            rows=rows,
            place=draft.place(number.numeral.span),
        )
    written_zeros = [place for place in optional if cells[place].content == 0]
    if len(written_zeros) <= skipped:  # whoever skips the row of a hidden 0 skips those of written ones too
        optional = [place for place in optional if cells[place].content != 0]
        return _choices(len(cells), written_zeros, optional, skipped - len(written_zeros), number, draft)
    return _choices(len(cells), [], written_zeros, skipped, number, draft)


def misfit(rows: Sequence[Row], places: Sequence[int], sheet: Sheet) -> int:
    """Count the columns by which rows must be moved if each is to end in its place."""
    if sheet.is_flush_left:
        return 0
    units = [row.end + place * sheet.grid.pitch for row, place in zip(rows, places, strict=True)]
    middle = median_low(units)
    return sum(abs(column - middle) for column in units)


def product_relations(factor: Expression, length: int, digit: Cell, row: Numeral) -> Iterator[Relation]:
    """State that a row is one digit times a factor that has `length` digits."""
    if digit.content == 0:  # a row such as 000 has no leading zero
        yield from zero_relations(row.cells)
        return
    product = Product((Factor(factor), Factor(Numeral((digit,)))), row.span)
    yield Relation(product, Comparison.EQUAL, row, row.span)
    if length == len(row.cells) == 1 and isinstance(row.cells[0].content, Unknown) and may_be_zero(digit):
        yield Relation(Numeral((digit,)), Comparison.GREATER, zero(digit.span), digit.span)  # or it would have no row


def zero_relations(cells: Sequence[Cell]) -> Iterator[Relation]:
    """State that each of some cells holds 0."""
    for cell in cells:
        if cell.content != 0:
            yield Relation(Numeral((cell,)), Comparison.EQUAL, zero(cell.span), cell.span)


def skipped_relations(number: Row, places: Places, draft: Draft) -> Iterator[Relation]:
    """State that the digits with no row are 0, and say so of those that are hidden."""
    hidden = [position for position in skipped(number, places) if number.cells[position - 1].content != 0]
    if hidden:
        draft.remark(
            Message(
                "In {number}, each digit with no row of working is read as 0: number {hidden:and} from the left.",
                number=as_typed(number, draft),
                hidden=hidden,
            )
        )
    return zero_relations([number.cells[position - 1] for position in hidden])


def skipped(number: Row, places: Places) -> list[int]:
    """Return the positions of the digits with no row, from 1 at the left."""
    return sorted(len(number.cells) - place for place in set(range(len(number.cells))) - set(places))


def two_placings(number: Row, first: Places, second: Places, draft: Draft) -> InvalidInput:
    return InvalidInput(
        "A digit with no row of working is 0, and here that could be number {first:and} from the left, "
        "or else number {second:and}.\nLine the rows up under their digits, or write the 0 in.",
        first=skipped(number, first),
        second=skipped(number, second),
        place=draft.place(number.numeral.span),
    )


def as_typed(row: Row, draft: Draft) -> str:
    return "".join(draft.text[row.numeral.span.start : row.numeral.span.end].split())


def may_be_zero(cell: Cell) -> bool:
    return cell.content == 0 or isinstance(cell.content, Unknown)


def zero(beside: Span) -> Numeral:
    """Return a 0 that is not written in the drawing, and so has an empty span."""
    return Numeral((Cell(0, Span(beside.end, beside.end)),))


def _choices(length: int, sure: list[int], optional: list[int], count: int, number: Row, draft: Draft) -> list[Places]:
    if comb(len(optional), count) > MOST_PLACINGS:
        raise InvalidInput(
            "The zeros of this number could stand in over {most:,} ways, which is the limit.\n"
            "Write 0 for the digits that have no row of working.",
            most=MOST_PLACINGS,
            place=draft.place(number.numeral.span),
        )
    kept = set(range(length)).difference(sure)
    return [tuple(sorted(kept - set(chosen))) for chosen in combinations(optional, count)]
