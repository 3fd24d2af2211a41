"""Cutting text into tokens. Nothing is refused here: what has no meaning becomes a token of kind OTHER."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from caracole.digits.model import Span
from caracole.digits.reading.spellings import BRACKETS, SIGNS, Kind, is_mark, kind_of, plain

_RAISED = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")


class Token(NamedTuple):
    kind: Kind
    text: str  # in its plain form
    span: Span
    raised: bool = False  # a superscript

    def touches(self, following: "Token") -> bool:
        return self.span.end == following.span.start


def tokenize(text: str) -> list[Token]:
    """Return the tokens of a text, without its spaces.

    >>> [token.kind.name for token in tokenize("（ ）3² <= Ａ")]
    ['BLANK', 'DIGIT', 'POWER', 'DIGIT', 'COMPARISON', 'SYMBOL']
    """
    tokens: list[Token] = []
    for token in _characters(text):
        if tokens and (pair := _joined(tokens[-1], token)):
            tokens[-1] = pair
        else:
            tokens.append(token)
    return tokens


def compares(tokens: Iterable[Token]) -> bool:
    return any(token.kind is Kind.COMPARISON for token in tokens)


def _characters(text: str) -> Iterator[Token]:
    start = 0
    while start < len(text):
        end = start + 1
        if not text[start].isascii() and (exponent := _RAISED.match(text, start)):
            end = exponent.end()
            yield Token(Kind.POWER, "^", Span(start, start))
            yield from (_token(text, Span(index, index + 1), raised=True) for index in range(start, end))
        elif text[start] == "\n" or not text[start].isspace():
            while end < len(text) and is_mark(text[end]):
                end += 1
            yield _token(text, Span(start, end))
        start = end


def _token(text: str, span: Span, *, raised: bool = False) -> Token:
    return Token(*_meaning(text[span.start : span.end]), span, raised)


@lru_cache(maxsize=1024)
def _meaning(written: str) -> tuple[Kind, str]:
    usual = plain(written)
    return kind_of(usual), usual


def _joined(first: Token, second: Token) -> Token | None:
    """Return the one token that two make, such as `<=` or the blank `( )`."""
    both = first.text + second.text
    if BRACKETS.get(first.text) == second.text:
        return Token(Kind.BLANK, both, first.span.to(second.span))
    if both in SIGNS and first.touches(second):
        return Token(SIGNS[both], both, first.span.to(second.span))
    return None
