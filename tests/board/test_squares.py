import pytest

from caracole import Board, InvalidInput
from caracole.board.squares import algebraic_name, parse_square


@pytest.mark.parametrize("text", ["8,2", "b1", "B1", "(8, 2)", "[8,2]", "８，２", " 8 2 ", "（8，2）", "8e0,2"])
def test_spellings(text):
    assert parse_square(text, Board(8, 8)) == (7, 1)


@pytest.mark.parametrize("text", ["", "8", "0,0", "9,1", "i1", "a0", "a9", "1,2,3", "1b", "a,b", "1.5,2", "1,1"])
def test_what_is_no_usable_square(text):
    with pytest.raises(InvalidInput):
        parse_square(text, Board(8, 8, holes={(0, 0)}))


def test_naming_and_reading_are_inverses():
    board = Board(3, 800)
    assert [parse_square(algebraic_name(square, 3), board) for square in board.squares()] == list(board.squares())
    assert algebraic_name((0, 702), 3) == "aaa3"
