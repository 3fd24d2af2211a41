"""Cutting a player's answer into numbers, signs and brackets."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from caracole.errors import InvalidInput, Place
from caracole.integers import plain_characters
from caracole.targets.numbers import Number, read_number

END = "end"
_SPELLINGS = {"+": "➕", "-": "–—➖", "*": "×xX✕✖·⋅", "/": "÷:∶∕⁄➗", "(": "[{【〔", ")": "]}】〕"}
_SIGNS = {spelling: sign for sign, spellings in _SPELLINGS.items() for spelling in spellings} | {"\ufe0f": " "}
_TOKEN = re.compile(r"(?P<number>[0-9]*\.?[0-9]+|[AJQKajqk])|[-+*/()]|(?P<other>\S)")
_BRACKETED = re.compile(r"\( *(-? *[0-9.]+(?: */ *[0-9]+)?) *\)")
_ALONE = re.compile(r"(\S(?:.*\S)?)")


class Token(NamedTuple):
    sign: str  # empty for a number
    place: Place
    number: Number | None = None


def tokenize(text: str, hand: Sequence[Number], target: Number) -> list[Token]:
    """Return the tokens of an answer, without its `= 24`. The last has the sign `END`."""
    plain = _without_result("".join(map(_plain, text)), text, target)
    compounds = _compound_numbers(plain, text, hand)
    tokens: list[Token] = []
    position = 0
    while match := _TOKEN.search(plain, position):
        tokens.append(compounds.get(match.start()) or _token(match, Place(text, *match.span())))
        position = tokens[-1].place.end
    if not tokens:
        raise InvalidInput("There is no answer to check yet.\nJoin the numbers with + − × ÷ and brackets.")
    return [*tokens, Token(END, Place(text, position, position + 1))]


def _compound_numbers(plain: str, text: str, hand: Sequence[Number]) -> dict[int, Token]:
    """Find where the hand's negative numbers and fractions start. Each is in brackets, unless it is the whole hand."""
    wanted = Counter(number.value for number in hand if number.value < 0 or "/" in number.text)
    matches = [*_BRACKETED.finditer(plain), *(_ALONE.finditer(plain) if len(hand) == 1 else ())]
    written = [(match, number) for match in matches if (number := _number_in(match[1]))]
    # (2/4) may be a step with 2 and 4, so (1/2) has the first claim on the hand's half.
    written.sort(key=lambda pair: pair[0][1].replace(" ", "") != pair[1].text)
    found = {}
    for match, number in written:
        if wanted[number.value]:
            wanted[number.value] -= 1
            found[match.start()] = Token("", Place(text, *match.span()), number)
    return found


def _token(match: re.Match[str], place: Place) -> Token:
    if match["other"]:
        raise InvalidInput("This can't be part of an answer.\nUse only the numbers, + − × ÷ and brackets.", place=place)
    return Token("", place, read_number(match[0])) if match["number"] else Token(match[0], place)


def _plain(character: str) -> str:
    """Keep one character for one, so that places hold. A raised ² stays as it is, since it is no 2."""
    plain = plain_characters(character)
    return _SIGNS.get(plain, plain) if len(plain) == 1 else character


def _without_result(plain: str, text: str, target: Number) -> str:
    """Blank out the `= 24` after an expression, or the `24 =` before it."""
    left, equals, right = plain.partition("=")
    if not equals or not right.strip():
        return left
    if (result := _number_in(right)) and result.value == target.value:
        return left
    if (result := _number_in(left)) and result.value == target.value:
        return " " * (len(left) + 1) + right
    raise InvalidInput(
        "Only {target} may follow the = sign.\nWrite the whole answer as one expression, with brackets.",
        target=target.text,
        place=Place(text, len(left), len(text)),
    )


def _number_in(text: str) -> Number | None:
    try:
        return read_number(re.sub(r"(?<=[-/]) +| +(?=/)", "", text))
    except InvalidInput:
        return None
