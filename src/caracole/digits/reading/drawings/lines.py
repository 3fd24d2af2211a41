"""Sorting the lines of a text into rows of digits, rules, and words. Nothing is refused here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from caracole.digits.model import Span
from caracole.digits.reading.spellings import BRACKETS, CELLS, Kind, is_mark, kind_of, plain
from caracole.digits.reading.tokens import Token

_STROKES = r"\-−‐‑‒–—―－﹣➖⎯⸺⸻_＿‗=＝═~～¯‾￣⎺-⎽ˉ─━┄┅┈┉╌╍▁▔▬ー一"
_CORNERS = "+|/┌┏╭╔┐┬├┼└⌐"
_RULE = re.compile(rf"[{_CORNERS}]?\s*+[{_STROKES}][{_STROKES}\s]*+[{_CORNERS}]?")
_DIVISION_BRACKETS = frozenset(")]|/\\√⟌厂丿ノ│┃∣╯┘╱⎠⌋")
_LABEL = re.compile(r"\s*+(?:[(（]\d{1,2}[)）]|\d{1,2}、|[⑴-⒇])(?=\s+\S)")  # a question's number, left of its first row
_UNDER_AND_OVERLINES = re.compile("[\u0305\u0332\u0333]")


class Role(Enum):
    ROW = auto()  # one number, perhaps with a sign
    HOUSE = auto()  # divisor ) dividend, perhaps with ( quotient
    RULE = auto()
    WORDS = auto()


@dataclass(frozen=True)
class Line:
    """A line that is not empty. Each of its `numbers` is the marks that stand for digits and for a point."""

    role: Role
    number: int  # from 1
    span: Span  # with the indentation
    tokens: tuple[Token, ...]
    numbers: tuple[tuple[Token, ...], ...] = ()
    sign: Token | None = None

    @property
    def marks(self) -> tuple[Token, ...]:
        return tuple(mark for number in self.numbers for mark in number)

    @property
    def ink(self) -> Span:
        """The span without the indentation."""
        return self.tokens[0].span.to(self.tokens[-1].span)

    def has_sign(self, *kinds: Kind) -> bool:
        return self.sign is not None and self.sign.kind in kinds

    def with_first_mark_as(self, kind: Kind) -> "Line":
        """Return the row with its first mark taken for a sign."""
        return replace(self, sign=self.marks[0]._replace(kind=kind), numbers=(self.marks[1:],))


def read_lines(text: str) -> list[Line]:
    r"""Return the lines that hold anything but a Markdown fence.

    >>> [line.role.name for line in read_lines("Try this:\n  □\n ___\n3)1□")]
    ['WORDS', 'ROW', 'RULE', 'HOUSE']
    """
    lines, start = [], 0
    for number, written in enumerate(text.split("\n"), start=1):
        if written.strip() and not written.lstrip().startswith("```"):
            span = Span(start, start + len(written.rstrip()))
            label = _LABEL.match(written)
            line = Line(
                Role.WORDS, number, span, tuple(_tokens(text, Span(start + (label.end() if label else 0), span.end)))
            )
            lines.append(replace(line, role=Role.RULE) if _is_rule(written.strip()) else _as_numbers(line))
        start += len(written) + 1
    return _with_underscores_settled(lines)


def can_be_digit(token: Token) -> bool:
    """Tell whether a token may stand in a number. In columns, * × and . are blanks too."""
    return token.kind in CELLS or token.kind in (Kind.TIMES, Kind.POINT)


def is_cross(token: Token) -> bool:
    """Tell whether a token may be either a times sign or a blank."""
    return token.kind is Kind.TIMES or token.text in ("x", "X")


def is_letter(token: Token) -> bool:
    """Tell whether a token could be part of a word."""
    return token.kind is Kind.SYMBOL and token.text.isalpha()


def _tokens(text: str, span: Span) -> list[Token]:
    """Cut a line into characters. Unlike in an equation, `**` is two of them; only the blank `( )` is joined."""
    tokens: list[Token] = []
    for start, end in _characters(text, span):
        usual = plain(_UNDER_AND_OVERLINES.sub("", text[start:end]) or text[start])
        if tokens and BRACKETS.get(tokens[-1].text) == usual:
            tokens[-1] = Token(Kind.BLANK, "□", Span(tokens[-1].span.start, end))
        else:
            tokens.append(Token(kind_of(usual), usual, Span(start, end)))
    return tokens


def _characters(text: str, span: Span) -> Iterator[Span]:
    start = span.start
    while start < span.end:
        end = start + 1
        if not text[start].isspace():
            while end < span.end and is_mark(text[end]):
                end += 1
            yield Span(start, end)
        start = end


def _is_rule(written: str) -> bool:
    is_number = re.fullmatch(r"[+\-−－]\s*[_＿][_＿\s]*|[_＿](\s+[_＿])+|\+?\s*一(\s*一)?", written)
    return not is_number and bool(_RULE.fullmatch(written))


def _as_numbers(line: Line) -> Line:
    """Return a line as a row or a house, if it can be one."""
    tokens = _without_commas(line.tokens)
    if numbers := _house(tokens):
        return replace(line, role=Role.HOUSE, numbers=numbers)
    sign = None
    if len(tokens) > 2 and tokens[1].text == ")" and (is_cross(tokens[0]) or _is_sign(tokens[0])):  # +) and ×)
        sign, tokens = tokens[0] if _is_sign(tokens[0]) else tokens[0]._replace(kind=Kind.TIMES), tokens[2:]
    elif _is_sign(tokens[0]):
        sign, tokens = tokens[0], tokens[1:]
    elif tokens[-1].kind in (Kind.PLUS, Kind.MINUS):
        sign, tokens = tokens[-1], tokens[:-1]
    return replace(line, role=Role.ROW, numbers=(tokens,), sign=sign) if _is_number(tokens) else line


def _house(tokens: tuple[Token, ...]) -> tuple[tuple[Token, ...], ...]:
    """Return the divisor, the dividend and any quotient after them; or nothing."""
    cuts = [index for index, token in enumerate(tokens) if token.text in _DIVISION_BRACKETS]
    if len(cuts) != 1 or (cuts[0] == 1 and tokens[0].text == "×" and tokens[1].text == ")"):
        return ()
    divisor, rest = tokens[: cuts[0]], tokens[cuts[0] + 1 :]
    opening = next((index for index, token in enumerate(rest) if token.text == "("), None)
    numbers = (divisor, rest) if opening is None else (divisor, rest[:opening], rest[opening + 1 :])
    return numbers if all(map(_is_number, numbers)) else ()


def _is_sign(token: Token) -> bool:
    return token.kind in (Kind.PLUS, Kind.MINUS) or token.text == "="


def _is_number(tokens: Sequence[Token]) -> bool:
    return bool(tokens) and all(map(can_be_digit, tokens))


def _without_commas(tokens: tuple[Token, ...]) -> tuple[Token, ...]:
    """Drop the commas of 1,234,567."""
    commas = [index for index, token in enumerate(tokens) if token.text == ","]
    if not commas or commas != list(range(commas[0], len(tokens), 4)) or commas[-1] != len(tokens) - 4:
        return tokens
    return tuple(token for token in tokens if token.text != ",")


def _with_underscores_settled(lines: list[Line]) -> list[Line]:
    """Take `___` for a row of blanks where rules are drawn with something else, unless it is the roof of a house."""
    doubtful = [line.role is Role.RULE and all(token.text == "_" for token in line.tokens) for line in lines]
    if sum(line.role is Role.RULE for line in lines) == sum(doubtful):
        return lines
    below = [*(line.role for line in lines[1:]), None]
    return [
        _as_numbers(line) if is_doubtful and role is not Role.HOUSE else line
        for line, is_doubtful, role in zip(lines, doubtful, below, strict=True)
    ]
