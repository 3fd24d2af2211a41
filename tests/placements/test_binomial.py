import math

import pytest

from caracole import Board, LimitExceeded, count_placements
from caracole.placements.limits import MOST_DIGITS


@pytest.mark.parametrize("squares", [3000, 15014, 15015, 10**30])
@pytest.mark.parametrize("k", [1000, 1001, 2500])
def test_long_binomials(squares, k):
    assert count_placements(Board(1, squares), k) == math.comb(squares, k)


def test_the_longest_count():
    squares = int(MOST_DIGITS / math.log10(2))
    assert count_placements(Board(1, squares - 10)).bit_length() == squares - 9
    with pytest.raises(LimitExceeded, match="digits"):
        count_placements(Board(1, squares + 10))
