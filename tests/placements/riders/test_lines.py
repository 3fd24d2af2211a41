"""Rooks and bishops."""

import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caracole import Board, LimitExceeded, count_placements, placement_counts
from caracole.placements.riders.lines import plan
from tests.placements.oracle import boards, counts_by_k
from tests.placements.riders.checks import BISHOP, MODULI, ROOK, check_every_ask


@settings(max_examples=50)
@given(boards(), st.sampled_from([ROOK, BISHOP]), st.integers(0, 8), MODULI)
def test_lines(board, moves, k, mod):
    check_every_ask(board, moves, counts_by_k(board, *moves), k, mod, method="lines")


@given(boards(), st.integers(0, 6), MODULI)
def test_rooks(board, k, mod):
    check_every_ask(board, ROOK, counts_by_k(board, *ROOK), k, mod, method="holes" if board.holes else "rooks")


@pytest.mark.parametrize(
    "board",
    [
        *(Board(side, side) for side in range(1, 8)),
        *(Board(rows, cols, "torus") for rows, cols in [(1, 4), (4, 6), (6, 3), (5, 5), (4, 8), (3, 5)]),
        *(Board(rows, cols, "cylinder") for rows, cols in [(3, 6), (6, 4), (6, 3), (1, 2), (4, 1)]),
    ],
    ids=repr,
)
def test_bishops(board):
    check_every_ask(board, BISHOP, counts_by_k(board, *BISHOP), 3, 12, method="bishops")


@pytest.mark.parametrize(
    "board, piece, k", [("40x40", "B", 30), ("87x87", "B", 3), ("88x88", "B", 3), ("30x50", "R", 9)]
)
def test_formulas_agree_with_lines(board, piece, k):
    assert count_placements(board, k, piece=piece) == count_placements(board, k, piece=piece, method="lines")


def test_words_agree_with_long_integers(monkeypatch):
    in_words = placement_counts("24x27", piece="bishop")
    monkeypatch.setattr(plan, "_MOST_PASSES", 0)
    assert placement_counts("27x24", piece="bishop") == in_words
    assert count_placements("27x24", piece="bishop", mod=1000) == sum(in_words) % 1000


@pytest.mark.parametrize("mod", [None, 7, 10**9 + 7, 2**3000, 6**1500 * 1009, 1201 * 1499], ids=lambda mod: "mod")
def test_many_rooks(mod):
    terms = [math.comb(1500, k) * math.perm(2000, k) for k in range(1501)]
    for k, exact in [(1100, terms[1100]), (None, sum(terms))]:
        assert count_placements("1500x2000", k, piece="rook", mod=mod) == (exact % mod if mod else exact)


def test_huge_boards():
    n = 10**18
    assert count_placements(Board(n, n), 3, piece="rook") == math.comb(n, 3) ** 2 * 6
    assert count_placements(Board(n, n), n, piece="rook", mod=10**9 + 7) == 0
    # OEIS A172124, for an even side
    assert (
        count_placements(Board(n, n), 3, piece="bishop")
        == n * (n - 2) * (2 * n**4 - 4 * n**3 + 7 * n**2 - 6 * n + 4) // 12
    )


@pytest.mark.parametrize("side, method", [(14, "lines"), (100, "holes")])
def test_derangements(side, method):
    board = Board(side, side, holes=frozenset((line, line) for line in range(side)))
    expected = sum((-1) ** still * math.perm(side, side - still) for still in range(side + 1))
    assert count_placements(board, side, piece="rook", method=method) == expected


@pytest.mark.parametrize("board, piece", [("1e18", "rook"), ("1e9", "bishop"), ("100x200", "bishop"), ("1e100", "B")])
def test_out_of_reach(board, piece):
    with pytest.raises(LimitExceeded):
        count_placements(board, piece=piece)


def test_a_ring_of_squares_with_its_lines_shuffled():
    side = 80
    rows, cols = (random.Random(seed).sample(range(side), side) for seed in (1, 2))
    ring = {(rows[line], cols[line - step]) for line in range(side) for step in (0, 1)}
    board = Board(side, side, holes=frozenset(Board(side, side).squares()) - ring)
    # No two of k neighbours on a cycle of 160
    assert placement_counts(board, piece="rook") == [160 * math.comb(160 - k, k) // (160 - k) for k in range(81)]
