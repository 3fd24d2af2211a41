"""Reading NumPy arrays, in memory or in a .npy file. A file is read as raw numbers, and never unpickled."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from caracole.board import Board
from caracole.errors import InvalidInput
from caracole.runtime import Watch, allowance_for
from caracole.tours.verifying.tables import (
    CHUNK,
    LARGEST,
    Grid,
    Listing,
    Numbers,
    all_cells,
    grid_of,
    narrow_table,
    rows_of,
    too_large,
)

NPY_MAGIC = b"\x93NUMPY"


def read_array(array: NDArray[Any], board: Board | None, watch: Watch) -> Listing | Grid:
    width = _width(array.shape, array.dtype)
    rows = max(1, CHUNK // width)
    pieces = (whole_numbers(array[start : start + rows]).ravel() for start in range(0, len(array), rows))
    return _table(pieces, width, board, watch)


def read_npy(file: BinaryIO, board: Board | None, watch: Watch) -> Listing | Grid:
    """Read what follows the magic bytes, from front to back, so that a pipe will do."""
    shape, by_columns, kind = _header(file)
    width = _width(shape, kind)
    pieces = _stored_numbers(file, shape[0] * width, kind)
    if by_columns:
        if (needed := 2 * kind.itemsize * shape[0] * width) > (allowed := allowance_for(needed, watch)):
            raise too_large(allowed)
        table = read_array(np.concatenate([np.empty(0, kind), *pieces]).reshape(shape, order="F"), board, watch)
    else:
        table = _table(map(whole_numbers, pieces), width, board, watch)
    return replace(table, from_npy=True) if isinstance(table, Listing) else table


def whole_numbers(array: NDArray[Any]) -> Numbers:
    """Convert to 64-bit integers, refusing whatever that would change."""
    if array.size and (array.dtype.kind == "f" or array.dtype.itemsize > 4):
        in_range = -LARGEST < array.min().item() <= array.max().item() < LARGEST  # false for NaN
        if not in_range or (array.dtype.kind == "f" and (array % 1).any()):
            raise InvalidInput("The array holds a value that is no step or coordinate.\nUse whole numbers below 10^18.")
    return array.astype(np.int64, order="C")


def _table(pieces: Iterator[Numbers], width: int, board: Board | None, watch: Watch) -> Listing | Grid:
    if width in (2, 3):
        return narrow_table(rows_of(width, pieces), board, watch)
    return grid_of(all_cells(pieces, watch).reshape(-1, width))


def _width(shape: tuple[int, ...], kind: np.dtype[Any]) -> int:
    if kind.kind not in "iuf":
        raise InvalidInput(
            "The array holds {kind} values, not numbers.\nConvert it with .astype(int).", kind=kind.name[:40]
        )
    if len(shape) != 2 or min(shape) < 1:
        raise InvalidInput(
            "The array has the shape {shape}.\nA list of squares has the shape (n, 2), and a grid (rows, columns).",
            shape=str(shape)[:60],
        )
    return shape[1]


def _header(file: BinaryIO) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    read = np.lib.format.read_array_header_1_0 if file.read(2) == b"\1\0" else np.lib.format.read_array_header_2_0
    try:
        with warnings.catch_warnings(action="ignore"):  # about headers from Python 2
            return read(file)
    except OSError:
        raise
    except Exception:  # NumPy lets through whatever its parsers raise
        raise _damaged() from None


def _stored_numbers(file: BinaryIO, count: int, kind: np.dtype[Any]) -> Iterator[NDArray[Any]]:
    for start in range(0, count, 2 * CHUNK):
        size = min(2 * CHUNK, count - start) * kind.itemsize
        if len(content := file.read(size)) < size:
            raise _damaged()
        yield np.frombuffer(content, kind)
    if file.read(1):
        raise _damaged()


def _damaged() -> InvalidInput:
    return InvalidInput("The .npy file is damaged or cut short.\nSave the tour again.")
