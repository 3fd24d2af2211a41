"""The compiled path, forced onto boards that the oracle can count."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caracole import Board, LimitExceeded, Watch, count_placements, placement_counts
from caracole.board.pieces import leaper
from caracole.placements.crew import Crew
from caracole.placements.sweep import driver, transitions
from caracole.runtime.job import Job
from tests.placements.asking import largest_placements
from tests.placements.oracle import MODULI, boards, counts_by_k, leaps


@pytest.fixture(params=[{"COMPILE_ABOVE": 0}, {"COMPILE_ABOVE": 3000}, {"SLICE_ADDITIONS": 50}, {"BLOCK_STATES": 32}])
def forced(request, monkeypatch):
    """Compile from the start, or from part of the way; cut by limbs; cut into blocks."""
    for name, value in request.param.items():
        monkeypatch.setattr(driver if hasattr(driver, name) else transitions, name, value)


@pytest.mark.usefixtures("forced")
@given(boards(longest=5), leaps(), st.integers(2, 8))
def test_any_leaper_on_any_board(board, leaps, k):
    expected, piece = counts_by_k(board, leaps), leaper("fairy", *leaps)
    assert placement_counts(board, piece=piece) == expected
    assert count_placements(board, piece=piece) == sum(expected)
    assert count_placements(board, k, piece=piece) == sum(expected[k : k + 1])
    assert largest_placements(board, piece=piece) == (len(expected) - 1, expected[-1])


@pytest.mark.usefixtures("forced")
def test_counts_of_several_limbs():
    expected = counts_by_k(Board(4, 110))
    assert placement_counts("4x110") == expected
    for mod in MODULI[1::3]:
        assert count_placements("4x110", mod=mod) == sum(expected) % mod
        assert count_placements("4x110", 80, mod=mod) == expected[80] % mod


def test_kernels_stay_inside_their_arrays(python):
    code = (
        "from caracole import count_placements, placement_counts\n"
        "from caracole.placements.sweep import driver, transitions\n"
        "driver.COMPILE_ABOVE, transitions.BLOCK_STATES = 0, 32\n"
        "print(count_placements('4x45'), count_placements('4x45', 3), *placement_counts('4x45'))"
    )
    expected = counts_by_k(Board(4, 45))
    done = python("-c", code, NUMBA_BOUNDSCHECK="1")
    assert done.out.split() == [str(count) for count in (sum(expected), expected[3], *expected)], done.err


def test_progress_rises_and_a_cancelled_job_stops_at_the_next_square():
    shares = []

    def report(progress):
        shares.append(progress.fraction)
        if len(shares) == 30:
            watch.cancel()

    watch = Watch(on_progress=report)
    with pytest.raises(LimitExceeded, match="cancelled"):
        count_placements("8x8", watch=watch)
    assert shares == [square / 64 for square in range(30)]


def test_a_failure_in_any_thread_reaches_the_caller():
    with Crew(Job()) as crew:
        assert crew.map(abs, range(-50, 0)) == list(range(50, 0, -1))
        for zero in range(8):
            with pytest.raises(ZeroDivisionError):
                crew.map(lambda number: 1 // number, range(-zero, 50))
