"""The column in which each character of a drawing stands.

That depends on the font in which it was typed: □ is as wide as two letters in a Chinese font and as one in others, and
some people count even 口 as one. The widths are taken under which the digits line up.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low
from unicodedata import east_asian_width

from caracole.digits.reading.drawings.lines import Line
from caracole.digits.reading.spellings import Kind, is_mark
from caracole.digits.reading.tokens import Token

# For each font, the East Asian Width classes that take two columns. The first is that of most terminals.
_FONTS = (("W", "F"), ("W", "F", "A"), ())
_TAB = 8


class Grid:
    """The columns of some lines in one font. `pitch` is the distance from one digit to the next."""

    def __init__(self, lines: Sequence[Line], text: str, wide: tuple[str, ...] = _FONTS[0]) -> None:
        self._lines = lines
        self._columns = {start: column for line in lines for start, column in _middles(line, text, wide).items()}
        steps = [self.step(*pair) for line in lines for number in line.numbers for pair in pairwise(number)]
        self.pitch = max(1, median_low(steps or [1]))

    @classmethod
    def fitting(cls, lines: Sequence[Line], text: str) -> "Grid":
        """Return the grid in the usual font, unless another lines the digits up far better."""
        usual, *others = (cls(lines, text, wide) for wide in _FONTS)
        best = min(others, key=cls._strays)
        return best if 3 * best._strays() < usual._strays() else usual

    def column(self, token: Token) -> int:
        return self._columns[token.span.start]

    def step(self, left: Token, right: Token) -> int:
        return self.column(right) - self.column(left)

    def _strays(self) -> int:
        """Count the digits that are not over or under one of the longest line."""
        rows = [[self.column(mark) for mark in line.marks if mark.kind is not Kind.POINT] for line in self._lines]
        longest = max(rows, key=len)
        in_line = set(longest)
        return sum(column not in in_line for row in rows for column in row)


def _middles(line: Line, text: str, wide: tuple[str, ...]) -> dict[int, int]:
    """Map the start of each token in the text to the column of its middle."""
    edges = [0]
    for character in text[line.span.start : line.span.end]:
        width = 0 if is_mark(character) else 1 + (east_asian_width(character) in wide)
        edges.append(edges[-1] + (_TAB - edges[-1] % _TAB if character == "\t" else width))
    spans = (token.span for token in line.tokens)
    return {start: (edges[start - line.span.start] + edges[end - line.span.start]) // 2 for start, end in spans}
