"""Listing every pyramid of up to k pieces once, as Redelmeier's method lists polyominoes.

Each pyramid has a list of untried squares. Its children drop a piece on each in turn. A child inherits the squares
after its own in the list, and gains all those on which a piece would now come to rest on the new one.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from caracole.board.pieces import Piece
from caracole.runtime.job import Job
from caracole.runtime.kernels import kernel

_Numbers: TypeAlias = NDArray[np.int64]

_SLICE_IN_PYTHON, _SLICE_COMPILED = 10**4, 5 * 10**6
_SHARED_SIZE = 5  # the pyramids of this size are dealt out among the tasks
_NEXT, _END, _BOTTOM, _LEFT, _RIGHT, _ON_BASE = range(6)


class _Plane(NamedTuple):
    """A square is the number row << `shift` | col. `steps` lead to those that it touches, itself included."""

    shift: int
    base: int
    steps: _Numbers
    touches: NDArray[np.bool_]  # by the distance between two squares' numbers


class _Search(NamedTuple):
    """For each size up to the present one, a pyramid's `untried` squares and its `frame`, by the names above."""

    untried: _Numbers
    frames: _Numbers
    tally: _Numbers  # by size, pieces on the base, height - 1 and width - 1; a week's work is far below 2^63


def tally_share(job: Job, piece: Piece, k: int, share: int, shares: int, compiled: bool) -> list[list[int]]:
    """Return rows of size, pieces on the base, height, width, and how many such pyramids are in this share."""
    span = piece.reach * (k - 1)
    plane = _plane(piece, span)
    untried, frames = np.zeros((k, k * len(plane.steps)), np.int64), np.zeros((k, 6), np.int64)
    untried[0, 0], frames[0] = plane.base, (0, 1, 0, span, span, 0)
    search = _Search(untried, frames, np.zeros((k + 1, k + 1, span + 1, span + 1), np.int64))
    advance, steps = (_advance.compiled(job.watch), _SLICE_COMPILED) if compiled else (_advance, _SLICE_IN_PYTHON)
    size, wait = 0, share
    while size >= 0:
        job.watch.check()
        size, wait = advance(plane, search, size, wait, shares, steps)
    if share:
        search.tally[:_SHARED_SIZE] = 0  # every task passes through these
    found = np.argwhere(search.tally).tolist()
    return [
        [size, m, down + 1, across + 1, int(search.tally[size, m, down, across])] for size, m, down, across in found
    ]


def _plane(piece: Piece, span: int) -> _Plane:
    shift = (2 * span + piece.reach).bit_length()
    steps = np.array([0, *((down << shift) + right for down, right in piece.moves)], np.int64)
    touches = np.zeros((span + piece.reach + 1) << shift, np.bool_)
    touches[abs(steps)] = True
    return _Plane(shift, span, steps, touches)


@kernel
def _advance(plane: _Plane, search: _Search, size: int, wait: int, shares: int, steps: int) -> tuple[int, int]:
    """Go on for so many steps. Return the size reached, or -1 at the end, and the `wait` for this task's next turn."""
    shift, base, nearby, touches = plane
    untried, frames, tally = search
    while size >= 0 and steps > 0:
        steps -= 1
        place, end = frames[size, _NEXT], frames[size, _END]
        if place == end:
            size -= 1
            continue
        frames[size, _NEXT] = place + 1
        if size + 1 == _SHARED_SIZE:
            wait = (wait or shares) - 1
            if wait != shares - 1:
                continue
        square = untried[size, place]
        col = square & ((1 << shift) - 1)
        bottom = max(frames[size, _BOTTOM], square >> shift)
        left, right = min(frames[size, _LEFT], col), max(frames[size, _RIGHT], col)
        on_base = frames[size, _ON_BASE] + (square == base)
        tally[size + 1, on_base, bottom, right - left] += 1
        if size + 1 == len(frames):
            continue
        kept = 0
        for later in range(place + 1, end):
            untried[size + 1, kept] = untried[size, later]
            kept += not touches[abs(untried[size, later] - square)]
        for step in nearby:
            untried[size + 1, kept] = square + step
            kept += square + step >= base
        size += 1
        frames[size, _NEXT], frames[size, _END], frames[size, _ON_BASE] = 0, kept, on_base
        frames[size, _BOTTOM], frames[size, _LEFT], frames[size, _RIGHT] = bottom, left, right
    return size, wait
