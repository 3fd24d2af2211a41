"""Where one equation ends and the next begins."""

import re
from itertools import chain, groupby, pairwise

from caracole.digits.reading.draft import Draft
from caracole.digits.reading.spellings import CELLS, JOINING, Kind
from caracole.digits.reading.tokens import Token, compares
from caracole.digits.reading.worksheets import without_label, without_title, without_units
from caracole.errors import InvalidInput

_AND = re.compile(r"(?<=\s)and\s|且(?![一-鿿])")


def split_statements(tokens: list[Token], draft: Draft) -> list[list[Token]]:
    """Cut tokens into equations, at separators and at the ends of lines that don't run on. None is empty."""
    statements: list[list[Token]] = []
    for line in without_title(_split(without_units(tokens, draft), Kind.LINE_END), draft):
        if not (statements and _runs_on(statements[-1], line)):
            line = without_label(line, draft)  # now, since the 、 of `1、` is also a separator
        pieces = _split(line[:-1] if _ends_in_full_stop(line) else line, Kind.SEPARATOR)
        if statements and pieces and _runs_on(statements[-1], pieces[0]):
            statements[-1] += pieces.pop(0)
        for piece in chain.from_iterable(_clauses(piece, draft) for piece in pieces):
            statements += _side_by_side(without_label(piece, draft), draft)
    return statements


def _split(tokens: list[Token], kind: Kind) -> list[list[Token]]:
    return [list(run) for is_gap, run in groupby(tokens, lambda token: token.kind is kind) if not is_gap]


def _ends_in_full_stop(line: list[Token]) -> bool:
    return len(line) > 1 and line[-1].kind is Kind.POINT and line[-2].kind is not Kind.POINT


def _runs_on(before: list[Token], after: list[Token]) -> bool:
    if before[-1].kind in JOINING or before[-1].kind is Kind.OPEN:
        return True
    if after[0].kind is Kind.MINUS:  # it may also begin an equation
        return not (compares(after) and compares(before))
    return after[0].kind in JOINING or after[0].kind is Kind.CLOSE


def _equations_at(tokens: list[Token], cuts: list[int]) -> list[list[Token]]:
    """Make the cuts, if that leaves a whole equation in every piece."""
    pieces = [tokens[start:end] for start, end in pairwise([0, *cuts, len(tokens)])]
    return pieces if all(map(compares, pieces)) else [tokens]


def _clauses(tokens: list[Token], draft: Draft) -> list[list[Token]]:
    """Cut before each "and" that stands between two numbers."""
    places = [at for at in range(1, len(tokens)) if _AND.match(draft.text, tokens[at].span.start)]
    return _equations_at(tokens, [at for at in places if tokens[at - 1].kind in CELLS | {Kind.CLOSE}])


def _only_asks(tokens: list[Token]) -> bool:
    """Recognise the space for an answer, `A = ( )`."""
    return [token.kind for token in tokens] == [Kind.SYMBOL, Kind.COMPARISON, Kind.BLANK]


def _side_by_side(tokens: list[Token], draft: Draft) -> list[list[Token]]:
    """Cut at the spaces between digits, where they part equations."""
    cuts = [
        index
        for index, (left, right) in enumerate(pairwise(tokens), start=1)
        if not left.touches(right) and left.kind in CELLS and right.kind in CELLS
    ]
    pieces = _equations_at(tokens, cuts)
    for before, after in pairwise(pieces):
        if draft.text[before[-1].span.end : after[0].span.start] == " " and not _only_asks(after):
            raise InvalidInput(
                "This could start another equation, or go on with the number before it.\n"
                "Put ; between two equations, or take the space out of the number.",
                place=draft.place(after[0].span),
            )
    return pieces
