"""The reader of puzzles written as equations: a recursive descent, one method for each line of the grammar.

statement = sum (COMPARISON sum)+ | product EQUALS numeral rest
rest      = REMAINDER numeral | OPEN REMAINDER numeral CLOSE
sum       = product ((PLUS | MINUS) product)*
product   = signed ((TIMES | DIVIDE) signed)*
signed    = [MINUS] power
power     = atom [POWER signed]
atom      = numeral | OPEN sum CLOSE
numeral   = cell+ [POINT cell+]
"""

import re
from collections.abc import Callable
from itertools import pairwise

from caracole.digits.limits import DEEPEST_NESTING
from caracole.digits.model import (
    Cell,
    Comparison,
    Expression,
    Factor,
    Layout,
    Numeral,
    Power,
    Product,
    Puzzle,
    Relation,
    Remainder,
    Span,
    Sum,
    Term,
)
from caracole.digits.reading import mistakes
from caracole.digits.reading.crosses import settle_crosses
from caracole.digits.reading.doubts import check_doubts
from caracole.digits.reading.draft import Draft
from caracole.digits.reading.remainders import join_dots, settle_remainders
from caracole.digits.reading.spellings import BRACKETS, CELLS, COMPARISONS, Kind
from caracole.digits.reading.statements import split_statements
from caracole.digits.reading.tokens import Token, tokenize
from caracole.errors import InvalidInput
from caracole.messages import Message

_ODD_SPACE = re.compile(r"[^\S ]")


def read_equations(text: str, base: int, is_typed: bool = True) -> Puzzle:
    """Read one or more equations. They are written out again on one line, with `;` in place of line ends.

    Only text that `is_typed` by a person can mean something other than it says.
    """
    draft = Draft(text, base)
    statements = split_statements(join_dots(tokenize(text)), draft)
    statements = settle_crosses(settle_remainders(statements, draft), draft)
    if not statements:
        raise InvalidInput('The puzzle is empty.\nWrite an equation, such as "SEND + MORE = MONEY" or "□3 × 7 = 4□1".')
    if is_typed:
        check_doubts(statements, draft)
    relations = [relation for tokens in statements for relation in read_statement(tokens, draft)]
    return draft.finish(relations, _on_one_line(statements, draft))


def read_statement(tokens: list[Token], draft: Draft) -> list[Relation]:
    return _Parser(tokens, draft).statement()


def _on_one_line(statements: list[list[Token]], draft: Draft) -> Layout:
    cells = {cell.span: cell for cell in draft.open_cells}
    parts: list[str | Cell] = []
    position = statements[0][0].span.start
    for tokens in statements:
        for token in tokens:
            gap = draft.text[position : token.span.start]
            if "\n" in gap or (token is tokens[0] and gap.isspace()):
                gap = "; " if token is tokens[0] else " "
            parts += (
                gap and _ODD_SPACE.sub(" ", gap),
                cells.get(token.span) or draft.text[token.span.start : token.span.end],
            )
            position = token.span.end
    return Layout(tuple(filter(None, parts)))


class _Parser:
    def __init__(self, tokens: list[Token], draft: Draft) -> None:
        end = tokens[-1].span.end
        self.tokens = [*tokens, Token(Kind.LINE_END, "", Span(end, end))]
        self.draft = draft
        self.position = 0
        self.depth = 0

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    def take(self, *kinds: Kind) -> Token | None:
        """Move past the next token if it is of one of these kinds."""
        if self.next.kind not in kinds:
            return None
        self.position += 1
        return self.tokens[self.position - 1]

    def since(self, first: Token) -> Span:
        return first.span.to(self.tokens[self.position - 1].span)

    def statement(self) -> list[Relation]:
        relations = []
        first, left = self.next, self.sum()
        while sign := self.take(Kind.COMPARISON):
            second, right = self.next, self.sum()
            relations.append(Relation(left, COMPARISONS[sign.text], right, self.since(first)))
            first, left = second, right
        is_bracketed = self.next.kind is Kind.OPEN and self.tokens[self.position + 1].kind is Kind.REMAINDER
        opening = self.take(Kind.OPEN) if is_bracketed else None
        if sign := self.take(Kind.REMAINDER):
            relations = self.remainder(relations, sign, opening)
        if self.next.kind is not Kind.LINE_END:
            raise mistakes.out_of_place(self.next, self.draft)
        if not relations:
            raise mistakes.no_comparison(self.since(first), self.draft)
        return relations

    def remainder(self, before: list[Relation], sign: Token, opening: Token | None) -> list[Relation]:
        """Read the number after the sign of a remainder, and return what takes the place of the equation before it."""
        match before:
            case [Relation(Product([*factors, Factor(divisor, True)], span), Comparison.EQUAL, Numeral() as quotient)]:
                rest = self.numeral()
            case _:
                raise mistakes.stray_remainder(sign, self.draft)
        if opening:
            self.close(opening)
        if self.next.kind is not Kind.LINE_END:
            raise mistakes.stray_remainder(self.next, self.draft)
        dividend = factors[0].value if len(factors) == 1 else Product(tuple(factors), span.to(factors[-1].value.span))
        self.draft.remainders.append(Remainder(dividend, divisor, quotient, rest, self.since(self.tokens[0])))
        return list(self.draft.remainders[-1].relations)

    def sum(self) -> Expression:
        first, terms = self.next, [Term(self.product())]
        while sign := self.take(Kind.PLUS, Kind.MINUS):
            terms.append(Term(self.product(), subtracted=sign.kind is Kind.MINUS))
        return Sum(tuple(terms), self.since(first)) if len(terms) > 1 else terms[0].value

    def product(self) -> Expression:
        first, factors = self.next, [Factor(self.signed())]
        while sign := self.take(Kind.TIMES, Kind.DIVIDE):
            factors.append(Factor(self.signed(), divides=sign.kind is Kind.DIVIDE))
        return Product(tuple(factors), self.since(first)) if len(factors) > 1 else factors[0].value

    def signed(self) -> Expression:
        if sign := self.take(Kind.MINUS):
            return Sum((Term(self.power(), subtracted=True),), self.since(sign))
        return self.power()

    def power(self) -> Expression:
        first, base = self.next, self.atom()
        if sign := self.take(Kind.POWER):
            return Power(base, self.nested(self.signed, sign), self.since(first))
        return base

    def atom(self) -> Expression:
        opening = self.take(Kind.OPEN)
        if not opening:
            return self.numeral()
        inside = self.nested(self.sum, opening)
        self.close(opening)
        return inside

    def close(self, opening: Token) -> None:
        if self.next.text != BRACKETS[opening.text]:
            raise mistakes.unclosed(opening, self.next, self.draft)
        self.take(Kind.CLOSE)

    def nested(self, read: Callable[[], Expression], opening: Token) -> Expression:
        if self.depth == DEEPEST_NESTING:
            raise mistakes.too_deep(opening, self.draft)
        self.depth += 1
        inside = read()
        self.depth -= 1
        return inside

    def numeral(self) -> Numeral:
        whole = self.cells()
        decimals = self.cells() if self.take(Kind.POINT) else []
        return Numeral((*whole, *decimals), len(decimals))

    def cells(self) -> list[Cell]:
        run: list[Token] = []
        while self.next.kind in CELLS and (not run or self.next.raised == run[0].raised):
            run.append(self.next)
            self.position += 1
        if not run:
            raise mistakes.no_number(self.next, self.draft)
        self.check_spaces(run)
        return [self.draft.cell(token) for token in run]

    def check_spaces(self, run: list[Token]) -> None:
        """Allow spaces beside blanks, or between all digits. In `AB CD`, a sign is more likely to be missing."""
        gaps = [(left, right) for left, right in pairwise(run) if not left.touches(right)]
        for left, right in gaps:
            if len(gaps) < len(run) - 1 and Kind.BLANK not in (left.kind, right.kind):
                raise mistakes.out_of_place(right, self.draft)
        if gaps:
            self.draft.remark(Message("Digits with only spaces between them are read as one number."))
