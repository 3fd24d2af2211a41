import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caracole import Board, count_placements
from tests.placements.asking import check_piece
from tests.placements.oracle import (
    ANY_MODULUS,
    ROOK,
    boards,
    counts_by_k,
)


@given(boards(), st.integers(0, 6), ANY_MODULUS)
def test_rooks(board, k, mod):
    check_piece(board, ROOK, counts_by_k(board, *ROOK), k, mod, method="holes" if board.holes else "rooks")


def test_many_rooks():
    terms = [math.comb(1500, k) * math.perm(2000, k) for k in range(1501)]
    for k, exact in [(1100, terms[1100]), (None, sum(terms))]:
        for mod in (None, 7, 10**9 + 7, 2**3000, 6**1500 * 1009, 1201 * 1499):
            assert count_placements("1500x2000", k, piece="rook", mod=mod) == (exact % mod if mod else exact)


def test_huge_boards():
    n = 10**18
    assert count_placements(Board(n, n), 3, piece="rook") == math.comb(n, 3) ** 2 * 6
    assert count_placements(Board(n, n), n, piece="rook", mod=10**9 + 7) == 0


@pytest.mark.parametrize("side, method", [(14, "lines"), (100, "holes")])
def test_derangements(side, method):
    board = Board(side, side, holes=frozenset((line, line) for line in range(side)))
    expected = sum((-1) ** still * math.perm(side, side - still) for still in range(side + 1))
    assert count_placements(board, side, piece="rook", method=method) == expected
