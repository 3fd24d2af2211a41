import pytest

from caracole import InvalidInput
from caracole.board.pieces import KNIGHT, as_piece, leaper


def test_a_knight_has_its_eight_moves():
    assert list(KNIGHT.moves) == [(a, b) for a in range(-2, 3) for b in range(-2, 3) if abs(a * b) == 2]


@pytest.mark.parametrize("leaps, moves, reach", [([(1, 1)], 4, 1), ([(3, 0)], 4, 3), ([(0, 1), (1, 0), (1, 4)], 12, 4)])
def test_each_move_is_listed_once(leaps, moves, reach):
    piece = leaper("fairy", *leaps)
    assert (len(piece.moves), piece.reach) == (moves, reach)


@pytest.mark.parametrize("name", ["knight", " Knights ", "马", KNIGHT])
def test_names(name):
    assert as_piece(name) is KNIGHT


@pytest.mark.parametrize("name", ["nite", "", None, ["knight"]])
def test_an_unknown_name_is_answered_with_the_known(name):
    with pytest.raises(InvalidInput, match="Choose knight"):
        as_piece(name)
