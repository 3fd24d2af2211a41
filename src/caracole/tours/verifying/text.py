"""Reading a tour from text. The first block shows the notation, and the rest must keep to it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from caracole.board import Board
from caracole.errors import InvalidInput
from caracole.runtime import Watch
from caracole.tours.verifying.move_lists import with_each_square_once
from caracole.tours.verifying.preamble import find_preamble, has_litter, without_litter
from caracole.tours.verifying.rows import RowReader
from caracole.tours.verifying.scanning import (
    ANY_GAP,
    ARROW,
    BRACKET,
    COMMA,
    LINE,
    NAMES,
    NUMBERS,
    PAIRS,
    SEMICOLON,
    SPACE,
    scan,
)
from caracole.tours.verifying.tables import HOLE_MARK, Grid, Listing, Numbers, all_cells, grid_of, narrow_table, rows_of

_SAMPLE = 1 << 14  # characters that show the layout
_COLUMN_FIRST = re.compile(r"(?:\bcol(?:umn)?\W{1,9}row|列\W{1,9}行)\W*$", re.IGNORECASE)
_EMPTY_CELL = re.compile(r"[0-9] *(?:([,;]) *\1|\| +\|)[ ,;|]*[0-9]")


def read_text(head: str, rest: Iterator[str], board: Board | None, watch: Watch) -> Listing | Grid:
    """Read the first block and those that follow it."""
    if has_litter(head[-_SAMPLE:]):
        rest = map(without_litter, rest)
    if has_litter(head[:_SAMPLE]) or has_litter(head[-_SAMPLE:]):
        head = without_litter(head)
    length, algebraic = find_preamble(head)
    title, head = head[:length], head[length:]
    blocks, line = chain([head], rest), 1 + title.count("\n")
    table = _names(blocks, line, watch) if algebraic else _numbers(head[:_SAMPLE], blocks, line, board, watch)
    if isinstance(table, Listing) and not algebraic and _COLUMN_FIRST.search(title[-_SAMPLE:]):
        table = replace(table, chunks=map(_swapped, table.chunks), column_first=True)
    if isinstance(table, Listing):
        table = with_each_square_once(table)
    return replace(table, title=title.strip() if re.search(r"\w", title) else "")


def _names(blocks: Iterable[str], line: int, watch: Watch) -> Listing:
    files_and_ranks = rows_of(2, RowReader(NAMES, ANY_GAP, 2, line, watch).read(blocks))
    return Listing(map(_swapped, files_and_ranks), "algebraic")


def _swapped(pairs: Numbers) -> Numbers:
    return np.stack([pairs[:, 1], pairs[:, 0]], axis=1)


def _numbers(sample: str, blocks: Iterable[str], line: int, board: Board | None, watch: Watch) -> Listing | Grid:
    tokens = scan(sample, NUMBERS, ANY_GAP, None).tokens
    row_ends, width = _layout(tokens.gaps, is_whole=len(sample) < _SAMPLE)
    if width != 2 and (empty := _EMPTY_CELL.search(sample)):
        raise InvalidInput(
            "Line {line} has an empty cell.\nGive it a step number, or write . for a hole.",
            line=line + sample.count("\n", 0, empty.start()),
        )
    # In a grid of two columns at least half of the cells are holes. In a list, a dot is a slip.
    has_many_holes = 3 * np.count_nonzero(tokens.values == HOLE_MARK) > len(tokens.values)
    reader = RowReader(PAIRS if width == 2 and not has_many_holes else NUMBERS, row_ends, width, line, watch)
    if width in (2, 3):
        return narrow_table(rows_of(width, reader.read(blocks)), board, watch)
    cells = all_cells(reader.read(blocks), watch)
    return grid_of(cells.reshape(-1, reader.width or len(cells)))


def _layout(gaps: NDArray[np.uint8], is_whole: bool) -> tuple[int, int | None]:
    """Choose the separators that cut the numbers most evenly into rows or pairs. Return them and the usual width."""
    between_pairs = [LINE | ARROW, LINE | SEMICOLON, LINE | COMMA]
    if not (gaps & (LINE | COMMA | SEMICOLON)).all():  # or else spaces only pad the cells
        between_pairs.append(LINE | SPACE)
    best: tuple[float, int, int | None] = 0.0, LINE | BRACKET, None
    for row_ends in (BRACKET, LINE, *between_pairs, SEMICOLON):
        widths = np.diff(np.flatnonzero(gaps & row_ends), append=len(gaps))[: None if is_whole else -1]
        if len(widths) < 2:
            continue
        width = int(np.bincount(widths).argmax())
        share = float(np.mean(widths == width))
        if share > best[0] and (width == 2 and share > 0.8 if row_ends in between_pairs else width > 1):
            best = share, row_ends, width
    return best[1], 2 if is_whole and len(gaps) == 2 and not gaps[1] & LINE else best[2]
