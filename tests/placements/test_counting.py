import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caracole import Board, InvalidInput, LimitExceeded, count_placements, placement_counts
from caracole.board.pieces import KNIGHT, leaper
from caracole.placements.algebra import polynomials
from caracole.placements.attacks.bounds import capacity
from caracole.placements.limits import MOST_DIGITS
from tests.placements.asking import largest_placements
from tests.placements.oracle import MODULI, boards, counts_by_k, leaps


def check_every_question(board, expected, k, mod, **options):
    assert placement_counts(board, **options) == expected
    assert largest_placements(board, **options) == (len(expected) - 1, expected[-1])
    assert count_placements(board, **options) == sum(expected)
    assert count_placements(board, mod=mod, **options) == sum(expected) % mod
    assert count_placements(board, k, **options) == sum(expected[k : k + 1])
    assert count_placements(board, k, mod=mod, **options) == sum(expected[k : k + 1]) % mod


@given(boards(), st.integers(0, 20), st.integers(1, 50))
def test_knights_on_any_board(board, k, mod):
    check_every_question(board, counts_by_k(board), k, mod)


@settings(max_examples=120)
@given(boards(), leaps(), st.integers(0, 12), st.integers(1, 50))
def test_any_leaper_on_any_board(board, leaps, k, mod):
    check_every_question(board, counts_by_k(board, leaps), k, mod, piece=leaper("fairy", *leaps))


@given(boards(wraps=(None, "cylinder"), longest=5), leaps(reach=2), st.integers(0, 12), st.integers(1, 50))
def test_row_pairs(board, leaps, k, mod):
    check_every_question(board, counts_by_k(board, leaps), k, mod, piece=leaper("fairy", *leaps), method="row-pairs")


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


def test_polynomials_multiplied_in_pieces(monkeypatch):
    monkeypatch.setattr(polynomials, "SLICE_BITS", 40)
    check_every_question(Board(2, 31), counts_by_k(Board(2, 31)), 17, 97)


def test_the_bound_is_reached_by_knights_on_rectangles():
    for rows in range(1, 9):
        for cols in range(rows, 13):
            assert capacity(Board(rows, cols), KNIGHT) == largest_placements(Board(rows, cols))[0]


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


@pytest.mark.parametrize("squares", [3000, 15014, 15015, 10**30])
@pytest.mark.parametrize("k", [1000, 1001, 2500])
def test_long_binomials(squares, k):
    assert count_placements(Board(1, squares), k) == math.comb(squares, k)


def test_the_longest_count():
    squares = int(MOST_DIGITS / math.log10(2))
    assert count_placements(Board(1, squares - 10)).bit_length() == squares - 9
    with pytest.raises(LimitExceeded, match="digits"):
        count_placements(Board(1, squares + 10))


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


def test_the_widest_row_pairs():
    assert count_placements("10x10", 2, method="row-pairs") == 4662  # OEIS A172132


@pytest.mark.parametrize(
    "options",
    [{"k": -1}, {"k": 2.0}, {"k": True}, {"mod": 0}, {"mod": 1e9}, {"method": "guess"}, {"piece": "dragon"}],
    ids=str,
)
def test_bad_arguments(options):
    with pytest.raises(InvalidInput):
        count_placements("4x4", **options)


def test_row_pairs_refuses_a_torus():
    with pytest.raises(InvalidInput, match="does not serve"):
        count_placements(Board(4, 4, "torus"), method="row-pairs")


def test_numpy_integers_in_and_plain_integers_out():
    count = count_placements(Board(np.int8(4), np.int8(4)), np.int8(3), mod=np.int64(1000))
    assert (count, type(count)) == (276, int)
    assert {type(count) for count in [*placement_counts("2x9"), *largest_placements("5x5")]} == {int}


def test_threads_count_different_boards_at_once():
    sizes = [f"{rows}x9" for rows in range(3, 10)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(placement_counts, sizes)) == [placement_counts(size) for size in sizes]
