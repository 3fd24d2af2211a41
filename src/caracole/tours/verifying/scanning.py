"""Cutting text into tokens: numbers, holes and the letters of files. Each notes the separators that came before it."""

from string import ascii_letters
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caracole.runtime import Watch
from caracole.runtime.kernels import kernel
from caracole.tours.verifying.tables import HOLE_MARK, Numbers

# The kinds of character. Separators are bits, so that a gap is the union of its characters' kinds.
LINE, BRACKET, ARROW, SEMICOLON, COMMA, SPACE, LETTER = (1 << bit for bit in range(7))
ANY_GAP = 2 * LETTER - 1
_DIGIT, _HOLE, _STRANGE = 128, 129, 130

_SEPARATORS = {LINE: "\n", BRACKET: ")]}", ARROW: "->", SEMICOLON: ";/", COMMA: ",|", SPACE: " \t\f([{+=:_'\"`&\\"}
SEPARATORS = "".join(_SEPARATORS.values())
HOLES = ".#*xX"
_MOST_DIGITS, _MOST_LETTERS = 18, 12
_ZERO, _MINUS = b"0-"


def _alphabet(more: dict[int, str]) -> NDArray[np.uint8]:
    kinds = np.full(256, _STRANGE, np.uint8)
    for kind, characters in (_SEPARATORS | {_DIGIT: "0123456789"} | more).items():
        kinds[list(characters.encode())] = kind
    return kinds


PAIRS = _alphabet({})
NUMBERS = _alphabet({_HOLE: HOLES})
NAMES = _alphabet({LETTER: ascii_letters})


class Tokens(NamedTuple):
    values: Numbers
    gaps: NDArray[np.uint8]
    starts: NDArray[np.int32]


class Scan(NamedTuple):
    """The tokens of a block, the gap after the last one, and where reading stopped: the end, if all is well."""

    tokens: Tokens
    gap: int
    stop: int


def scan(text: str, alphabet: NDArray[np.uint8], gap: int, compile_with: Watch | None) -> Scan:
    """Scan a block that follows a `gap`.

    >>> scan("b3, aa10", NAMES, LINE, None).tokens.values.tolist()
    [2, 3, 27, 10]
    """
    codes = np.frombuffer(text.encode("ascii", "replace"), np.uint8)
    room = Tokens(np.empty(len(codes), np.int64), np.empty(len(codes), np.uint8), np.empty(len(codes), np.int32))
    count, gap, stop = (_scan.compiled(compile_with) if compile_with else _scan)(codes, alphabet, gap, room)
    return Scan(Tokens(room.values[:count], room.gaps[:count], room.starts[:count]), gap, stop)


@kernel
def _scan(codes: NDArray[np.uint8], kinds: NDArray[np.uint8], gap: int, tokens: Tokens) -> tuple[int, int, int]:
    values, gaps, starts = tokens
    count = at = 0
    while at < len(codes):
        kind, start, value = int(kinds[codes[at]]), at, 0
        if kind < LETTER:
            gap |= kind
            at += 1
            continue
        if kind == _DIGIT:
            while at < len(codes) and kinds[codes[at]] == _DIGIT and at - start <= _MOST_DIGITS:
                value = 10 * value + int(codes[at]) - _ZERO
                at += 1
            is_sound = at - start <= _MOST_DIGITS and (gap != 0 or count == 0 or values[count - 1] != HOLE_MARK)
            # A dash is a minus sign unless it joins two things, as in 1,1-2,3.
            if start > 0 and codes[start - 1] == _MINUS and gap & (LINE | SPACE | COMMA | SEMICOLON):
                value = -value
        elif kind == LETTER:
            while at < len(codes) and kinds[codes[at]] == LETTER and at - start <= _MOST_LETTERS:
                value = 26 * value + int(codes[at]) % 32  # a and A are 1
                at += 1
            is_sound, gap = at - start <= _MOST_LETTERS, gap | LETTER
        else:
            is_sound, value, at = kind == _HOLE and gap != 0, HOLE_MARK, at + 1
        if not is_sound:
            return count, gap, start
        values[count], gaps[count], starts[count] = value, gap, start
        count, gap = count + 1, 0
    return count, gap, at
