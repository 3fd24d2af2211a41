import pytest

from caracole import Board, count_placements
from tests.placements.asking import check_piece
from tests.placements.oracle import BISHOP, counts_by_k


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
    check_piece(board, BISHOP, counts_by_k(board, *BISHOP), 3, 12, method="bishops")


def test_three_on_a_huge_board():
    n = 10**18  # OEIS A172124, for an even side
    assert (
        count_placements(Board(n, n), 3, piece="bishop")
        == n * (n - 2) * (2 * n**4 - 4 * n**3 + 7 * n**2 - 6 * n + 4) // 12
    )
