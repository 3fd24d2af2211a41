import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caracole import Board, InvalidInput, LimitExceeded, count_placements, placement_counts
from caracole.board.pieces import leaper
from tests.placements.asking import check_every_question, largest_placements
from tests.placements.oracle import MODULI, boards, counts_by_k, leaps


@given(boards(), st.integers(0, 20), st.integers(1, 50))
def test_knights_on_any_board(board, k, mod):
    check_every_question(board, counts_by_k(board), k, mod)


@settings(max_examples=120)
@given(boards(), leaps(), st.integers(0, 12), st.integers(1, 50))
def test_any_leaper_on_any_board(board, leaps, k, mod):
    check_every_question(board, counts_by_k(board, leaps), k, mod, piece=leaper("fairy", *leaps))


@pytest.mark.parametrize(
    "board",
    [Board(3, 40), Board(40, 4), Board(3, 25, "cylinder"), Board(25, 3, "cylinder"), Board(14, 3, "torus")],
    ids=repr,
)
def test_boards_long_enough_to_reuse_tables(board):
    check_every_question(board, counts_by_k(board), 7, 1000)


def test_tables_are_reused_rightly_around_holes():
    board = Board(4, 50, holes=frozenset({(1, 9), (1, 24), (3, 25), (1, 40)}))
    check_every_question(board, counts_by_k(board), 31, 1000)


@pytest.mark.parametrize(
    "board, k, count",
    [
        ("11x11", None, 96325314726538906164),  # OEIS A141243
        ("14x14", None, 45480806737377995771543610802659),  # OEIS A141243
        ("8x8", 13, 13660238780),  # OEIS A244081
        ("20x20", 2, 78432),  # OEIS A172132
        ("13x13", 6, 16676946372),  # OEIS A178499
    ],
)
def test_published(board, k, count):
    assert count_placements(board, k) == count


@pytest.mark.parametrize("board, k", [("6x100", 20), ("3x400", None), ("4x70", 100), ("2x500", 300), ("7x9", None)])
def test_methods_agree_on_long_counts_and_every_kind_of_modulus(board, k):
    exact = count_placements(board, k, method="row-pairs")
    assert count_placements(board, k) == exact
    for mod in [*MODULI, exact, exact + 1, 10**5000]:
        assert count_placements(board, k, mod=mod) == exact % mod


@pytest.mark.parametrize(
    "board, k, mod, count",
    [
        ("1e50", 0, None, 1),
        ("1e50", 1, None, 10**100),
        ("1e50", None, 1, 0),
        ("200x200", 20001, None, 0),
        ("1001x1001", 501002, None, 0),
        ("8x8", 10**30, None, 0),
        ("1x1e18", 2, None, math.comb(10**18, 2)),
        ("1e18x1", 10**18 - 2, None, math.comb(10**18, 2)),
        ("1x1e18", 10**18 + 1, None, 0),
        ("1x1e18", None, 10**9 + 7, pow(2, 10**18, 10**9 + 7)),
        ("1x5", None, 1000, 32),
    ],
)
def test_answers_that_need_no_sweep(board, k, mod, count):
    assert count_placements(board, k, mod=mod) == count


@pytest.mark.parametrize(
    "ask, cause",
    [
        (lambda: count_placements("1x1e18", 10**17), "digits"),
        (lambda: placement_counts("1x1e9"), "every k"),
        (lambda: count_placements("11x11", method="row-pairs"), "up to 10 squares"),
        (lambda: count_placements("3x1e18", method="row-pairs", mod=7), "days"),
        (lambda: largest_placements("3x1e18", method="row-pairs"), "days"),
    ],
)
def test_out_of_reach(ask, cause):
    with pytest.raises(LimitExceeded, match=cause):
        ask()


@pytest.mark.parametrize(
    "options",
    [{"k": -1}, {"k": 2.0}, {"k": True}, {"mod": 0}, {"mod": 1e9}, {"method": "guess"}, {"piece": "dragon"}],
    ids=str,
)
def test_bad_arguments(options):
    with pytest.raises(InvalidInput):
        count_placements("4x4", **options)


def test_numpy_integers_in_and_plain_integers_out():
    count = count_placements(Board(np.int8(4), np.int8(4)), np.int8(3), mod=np.int64(1000))
    assert (count, type(count)) == (276, int)
    assert {type(count) for count in [*placement_counts("2x9"), *largest_placements("5x5")]} == {int}


def test_threads_count_different_boards_at_once():
    sizes = [f"{rows}x9" for rows in range(3, 10)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(placement_counts, sizes)) == [placement_counts(size) for size in sizes]
