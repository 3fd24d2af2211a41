"""Plain checks and searches, which share no code with the product."""

from functools import cache

import numpy as np


def a_move_apart(a, b):
    return sorted((abs(int(a[0]) - int(b[0])), abs(int(a[1]) - int(b[1])))) == [1, 2]


def assert_tour(squares, rows, cols, holes=()):
    squares = np.asarray(squares, dtype=np.int64)
    assert squares.min() >= 0 and squares[:, 1].max() < cols
    wanted = np.delete(np.arange(rows * cols), [row * cols + col for row, col in holes])
    assert np.array_equal(np.sort(squares[:, 0] * cols + squares[:, 1]), wanted)
    assert ((np.diff(squares, axis=0) ** 2).sum(axis=1) == 5).all()


def joined_pairs(squares):
    """Return every (start, end) that some tour of these squares has, by trying every route."""
    squares = list(squares)
    moves = [[j for j, there in enumerate(squares) if a_move_apart(here, there)] for here in squares]
    masks = [sum(1 << j for j in theirs) for theirs in moves]

    @cache
    def ends(here, left):
        if not left:
            return frozenset([here])
        reachable = left | 1 << here
        dead_ends = sum((mask & reachable).bit_count() < 2 for j, mask in enumerate(masks) if left >> j & 1)
        if dead_ends > 1:
            return frozenset()
        return frozenset().union(*(ends(j, left ^ 1 << j) for j in moves[here] if left >> j & 1))

    everything = (1 << len(squares)) - 1
    return {(start, squares[j]) for i, start in enumerate(squares) for j in ends(i, everything ^ 1 << i)}
