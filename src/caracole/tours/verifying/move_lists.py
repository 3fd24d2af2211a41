"""Lists that give each move with both of its squares, as in `a1-c2 c2-e1`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from caracole.errors import InvalidInput
from caracole.tours.verifying.tables import Listing, Numbers, rows_of


def with_each_square_once(listing: Listing) -> Listing:
    """Turn a list of moves into a list of squares. The first three moves show whether it is one."""
    first = next(listing.chunks, None)
    if first is None:
        return listing
    chunks = chain([first], listing.chunks)
    if len(first) < 6 or not np.array_equal(first[1:5:2], first[2:6:2]):
        return replace(listing, chunks=chunks)
    return replace(listing, chunks=_squares_of_moves(chunks, first[:1]), by_moves=True)


def _squares_of_moves(chunks: Iterable[Numbers], here: Numbers) -> Iterator[Numbers]:
    done = 0
    for moves in rows_of(4, _whole_moves(chunks)):
        squares = np.concatenate([here, moves[:, 2:]])
        if (breaks := np.flatnonzero((squares[:-1] != moves[:, :2]).any(axis=1))).size:
            raise InvalidInput(
                "This is a list of moves, and move {move:,} does not start where the one before it ends.\n"
                "Mend that move, or write each square only once.",
                move=done + int(breaks[0]) + 1,
            )
        yield squares[1:] if done else squares
        here, done = squares[-1:], done + len(moves)


def _whole_moves(chunks: Iterable[Numbers]) -> Iterator[Numbers]:
    squares = 0
    for chunk in chunks:
        squares += len(chunk)
        yield chunk.ravel()
    if squares % 2:
        raise InvalidInput("This is a list of moves, and the last one has only one square.\nAdd its other square.")
