"""Finding the sign of a remainder: a row of dots, or a word such as `r` or `余` that could also be an unknown."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from caracole.digits.reading.draft import Draft
from caracole.digits.reading.spellings import CELLS, Kind
from caracole.digits.reading.tokens import Token, compares
from caracole.errors import InvalidInput
from caracole.messages import Message

_DOTS = frozenset(".·⋅∙•・。⋯")
_WORD = re.compile("remainder|rem|r|余数|餘數|余り|余|餘|あまり", re.IGNORECASE)


def join_dots(tokens: list[Token]) -> list[Token]:
    """Turn each row of two or more dots into one REMAINDER token."""
    joined: list[Token] = []
    for are_dots, group in groupby(tokens, lambda token: set(token.text) <= _DOTS):
        run = list(group)
        if are_dots and (len(run) > 1 or len(run[0].text) > 1 or run[0].text == "⋯"):
            run = [_sign(run)]
        joined += run
    return joined


def settle_remainders(statements: list[list[Token]], draft: Draft) -> list[list[Token]]:
    """Turn each word that means "remainder" into a REMAINDER token, and say how it was read."""
    statements = [_with_bracketed_word(statement) for statement in _rejoined(statements)]
    words = [next(_words(statement), slice(0)) for statement in statements]
    others = [
        token
        for statement, word in zip(statements, words, strict=True)
        for token in (*statement[: word.start or 0], *statement[word.stop :])
        if token.kind is Kind.SYMBOL
    ]
    symbols = "".join({token.text for token in others})
    return [_settled(*pair, symbols, draft) for pair in zip(statements, words, strict=True)]


def _rejoined(statements: list[list[Token]]) -> list[list[Token]]:
    """Undo the cut at the comma of `17 ÷ 5 = 3, remainder 2`."""
    joined = statements[:1]
    for statement in statements[1:]:
        if not compares(statement) and _opening_word(statement) and _divides(joined[-1]):
            joined[-1] += statement
        else:
            joined.append(statement)
    return joined


def _with_bracketed_word(statement: list[Token]) -> list[Token]:
    """Settle the word in `7（余□）`, where it can mean nothing else."""
    start = next((index + 1 for index in range(len(statement) - 1, 0, -1) if statement[index].kind is Kind.OPEN), 0)
    length = _opening_word(statement[start:])
    if not (start and length and statement[start - 2].kind in CELLS and statement[start - 2].text not in "xX"):
        return statement
    if not (_divides(statement[:start]) and compares(statement[:start])):
        return statement
    return [*statement[:start], _sign(statement[start : start + length]), *statement[start + length :]]


def _opening_word(tokens: list[Token]) -> int:
    """Return the length of the word for a remainder that some tokens start with, or 0."""
    word = _WORD.match("".join(token.text[0] for token in tokens))
    return word.end() if word else 0


def _divides(tokens: list[Token]) -> bool:
    return any(token.kind is Kind.DIVIDE for token in tokens)


def _words(statement: list[Token]) -> Iterator[slice]:
    """Yield where such a word stands inside the number that ends a division."""
    start = len(statement)
    while start and statement[start - 1].kind in CELLS | {Kind.POINT}:
        start -= 1
    if start and statement[start - 1].text in ("=", "==") and _divides(statement):
        inside = "".join(token.text[0] for token in statement[start + 1 : -1])
        yield from (slice(start + 1 + word.start(), start + 1 + word.end()) for word in _WORD.finditer(inside))


def _settled(statement: list[Token], word: slice, symbols: str, draft: Draft) -> list[Token]:
    if not statement[word]:
        return statement
    sign = _sign(statement[word])
    means_remainder = _means_remainder(statement, word, symbols)
    if means_remainder is None:
        raise InvalidInput(
            "This {word} could mark a remainder or be an unknown digit.\n"
            "Write ... before a remainder, or another letter for a digit.",
            word=sign.text,
            place=draft.place(sign.span),
        )
    if not means_remainder:
        draft.remark(Message("{word} inside a number is read as an unknown; a remainder follows ...", word=sign.text))
        return statement
    draft.remark(Message("{word} after a quotient is read as the sign of a remainder.", word=sign.text))
    return [*statement[: word.start], sign, *statement[word.stop :]]


def _means_remainder(statement: list[Token], word: slice, symbols: str) -> bool | None:
    """Judge a word by its neighbours and by the puzzle's other symbols. None means that both readings stand."""
    before, sign, after = statement[word.start - 1], _sign(statement[word]), statement[word.stop]
    numbers = [pair for pair in pairwise(statement) if {pair[0].kind, pair[1].kind} <= CELLS]
    all_spaced = len(numbers) > 2 and not any(left.touches(right) for left, right in numbers)
    if not (all_spaced or (before.touches(sign) and sign.touches(after))):
        return True  # AB ÷ C = D r E
    alike = "".join(each for each in symbols if each.isalpha() and each.isascii() == sign.text.isascii())
    if not alike.strip("xX") or (sign.text.islower() and alike.isupper()):
        return True  # □□÷6=7r□, AB÷C=DrE
    if sign.text.upper() in alike.upper() or (before.text in alike and after.text in alike):
        return False  # TWELVE÷FOUR=THREE
    return None  # AB÷C=7R2


def _sign(run: list[Token]) -> Token:
    return Token(Kind.REMAINDER, "".join(token.text for token in run), run[0].span.to(run[-1].span))
