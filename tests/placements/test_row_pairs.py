import pytest
from hypothesis import given
from hypothesis import strategies as st

from caracole import Board, InvalidInput, count_placements
from caracole.board.pieces import leaper
from tests.placements.asking import check_every_question
from tests.placements.oracle import boards, counts_by_k, leaps


@given(boards(wraps=(None, "cylinder"), longest=5), leaps(reach=2), st.integers(0, 12), st.integers(1, 50))
def test_row_pairs(board, leaps, k, mod):
    check_every_question(board, counts_by_k(board, leaps), k, mod, piece=leaper("fairy", *leaps), method="row-pairs")


def test_the_widest_row_pairs():
    assert count_placements("10x10", 2, method="row-pairs") == 4662  # OEIS A172132


def test_row_pairs_refuses_a_torus():
    with pytest.raises(InvalidInput, match="does not serve"):
        count_placements(Board(4, 4, "torus"), method="row-pairs")
