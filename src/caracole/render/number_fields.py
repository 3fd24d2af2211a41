"""Turning arrays of numbers into text with no loop over the numbers.

Each function gives a *field*: a matrix of bytes with a line for each number, padded on the left with zero bytes.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Field: TypeAlias = NDArray[np.uint8]
Numbers: TypeAlias = NDArray[np.signedinteger[Any]]

_GROUP = 10_000


def decimal_field(numbers: Numbers, largest: int) -> Field:
    """Write numbers from 1 to `largest`, four digits at a time. A 0 is left blank.

    >>> joined([decimal_field(np.array([7, 12003]), 20000), b" "])
    b'7 12003 '
    """
    width = len(str(largest))
    groups = np.empty((len(numbers), -(-width // 4)), np.uint32)
    for place in range(groups.shape[1] - 1, 0, -1):
        higher = numbers // _GROUP
        groups[:, place] = _group_texts().take(numbers - _GROUP * (higher - (higher > 0)))
        numbers = higher
    groups[:, 0] = _group_texts().take(numbers)
    return groups.view(np.uint8)[:, -width:]


def letter_field(numbers: Numbers, width: int) -> Field:
    """Write numbers from 1 as a, b, ..., z, aa, ab and so on.

    >>> joined([letter_field(np.array([1, 26, 27]), 2), b" "])
    b'a z aa '
    """
    field = np.empty((len(numbers), width), np.uint8)
    for place in reversed(range(width)):
        higher = np.maximum(numbers - 1, 0) // 26
        field[:, place] = (numbers - 26 * higher + (ord("a") - 1)) * (numbers > 0)
        numbers = higher
    return field


def side_by_side(pieces: Sequence[Field | bytes]) -> Field:
    """Make one field of several, and of text that is the same on every line."""
    count = next(len(piece) for piece in pieces if not isinstance(piece, bytes))
    # As records, a whole piece is copied at once and not byte by byte.
    items = [np.void(p) if isinstance(p, bytes) else p.view(f"V{p.shape[1]}")[:, 0] for p in pieces if len(p)]
    lines = np.empty(count, [(str(index), item.dtype) for index, item in enumerate(items)])
    for index, item in enumerate(items):
        lines[str(index)] = item
    return lines.view(np.uint8).reshape(count, -1)


def joined(pieces: Sequence[Field | bytes]) -> bytes:
    """Return the text of all the lines, without the padding."""
    return side_by_side(pieces).tobytes().translate(None, b"\0")


@cache
def _group_texts() -> NDArray[np.uint32]:
    """List each group of four digits as it looks at the front of a number, and then as it looks further on."""
    groups, places = np.arange(_GROUP)[:, None], 10 ** np.arange(3, -1, -1)
    digits = (groups // places % 10 + ord("0")).astype(np.uint8)
    return np.concatenate([digits * (groups >= places), digits]).view(np.uint32).ravel()
