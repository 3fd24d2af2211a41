"""The ways in which people write blanks, symbols and signs."""

import unicodedata
from enum import IntEnum, auto

from caracole.digits.model import Comparison


class Kind(IntEnum):  # an IntEnum is much quicker to look up in a set
    DIGIT = auto()
    BLANK = auto()
    SYMBOL = auto()
    POINT = auto()
    PLUS = auto()
    MINUS = auto()
    TIMES = auto()
    DIVIDE = auto()
    POWER = auto()
    OPEN = auto()
    CLOSE = auto()
    COMPARISON = auto()
    REMAINDER = auto()
    SEPARATOR = auto()
    LINE_END = auto()
    OTHER = auto()


CELLS = frozenset({Kind.DIGIT, Kind.BLANK, Kind.SYMBOL})
OPERATORS = frozenset({Kind.PLUS, Kind.MINUS, Kind.TIMES, Kind.DIVIDE, Kind.POWER})
JOINING = OPERATORS | {Kind.COMPARISON, Kind.REMAINDER}

# The tables hold plain forms only, since `plain` has already turned ＋ into + and ？ into ?.
BRACKETS = {"(": ")", "[": "]", "{": "}", "【": "】", "〔": "〕"}
COMPARISONS = {
    spelling: comparison
    for comparison, spellings in {
        Comparison.EQUAL: "= == 〓 ═",
        Comparison.UNEQUAL: "≠ != <>",
        Comparison.LESS: "<",
        Comparison.AT_MOST: "≤ ≦ ⩽ <=",
        Comparison.GREATER: ">",
        Comparison.AT_LEAST: "≥ ≧ ⩾ >=",
    }.items()
    for spelling in spellings.split()
}
SIGNS = {
    spelling: kind
    for kind, spellings in {
        Kind.BLANK: ["□", "口", "囗", "☐", "▢", "◻", "◽", "⬜", "?", "_", "#"],
        Kind.POINT: ["."],
        Kind.PLUS: ["+", "➕"],
        Kind.MINUS: ["-", "−", "‐", "‒", "–", "—", "―", "➖"],
        Kind.TIMES: ["×", "*", "·", "⋅", "∙", "•", "・", "∗", "✕", "✖", "⨯", "╳"],
        Kind.DIVIDE: ["÷", "/", ":", "∶", "∕", "⁄", "➗"],
        Kind.POWER: ["^", "**"],
        Kind.OPEN: list(BRACKETS),
        Kind.CLOSE: list(BRACKETS.values()),
        Kind.COMPARISON: list(COMPARISONS),
        Kind.SEPARATOR: [";", ",", "、", "。"],
        Kind.LINE_END: ["\n"],
    }.items()
    for spelling in spellings
}
_LOOK_ALIKES = {"◯": "○", "〇": "○", "⚪": "○", "∆": "△"}


def is_chinese(usual: str) -> bool:
    return "一" <= usual <= "鿿"


def is_mark(character: str) -> bool:
    """Tell whether a character only modifies the one before it: an accent, a voicing mark, an emoji's style."""
    if character.isascii():
        return False
    return unicodedata.category(character).startswith("M") or character in "ﾞﾟ" or "🏻" <= character <= "🏿"


def plain(written: str) -> str:
    """Return the usual form of one character with its marks.

    >>> [plain(written) for written in ("Ａ", "ﾊﾞ", "①", "◯")]
    ['A', 'バ', '①', '○']
    """
    if _is_label(written[0]):
        return written[0]
    usual = unicodedata.normalize("NFKC", written.replace("\ufe0e", "").replace("\ufe0f", "") or written)
    return _LOOK_ALIKES.get(usual, usual)


def kind_of(usual: str) -> Kind:
    """Say what a `plain` character stands for, where its neighbours don't matter."""
    if usual in SIGNS:
        return SIGNS[usual]
    if usual.isdecimal() and len(usual) == 1:
        return Kind.DIGIT
    first = usual[0]
    is_shape = (unicodedata.category(first) == "So" and first not in "\ufffd°") or "■" <= first <= "◿"
    if (first.isalpha() or is_shape or _is_label(first)) and all(map(is_mark, usual[1:])) and not "─" <= first <= "╿":
        return Kind.SYMBOL
    return Kind.OTHER


def _is_label(character: str) -> bool:
    """Circled numbers name boxes; they are not digits."""
    return "①" <= character <= "⑳"
