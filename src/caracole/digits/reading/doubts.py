"""Spellings that follow the grammar, but that school uses for something else: fractions, algebra and units."""

import re

from caracole.digits.reading.draft import Draft
from caracole.digits.reading.spellings import Kind, is_chinese
from caracole.digits.reading.tokens import Token
from caracole.errors import InvalidInput
from caracole.messages import Message

# These match a statement's `_shape`.
_MIXED_NUMBER = re.compile(r"(?<![0□aA.])(?<![0□aA] )[0□aA]+ [0□aA]+/[0□aA]+")
_BY_A_FRACTION = re.compile(r"÷ ?([0□aA]+/[0□aA]+)")
_NUMBER = re.compile(r"[0□aA.]+")
_TIMES_OR_UNIT = re.compile(r"[0□.]+a+")
_LIKE_SIGNS = {"十": "+", "一": "-"}


def check_doubts(statements: list[list[Token]], draft: Draft) -> None:
    """Refuse what has two readings, and remark on what may not be read as it was meant."""
    shapes = [_shape(statement) for statement in statements]
    for shape, tokens in shapes:
        _refuse_fractions(shape, tokens, draft)
    named = [(found, tokens) for shape, tokens in shapes for found in _NUMBER.finditer(shape) if "a" in found[0]]
    longer = [(found, tokens) for found, tokens in named if len(found[0]) > 1]
    if longer and all(_TIMES_OR_UNIT.fullmatch(found[0]) for found, _ in longer):
        found, tokens = longer[0]
        number = "".join(token.text for token in tokens[found.start() : found.end()])
        draft.remark(Message("{number} is read digit by digit. Write × for times, and leave out units.", number=number))
    characters = {token.text for statement in statements for token in statement if _is_character(token)}
    for character in sorted(characters) if characters <= _LIKE_SIGNS.keys() else ():
        sign = _LIKE_SIGNS[character]
        draft.remark(Message("{character} is read as an unknown; the sign is {sign}.", character=character, sign=sign))


def _refuse_fractions(shape: str, tokens: list[Token], draft: Draft) -> None:
    if found := _MIXED_NUMBER.search(shape):
        raise InvalidInput(
            "This could be a mixed number, or one number with a space in it.\n"
            "Write two and a half as (2 + 1/2), or take the space out.",
            place=draft.place(tokens[found.start()].span.to(tokens[found.end() - 1].span)),
        )
    if found := _BY_A_FRACTION.search(shape):
        raise InvalidInput(
            "This could be a fraction to divide by, or two numbers to divide by in turn.\n"
            "Put brackets round a fraction, as in 6 ÷ (1/2), or write ÷ both times.",
            place=draft.place(tokens[found.start(1)].span.to(tokens[found.end() - 1].span)),
        )


def _shape(statement: list[Token]) -> tuple[str, list[Token]]:
    """Return a character for each token and each gap, and the token at each: `2x + B□` has the shape `0a + A□`."""
    shape: list[str] = []
    tokens: list[Token] = []
    for token in statement:
        if tokens and not tokens[-1].touches(token):
            shape.append(" ")
            tokens.append(token)
        shape.append(_mark(token))
        tokens.append(token)
    return "".join(shape), tokens


def _mark(token: Token) -> str:
    if token.kind is Kind.SYMBOL:
        return "a" if token.text.islower() or _is_character(token) else "A"
    if token.kind is Kind.DIGIT:
        return "0"
    return "□" if token.kind is Kind.BLANK else token.text if token.text in ("/", "÷", ".") else "+"


def _is_character(token: Token) -> bool:
    return token.kind is Kind.SYMBOL and is_chinese(token.text)
