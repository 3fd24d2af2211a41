"""Conditions such as `D = 5` that stand above or under a drawing, perhaps inside a sentence."""

from collections.abc import Iterator, Set
from itertools import groupby

from caracole.digits.model import Relation, Span
from caracole.digits.reading.draft import Draft
from caracole.digits.reading.drawings.lines import Line, is_letter
from caracole.digits.reading.equations import read_statement
from caracole.digits.reading.spellings import CELLS, OPERATORS, Kind
from caracole.digits.reading.tokens import Token, compares, tokenize
from caracole.messages import Message

_ARITHMETIC = OPERATORS | {Kind.DIGIT, Kind.BLANK, Kind.POINT, Kind.OPEN, Kind.CLOSE, Kind.COMPARISON}


def conditions_in(line: Line, draft: Draft) -> list[Relation]:
    """Return the relations that a line states about the drawing's symbols. `A = ?` only asks, and states none."""
    relations = []
    for clause in map(_trimmed, _clauses(_tokens(line, draft), draft.names)):
        has_sides = compares(clause[1:-1]) and not compares([clause[0], clause[-1]])
        kinds = {token.kind for token in clause}
        if has_sides and Kind.SYMBOL in kinds and Kind.BLANK not in kinds:
            relations += read_statement(clause, draft)
            written = draft.text[clause[0].span.start : clause[-1].span.end]
            draft.remark(Message("{condition} is read as a condition on the drawing.", condition=written))
    return relations


def _tokens(line: Line, draft: Draft) -> list[Token]:
    """Cut a line as an equation is cut, so that `<=` is one sign and a spare `x` is times."""
    start, end = line.ink
    tokens = (
        token._replace(span=Span(start + token.span.start, start + token.span.end))
        for token in tokenize(draft.text[start:end])
    )
    return [t._replace(kind=Kind.TIMES) if t.text == "x" and "X" not in draft.names else t for t in tokens]


def _clauses(tokens: list[Token], names: Set[str]) -> Iterator[list[Token]]:
    """Yield the stretches of arithmetic in the drawing's symbols. A space between two numbers ends one."""
    clause: list[Token] = []
    for word in _words(tokens):
        belongs = all(t.text.upper() in names or (t.kind in _ARITHMETIC and t.text != ":") for t in word)
        is_apart = clause and {clause[-1].kind, word[0].kind} <= CELLS and not clause[-1].touches(word[0])
        if is_apart or not belongs:
            yield clause
            clause = []
        clause += word if belongs else []
    yield clause


def _words(tokens: list[Token]) -> Iterator[list[Token]]:
    """Yield each run of Latin letters whole, and every other token alone."""
    for are_letters, run in groupby(tokens, lambda token: is_letter(token) and token.text.isascii()):
        word: list[Token] = []
        for token in run:
            if word and not (are_letters and word[-1].touches(token)):
                yield word
                word = []
            word.append(token)
        yield word


def _trimmed(clause: list[Token]) -> list[Token]:
    """Drop a sentence's own punctuation: a dash or label before the clause, a full stop after, brackets round it."""
    if len(clause) > 1 and clause[0].kind is Kind.MINUS and not clause[0].touches(clause[1]):
        clause = clause[1:]
    if clause and clause[-1].kind is Kind.POINT:
        clause = clause[:-1]
    opened: list[int] = []
    start = 0
    for index, token in enumerate(clause):
        if token.kind is Kind.OPEN:
            opened.append(index)
        elif token.kind is Kind.COMPARISON and opened:  # no side of an equation ends inside a bracket
            start, opened = opened[-1] + 1, []
        elif token.kind is Kind.CLOSE:
            if opened:
                opened.pop()
            elif compares(clause[start:index]):
                return clause[start:index]
            else:
                start = index + 1
    return clause[start:]
