"""Sets of vertices as the bits of an integer."""

from collections.abc import Iterable


def mask_of(bits: Iterable[int]) -> int:
    """Set these bits, which must differ.

    >>> bin(mask_of([4, 1]))
    '0b10010'
    """
    return sum(1 << bit for bit in bits)


def ones(mask: int) -> list[int]:
    """List the bits that are set.

    >>> ones(0b10110)
    [1, 2, 4]
    """
    bits = []
    while mask:
        bits.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return bits
