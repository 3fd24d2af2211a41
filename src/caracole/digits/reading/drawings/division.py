"""The relations of a long division: for each step a product, a subtraction, and a remainder below the divisor."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from caracole.digits.model import Cell, Comparison, Expression, Factor, Numeral, Product, Relation, Remainder, Sum, Term
from caracole.digits.reading.drawings import working
from caracole.digits.reading.drawings.lines import Role
from caracole.digits.reading.drawings.sheet import Row, Sheet
from caracole.digits.reading.drawings.working import Places
from caracole.errors import InvalidInput
from caracole.messages import Message


class _Division(NamedTuple):
    quotient: Row
    divisor: Row
    dividend: Row
    products: Sequence[Row]
    # Under each product: the difference, with the digits brought down. The last may be missing.
    leftovers: Sequence[Row]
    rest: Row | None  # a remainder that is written beside the quotient


def division_relations(sheet: Sheet) -> list[Relation]:
    division = _parts(sheet)
    steps = len(division.products)
    if division.rest:
        word = division.quotient.line.tokens[-1 - len(division.rest.line.numbers[1])].text
        sheet.draft.remark(Message("{word} after a quotient is read as the sign of a remainder.", word=word))
    if not steps:
        return _short_division(division, sheet)
    _check_numbers(division, sheet)
    _check_leftovers(division, sheet)
    sheet.draft.remark(Message("The drawing is read as a long division in {steps:# step|# steps}.", steps=steps))
    if len(division.leftovers) < steps and division.rest:
        division = division._replace(leftovers=[*division.leftovers, division.rest])
    elif len(division.leftovers) < steps:
        sheet.draft.remark(Message("No remainder is drawn, so it is read as 0."))
    places = _best_places(division, sheet)
    relations = [*working.skipped_relations(division.quotient, places, sheet.draft), *_relations(division, places)]
    if division.rest and division.rest is not division.leftovers[-1]:
        rest = division.rest.numeral
        relations.append(Relation(rest, Comparison.EQUAL, division.leftovers[-1].numeral, rest.span))
    return relations


def _short_division(division: _Division, sheet: Sheet) -> list[Relation]:
    """State a division that is drawn with no working."""
    dividend, divisor, quotient = division.dividend.numeral, division.divisor.numeral, division.quotient.numeral
    span = sheet.rows[0].numeral.span.to(sheet.rows[-1].numeral.span)
    if division.rest:
        sheet.draft.remainders.append(Remainder(dividend, divisor, quotient, division.rest.numeral, span))
        return list(sheet.draft.remainders[-1].relations)
    sheet.draft.remark(Message("The drawing is read as a division with no remainder."))
    exact = Relation(Product((Factor(divisor), Factor(quotient)), span), Comparison.EQUAL, dividend, span)
    return [exact, _below_divisor(working.zero(span), division)]


def _parts(sheet: Sheet) -> _Division:
    rows, top = list(sheet.rows), sheet.rows[0].line
    rest = rows.pop(1) if top.role is Role.ROW and len(top.numbers) == 2 else None
    first, second, third, *below = rows
    quotient, divisor, dividend = (third, first, second) if top.role is Role.HOUSE else (first, second, third)
    return _Division(quotient, divisor, dividend, below[::2], below[1::2], rest)


def _check_numbers(division: _Division, sheet: Sheet) -> None:
    for row in sheet.rows:
        if row.numeral.decimals:
            raise InvalidInput(
                "A long division is read only in whole numbers.\n"
                "Take the points out, and put a 0 after the dividend for each one that is brought down.",
                place=sheet.draft.place(row.numeral.span),
            )
    if len(division.quotient.cells) > len(division.dividend.cells):
        raise InvalidInput(
            "This is read as the quotient, but it has more digits than the dividend.\n"
            "Write the quotient on the line above the dividend.",
            place=sheet.draft.place(division.quotient.numeral.span),
        )


def _check_leftovers(division: _Division, sheet: Sheet) -> None:
    rules = {index for index, line in enumerate(sheet.lines) if line.role is Role.RULE}
    underlined = {line.number for index, line in enumerate(sheet.lines[:-2]) if index + 1 in rules}
    for row in division.leftovers:
        if row.line.number in underlined or (row.line.sign and row.line.sign.text != "="):
            raise InvalidInput(
                "This row is drawn as a product, but the rows before it make it a difference.\n"
                "Give each step a product, a rule, and what is left. Look for a line that is missing or left over.",
                place=sheet.draft.place(row.line.ink),
            )


def _best_places(division: _Division, sheet: Sheet) -> Places:
    """Return the place of each step's digit of the quotient, from the first step to the last."""
    placings = [places[::-1] for places in working.placings(division.quotient, len(division.products), sheet.draft)]
    (faults, best), *others = sorted((_faults(division, places, sheet), places) for places in placings)
    if others and others[0][0] == faults:
        raise working.two_placings(division.quotient, best, others[0][1], sheet.draft)
    return best


def _faults(division: _Division, places: Places, sheet: Sheet) -> tuple[int, int]:
    """Judge a placing; less is better."""
    longest = len(division.divisor.cells)  # of a difference
    following = [*places[1:], 0]
    too_long = sum(
        len(row.cells) > longest + place - after
        for row, place, after in zip(division.leftovers, places, following, strict=False)
    )
    inner = division.leftovers[: len(places) - 1]
    return too_long, working.misfit([division.dividend, *division.products, *inner], [0, *places, *places[1:]], sheet)


def _relations(division: _Division, places: Places) -> Iterator[Relation]:
    dividend, divisor = division.dividend.cells, division.divisor.numeral
    stops = [len(dividend) - place for place in (*places, 0)]  # how much of the dividend each step has used
    minuend = Numeral(dividend[: stops[0]])
    for step, product in enumerate(row.numeral for row in division.products):
        digit = division.quotient.cells[-1 - places[step]]
        yield from working.product_relations(divisor, len(divisor.cells), digit, product)
        leftover = division.leftovers[step].numeral if step < len(division.leftovers) else working.zero(product.span)
        taken = working.zero(product.span) if digit.content == 0 else product
        yield from _subtraction(minuend, taken, dividend[stops[step] : stops[step + 1]], leftover, division)
        minuend = leftover
    if places[-1]:  # the digits brought down for the quotient's last zeros are part of the remainder
        yield _below_divisor(minuend, division)
    if len(dividend) > 1:  # the steps use these two only in pieces; named whole, neither can start with 0
        whole = division.dividend.numeral
        yield Relation(division.quotient.numeral, Comparison.AT_MOST, whole, whole.span)


def _subtraction(
    minuend: Numeral, product: Numeral, brought: Sequence[Cell], leftover: Numeral, division: _Division
) -> Iterator[Relation]:
    """State that the leftover row is the difference followed by the digits brought down, less any leading zeros."""
    cut = max(0, len(leftover.cells) - len(brought))
    difference = Numeral(leftover.cells[:cut]) if cut else working.zero(product.span)
    left = Sum((Term(minuend), Term(product, subtracted=True)), minuend.span.to(product.span))
    yield Relation(left, Comparison.EQUAL, difference, left.span.to(difference.span))
    yield _below_divisor(difference, division)
    copies = leftover.cells[cut:]
    unwritten = len(brought) - len(copies)
    yield from working.zero_relations(brought[:unwritten])
    for original, copy in zip(brought[unwritten:], copies, strict=True):
        if original.content != copy.content:
            yield Relation(Numeral((copy,)), Comparison.EQUAL, Numeral((original,)), copy.span)
    if len(copies) > 1 and len(leftover.cells) > cut + 1:  # the divisor didn't go, one digit earlier
        yield _below_divisor(Numeral(leftover.cells[:-1]), division)


def _below_divisor(remainder: Expression, division: _Division) -> Relation:
    return Relation(remainder, Comparison.LESS, division.divisor.numeral, remainder.span)
