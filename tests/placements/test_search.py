import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caracole import Board, LimitExceeded, Watch, count_placements, placement_counts
from caracole.placements.search import descent, driver
from tests.placements.oracle import boards, counts_by_k
from tests.placements.riders.checks import LEAPERS, MODULI, QUEEN, RIDERS, check_every_ask, piece_of


@given(boards(longest=5), RIDERS | LEAPERS, st.integers(0, 8), MODULI)
def test_any_piece_on_any_board(board, moves, k, mod):
    check_every_ask(board, moves, counts_by_k(board, *moves), k, mod, method="search")


@pytest.fixture
def compiled(monkeypatch):
    monkeypatch.setattr(driver, "PYTHON_VISITS", 0)
    monkeypatch.setattr(driver, "_FEWEST_TASKS", 2)
    monkeypatch.setattr(descent, "WORDS_PER_SLICE", 5000)


@pytest.mark.parametrize(
    "board, moves",
    [
        (Board(5, 6), ([(1, 2)], [])),
        (Board(4, 6, "cylinder"), ([], [(1, 2)])),
        (Board(6, 8, "torus"), ([(1, 2)], [(0, 1)])),
        (Board(7, 10, holes=frozenset({(0, 3), (4, 4)})), QUEEN),
        (Board(70, 3), QUEEN),
    ],
)
def test_machine_code(compiled, board, moves):
    check_every_ask(board, moves, counts_by_k(board, *moves), 3, 1000, method="search")


@pytest.mark.parametrize("board, piece", [("7x7", "queen"), ("5x5", "king"), (Board(6, 6, "torus"), "princess")])
def test_machine_code_on_orbits(compiled, monkeypatch, board, piece):
    options = {"piece": piece, "up_to_symmetry": True, "method": "search"}
    by_k, of_five = placement_counts(board, **options), count_placements(board, 5, **options)
    monkeypatch.undo()
    assert by_k == placement_counts(board, **options)
    assert of_five == by_k[5]


@pytest.mark.parametrize(
    "board, piece, k, count",
    [
        (Board(13, 13), "queen", 13, 73712),  # OEIS A000170
        (Board(13, 13, "torus"), "queen", 13, 4524),  # OEIS A051906
        (Board(13, 13), "amazon", 13, 1876),  # OEIS A051223
        (Board(17, 17), "nightrider", 3, 3044992),  # OEIS A173429
    ],
)
def test_published(board, piece, k, count):
    assert count_placements(board, k, piece=piece, threads=2) == count


@given(boards(longest=9), RIDERS)
def test_pairs(board, moves):
    options = {"piece": piece_of(moves), "k": 2}
    assert count_placements(board, method="pairs", **options) == count_placements(board, method="search", **options)


@pytest.mark.parametrize("n", [1000, 10**30])
def test_two_queens_on_a_huge_board(n):
    assert count_placements(Board(n, n), 2, piece="queen") == n * (n - 1) * (n - 2) * (3 * n - 1) // 6  # OEIS A036464


@pytest.mark.parametrize(
    "board, moves",
    [
        (Board(1, 9), QUEEN),
        (Board(3, 17), QUEEN),
        (Board(16, 4), QUEEN),
        (Board(4, 24), ([(1, 2)], [(0, 1), (1, 1)])),
        (Board(3, 14), ([], [(0, 1), (1, 2)])),
        (Board(3, 11), ([], [(1, 2)])),
        (Board(12, 4, holes=frozenset({(5, 1)})), ([(1, 2)], [(1, 1)])),
    ],
)
def test_narrow_boards(board, moves):
    check_every_ask(board, moves, counts_by_k(board, *moves), 3, 1000, method="narrow")


def test_three_queens_on_a_huge_strip():
    n = 10**18
    assert count_placements(Board(3, n), 3, piece="queen") == (n - 3) * (n * n - 6 * n + 12)  # OEIS A061989


@pytest.mark.parametrize(
    "board, k, words", [("30x30", 30, "days.*\n.*pieces on"), ("1000x1000", 5, "squares"), ("1e100", None, "squares")]
)
def test_hopeless_jobs_are_refused(board, k, words):
    with pytest.raises(LimitExceeded, match=words):
        count_placements(board, k, piece="queen")


def test_the_time_limit():
    with pytest.raises(LimitExceeded, match="time limit"):
        count_placements("19x19", 19, piece="queen", watch=Watch(0.6))


def test_small_jobs_never_load_numba():
    program = "import caracole, sys; caracole.count_placements('8x8', 8, piece='Q'); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize("side", [15, 16, 21])
def test_three_queens_by_their_polynomial(side):
    options = {"board": Board(side, side), "k": 3, "piece": "queen"}
    assert count_placements(method="few-queens", **options) == count_placements(method="search", **options)
