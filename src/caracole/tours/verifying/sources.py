"""Choosing the reader for a file or a Python value."""

import re
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, BinaryIO

import numpy as np

from caracole.board import Board
from caracole.errors import InvalidInput
from caracole.integers import decimal_text
from caracole.runtime import Watch
from caracole.tours.verifying.arrays import NPY_MAGIC, read_array, read_npy, whole_numbers
from caracole.tours.verifying.decoding import BLOCK, blocks_of, decoded, pieces_of
from caracole.tours.verifying.stored import is_json_object, read_json
from caracole.tours.verifying.tables import Grid, Listing, nothing_to_check
from caracole.tours.verifying.text import read_text

_FILE_NAME = re.compile(r".{1,200}\.(?:txt|csv|json|npy|md)", re.IGNORECASE)


def read_file(file: BinaryIO, board: Board | None, watch: Watch) -> Listing | Grid:
    """Go by the content and not by the name, which a pipe does not have."""
    start = file.read(len(NPY_MAGIC))
    if start == NPY_MAGIC:
        return read_npy(file, board, watch)
    start += file.read(BLOCK - len(start))
    more = iter(partial(file.read, BLOCK), b"") if len(start) == BLOCK else ()  # a terminal would wait for more
    return _read_pieces(decoded(chain([start], more)), board, watch)


def read_value(value: Any, board: Board | None, watch: Watch) -> Listing | Grid:
    if isinstance(value, str):
        if _FILE_NAME.fullmatch(value):
            raise InvalidInput(
                "Text is read as the tour itself.\nTo check a file, give Path({name}).", name=repr(value)
            )
        return _read_pieces(pieces_of(value), board, watch)
    if hasattr(value, "chunks") and isinstance(getattr(value, "board", None), Board):  # a Tour, seen from outside
        return Listing(map(whole_numbers, value.chunks()), board=value.board)
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        if array.dtype.kind not in "OU" or not array.ndim:
            return read_array(array, board, watch)
        value = array.tolist()
    if not isinstance(value, Iterable) or isinstance(value, Set | Mapping | bytes):
        raise InvalidInput(
            "A value of type {kind} is not read as a tour.\nGive text, a list of squares, a grid, an array or a Path.",
            kind=type(value).__name__,
        )
    return _read_items(list(value), board, watch)


def _read_pieces(pieces: Iterable[str], board: Board | None, watch: Watch) -> Listing | Grid:
    blocks = blocks_of(pieces)
    head = next(blocks)
    return read_json(head, blocks, watch) if is_json_object(head) else read_text(head, blocks, board, watch)


def _read_items(items: list[Any], board: Board | None, watch: Watch) -> Listing | Grid:
    """Read names, holes and uneven rows as text with an item a line, for the sake of its messages."""
    if not items:
        raise nothing_to_check()
    array = None
    with suppress(ValueError):
        array = np.asarray(items)
    if array is not None and array.dtype.kind in "iuf":
        return read_array(array, board, watch)
    return _read_pieces(pieces_of("\n".join(map(_as_line, items))), board, watch)


def _as_line(item: object) -> str:
    entries = item if isinstance(item, list | tuple | np.ndarray) else [item]
    return " ".join(map(_as_word, entries))


def _as_word(entry: object) -> str:
    if entry is None:
        return "."
    return decimal_text(entry) if type(entry) is int else str(entry).rstrip("\n")
