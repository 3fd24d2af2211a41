"""What stands around a tour in a text: titles, labels, and the litter of a program's output."""

import re
from collections import Counter
from decimal import Decimal
from string import ascii_letters
from typing import NamedTuple

from caracole.tours.verifying.scanning import HOLES, SEPARATORS

_MOST_LINES = 60  # that are looked at
_MOST_CHARACTERS = 400  # of each
_WORD = re.compile(f"[^{re.escape(SEPARATORS)}]+")
_NUMBER = re.compile(f"[0-9]+|[{HOLES}]")
_NAMES = re.compile(r"(?:(?:[a-z]+|[A-Z]+)[0-9]+)+")
_DATE = re.compile(r"\W*(?:[0-9]{4}([-/])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}([-/])[0-9]{1,2}\2[0-9]{4})\b")
_SIZE_OR_NUMBER = re.compile(r" *(?:[0-9]+ +[xX*]|#) +[0-9]+ *")
_LABEL = re.compile(r"[^\[(]*?\w(?:\[\w*\])*\s*[:=]\s*|\w+(?:\[\w*\])+ +\w+\s*=\s*")  # or a declaration in C or Java
_LITTER = re.compile(
    r"""
      (?<![0-9.]) (?P<decimal> [0-9]{1,18} (?=\.|[eE]\+) (?:\.[0-9]{0,30})? (?:[eE][+-][0-9]{2})? ) (?![0-9.])
    | \b np\.\w+ \( (?P<wrapped> -?[0-9]+ ) (?:\.0)? \)
    | \b (?:np\.)? array (?=\() | \b dtype=[\w.]+
    | \b (?:[Ss]tep|[Mm]ove) (?=\ [0-9]+:) | 第 (?=\ ?[0-9]+\ ?步) | (?<=[0-9]) \ ?步 (?=\ ?[:(])
    | \b N (?=[a-z][0-9])  # the knight's letter
    | ^ [ \t|]* [aA] [ \t|]+ [bB] [ \t|]+ [cC] (?:[ \t|]+[a-zA-Z])* [ \t|]* $  # the files, under a board
    """,
    re.VERBOSE | re.MULTILINE,
)
_MOVE_NUMBER = re.compile(r"\b[0-9]+[.:)]\s*(?=N?[a-zA-Z][0-9]+\b(?!\S*[^\x00-\x7f]))")
_PAIR_A_LINE = re.compile(r"(?m)^ *([0-9]{1,9})[ \t,;]+([0-9]{1,9}) *$")


class Preamble(NamedTuple):
    """The tour begins at `length` characters into the text."""

    length: int
    algebraic: bool


def has_litter(text: str) -> bool:
    return bool(_LITTER.search(text) or _MOVE_NUMBER.search(text))


def without_litter(text: str) -> str:
    """Keep only the numbers that matter.

    >>> without_litter("array([1., 1.2e+01, 2.5, np.int64(3)])"), without_litter("1. Na1 2. Nc2")
    ('([1, 12, 2.5, 3])', 'a1 c2')
    """
    return _LITTER.sub(_plain_number, _MOVE_NUMBER.sub("", text))


def find_preamble(text: str) -> Preamble:
    r"""Find where the tour begins.

    >>> find_preamble("Tour 2 from a1\na1 c2 a3"), find_preamble("3 4\n1 4 7 10\n12 9 2 5\n3 6 11 8")
    (Preamble(length=15, algebraic=True), Preamble(length=4, algebraic=False))
    """
    starts = [line.start() for line in re.finditer(r"(?m)^.", text[: 1 << 16])][:_MOST_LINES]
    lines = [text[start : start + _MOST_CHARACTERS].partition("\n")[0] for start in starts]
    algebraic = _is_algebraic(lines)
    token = _NAMES if algebraic else _NUMBER
    for index, (start, line) in enumerate(zip(starts, lines, strict=True)):
        if (label := _LABEL.match(line)) and _follows_a_label(line[label.end() :], token) and not _is_data(line, token):
            return Preamble(start + label.end(), algebraic)
        later = lines[index + 1 :]
        if not algebraic and later and _is_spoilt_row(line, later[0]):
            return Preamble(start, algebraic)
        if _is_data(line, token) and (algebraic or not _is_heading(line, later)):
            return Preamble(start + len(line) * _opens_with_size(text, start), algebraic)
    # Let the scanner point at what is wrong with the likeliest line.
    digits = [sum(map(str.isdigit, line)) for line in lines]
    return Preamble(starts[digits.index(max(digits))] if any(digits) else len(text), algebraic)


def _plain_number(litter: re.Match[str]) -> str:
    if litter["decimal"] is None:
        return litter["wrapped"] or ""
    number = Decimal(litter["decimal"])
    return str(int(number)) if number == int(number) else litter[0]


def _is_algebraic(lines: list[str]) -> bool:
    """Weigh the lines that are all names against those that are all numbers."""
    # The last line with a digit counts even with a label or a slip in it.
    last = next((line for line in reversed(lines) if re.search("[0-9]", line)), "")

    def weight(token: re.Pattern[str]) -> int:
        found = (token.findall(line) for line in lines if line == last or _is_data(line, token))
        return sum(len(word) for words in found for word in words)

    return weight(_NAMES) > weight(_NUMBER)


def _is_data(line: str, token: re.Pattern[str]) -> bool:
    """Whether a line belongs to the tour. One slip of the finger does not make it a title."""
    words = _WORD.findall(line)
    if len(line) == _MOST_CHARACTERS and words:
        words[-1] = words[-1].rstrip(ascii_letters) or words[0]  # it was cut short
    if not words or _DATE.match(line):
        return False
    good = sum(bool(token.fullmatch(word)) for word in words)
    return good == len(words) or (4 * good >= 3 * len(words) and any(map(str.isdigit, words[0])) and words[0].isascii())


def _is_spoilt_row(line: str, following: str) -> bool:
    """Whether a line is like the row below it but for one cell, as in `nan,4,7`."""
    cells, below = (re.split(r"[,;\t]", row) for row in (line, following))
    if len(below) == 1:  # with only spaces between them, a few numbers may well be part of a title
        cells, below = line.split(), following.split() if len(following.split()) > 3 else []
    numbers = [int(cell) for cell in cells if cell.isdecimal()]
    if len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers))):
        return False  # they number the columns
    return line.isascii() and all(map(str.isdecimal, below)) and 0 < len(numbers) == len(cells) - 1 == len(below) - 1


def _follows_a_label(rest: str, token: re.Pattern[str]) -> bool:
    """Tell `tour = [[1, 4, 7, 10],` from `Start: (1,1)`."""
    count = len(re.findall("[0-9]+", rest))
    is_nested = re.match(r"[\[({] *[\[({]", rest) is not None
    return _is_data(rest, token) and (is_nested or count >= (3 if token is _NAMES else 8))


def _is_heading(line: str, later: list[str]) -> bool:
    """Whether a line of numbers is a title all the same: a lone number, the size, or the numbers of the columns."""
    words = _WORD.findall(line)
    widths = Counter(len(_WORD.findall(row)) for row in later if _is_data(row, _NUMBER))
    if re.search(r"[\[({]", line):
        return False
    if not widths:
        return len(words) <= 2 and any("[" in row or "(" in row for row in later)  # a size above `tour = [[...]]`
    width, numbers = widths.most_common(1)[0][0], [int(word) for word in words if word.isdecimal()]
    if _SIZE_OR_NUMBER.fullmatch(line):
        return width == 2 or width != len(words)
    if len(words) == 1:
        return width > 1
    if len(words) == len(numbers) == 2:
        is_long = any(len(row) == _MOST_CHARACTERS for row in later)
        return width > 2 and (width in (*numbers, numbers[0] * numbers[1]) or is_long)
    return len(words) == width - 1 and numbers in (list(range(width - 1)), list(range(1, width)))


def _opens_with_size(text: str, start: int) -> bool:
    """Whether the first pair of a list is the board's size: just that many squares follow, and it is no step."""
    if not (size := _PAIR_A_LINE.match(text, start)):
        return False
    rows, cols = int(size[1]), int(size[2])
    squares = _PAIR_A_LINE.findall(text, size.end())
    if not 1 < len(squares) == rows * cols or size.groups() == squares[-1]:
        return False
    return abs((int(squares[0][0]) - rows) * (int(squares[0][1]) - cols)) != 2
