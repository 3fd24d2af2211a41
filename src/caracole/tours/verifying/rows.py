"""Scanning text that must fall into rows of one width, and naming the place where it does not."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from caracole.errors import InvalidInput, Place
from caracole.messages import Message
from caracole.runtime import Watch
from caracole.tours.verifying.scanning import ANY_GAP, NAMES, SEPARATORS, Tokens, scan
from caracole.tours.verifying.tables import Numbers

_WORTH_COMPILING = 200_000  # characters
_REACH = 60  # characters that an error shows on each side
_WORD = re.compile(f"[^{re.escape(SEPARATORS)}]{{1,20}}")


class RowReader:
    """A row starts after any of the separators `row_ends`. With no `width`, the first row sets it."""

    def __init__(self, alphabet: NDArray[np.uint8], row_ends: int, width: int | None, line: int, watch: Watch) -> None:
        self.width = width
        self._alphabet = alphabet
        self._row_ends = row_ends
        self._watch = watch
        self._line = line  # of the block's start
        self._count = 0  # of the tokens before the block
        self._last_token = "", 0, line  # its block, its place in that, and the block's line

    def read(self, blocks: Iterable[str]) -> Iterator[Numbers]:
        """Yield the values of each block's tokens."""
        gap, length = ANY_GAP, 0
        for block in blocks:
            self._watch.check()
            length += len(block)
            tokens, gap, stop = scan(block, self._alphabet, gap, self._watch if length > _WORTH_COMPILING else None)
            if stop < len(block):
                raise self._strange_word(block, stop)
            if len(tokens.values):
                self._check_rows(block, tokens)
                self._count += len(tokens.values)
                self._last_token = block, int(tokens.starts[-1]), self._line
                yield tokens.values
            self._line += block.count("\n")
        if self.width and self._count % self.width:
            raise self._uneven_row(*self._last_token)

    def _check_rows(self, block: str, tokens: Tokens) -> None:
        starts_row = (tokens.gaps & self._row_ends) != 0
        if self.width is None:
            later_rows = np.flatnonzero(starts_row)[0 if self._count else 1 :]
            if not later_rows.size:
                return
            self.width = self._count + int(later_rows[0])
        starts_row[-self._count % self.width :: self.width] ^= True
        if starts_row.any():
            index = int(starts_row.argmax())
            index -= bool(tokens.gaps[index] & self._row_ends)  # a row that starts too soon shows the last to be short
            raise self._uneven_row(*(self._last_token if index < 0 else (block, int(tokens.starts[index]), self._line)))

    def _strange_word(self, block: str, at: int) -> InvalidInput:
        line, place = _locate(block, at, self._line)
        return InvalidInput(
            "Line {line} has something that is no part of a tour.\n"
            "Mend it or take it out. Words may stand only in a title, above the tour.",
            line=line,
            place=place,
        )

    def _uneven_row(self, block: str, at: int, first_line: int) -> InvalidInput:
        line, place = _locate(block, at, first_line)
        if self._alphabet is NAMES:
            mend = Message("Write each square as its file and then its rank, such as b3.")
        elif self.width == 2:
            mend = Message("Write each square as two numbers, such as (2,3).")
        else:
            mend = Message("Give every row {width:,} entries, with . for a hole.", width=self.width)
        return InvalidInput("Line {line} has too much or too little here.\n{mend}", line=line, mend=mend, place=place)


def _locate(block: str, at: int, first_line: int) -> tuple[int, Place]:
    start = max(block.rfind("\n", 0, at) + 1, at - _REACH)
    text = block[start : at + _REACH].partition("\n")[0]
    word = _WORD.match(text, at - start)
    return first_line + block.count("\n", 0, at), Place(text, at - start, word.end() if word else at - start + 1)
