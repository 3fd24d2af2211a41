"""The files of a checkpoint: a line with the format's version, a line of JSON, raw arrays, and a checksum."""

import hashlib
import json
import math
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple, TypeAlias

from caracole.integers import decimal_text, decimal_value

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[Any]"

VERSION = 1
DRAFT, PREVIOUS = ".part", ".old"
_FIRST_LINE = re.compile(rb"caracole checkpoint ([0-9]{1,9})\n")
_CHECKSUM_BYTES = 65  # SHA-256 in hexadecimal, and a line end
_CHUNK_BYTES = 2**24
_WHOLE_NUMBERS = re.compile(r"[<|][iu][1248]")


class Record(NamedTuple):
    """`fields` holds integers of any length, text, None, and lists and dicts of them. The arrays hold integers."""

    fields: dict[str, Any]
    arrays: Sequence[Array] = ()


class Damaged(Exception):
    """A file is not as it was written."""


class OtherVersion(Exception):
    """A file is whole, and in a format that this release does not know."""


def write_record(path: Path, record: Record, between_chunks: Callable[[], None] = lambda: None) -> None:
    """Write a file whole or not at all, and keep the one that it replaces as `PREVIOUS`."""
    draft, previous = path.with_suffix(DRAFT), path.with_suffix(PREVIOUS)
    if path.exists():
        previous.unlink(missing_ok=True)  # first, so that the disk never holds three
    try:
        _write_draft(draft, record, between_chunks)
        if path.exists():
            path.replace(previous)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def read_record(path: Path, between_chunks: Callable[[], None] = lambda: None) -> Record:
    """Read a file, or raise `Damaged` or `OtherVersion`. Nothing in it is believed before its checksum is."""
    with path.open("rb") as file:
        end = _verified_length(file, between_chunks)
        file.seek(0)
        if not (first := _FIRST_LINE.fullmatch(file.readline(40))):
            raise Damaged
        if int(first[1]) != VERSION:
            raise OtherVersion(int(first[1]))
        try:
            fields = json.loads(file.readline(), object_hook=_long_integer)
            arrays = [_read_array(file, end, between_chunks, **each) for each in fields.pop("arrays")]
        except (ValueError, TypeError, KeyError, AttributeError):
            raise Damaged from None
    return Record(fields, arrays)


def packed(numbers: Sequence[int]) -> Array:
    """Turn integers of any length, none below 0, into rows of bytes with the lowest first.

    >>> packed([1, 256]).tolist(), unpacked(packed([0, 7**30]))
    ([[1, 0], [0, 1]], [0, 22539340290692258087863249])
    """
    import numpy as np

    width = max(numbers).bit_length() // 8 + 1
    return np.frombuffer(b"".join(number.to_bytes(width, "little") for number in numbers), np.uint8).reshape(-1, width)


def unpacked(rows: Array) -> list[int]:
    return [int.from_bytes(row.tobytes(), "little") for row in rows]


def _write_draft(draft: Path, record: Record, between_chunks: Callable[[], None]) -> None:
    digest = hashlib.sha256()
    with draft.open("wb") as file:
        for chunk in _chunks(record):
            digest.update(chunk)
            file.write(chunk)
            between_chunks()
        file.write(f"{digest.hexdigest()}\n".encode())
        file.flush()
        os.fsync(file.fileno())


def _chunks(record: Record) -> Iterator[bytes | memoryview]:
    arrays = [array.astype(array.dtype.newbyteorder("<"), copy=False) for array in record.arrays]
    described = [{"type": array.dtype.str, "shape": array.shape} for array in arrays]
    yield f"caracole checkpoint {VERSION}\n{json.dumps(_plain({**record.fields, 'arrays': described}))}\n".encode()
    for array in arrays:
        yield from _array_chunks(array)


def _array_chunks(array: Array) -> Iterator[memoryview]:
    """Cut an array into runs of bytes, without a copy of the whole."""
    if array.ndim > 1 and not array.flags.c_contiguous:
        for row in array:
            yield from _array_chunks(row)
        return
    flat, stride = array.reshape(-1), _CHUNK_BYTES // array.itemsize
    for start in range(0, len(flat), stride):
        yield flat[start : start + stride].ravel().data.cast("B")


def _verified_length(file: BinaryIO, between_chunks: Callable[[], None]) -> int:
    digest, length = hashlib.sha256(), os.fstat(file.fileno()).st_size - _CHECKSUM_BYTES
    for start in range(0, length, _CHUNK_BYTES):
        digest.update(file.read(min(_CHUNK_BYTES, length - start)))
        between_chunks()
    if file.read() != f"{digest.hexdigest()}\n".encode():
        raise Damaged
    return length


def _read_array(file: Any, end: int, between_chunks: Callable[[], None], type: str, shape: list[int]) -> Array:
    import numpy as np

    if not _WHOLE_NUMBERS.fullmatch(type) or file.tell() + math.prod(shape) * int(type[-1]) > end:
        raise Damaged
    array = np.empty(shape, type)
    for chunk in _array_chunks(array):
        file.readinto(chunk)
        between_chunks()
    return array


def _plain(value: Any) -> Any:
    """Write as text the integers that a reader of JSON might round, or Python refuse."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return {"decimal": decimal_text(value)} if isinstance(value, int) and abs(value) >= 2**53 else value


def _long_integer(fields: dict[str, Any]) -> Any:
    return decimal_value(fields["decimal"]) if fields.keys() == {"decimal"} else fields


def _sync_folder(folder: Path) -> None:
    """Make the new name outlast a power cut, where the system lets a folder be opened."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
