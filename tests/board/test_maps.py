import pytest
from hypothesis import given
from hypothesis import strategies as st

from caracole import Board, InvalidInput

EXPECTED = Board(2, 3, holes={(0, 2), (1, 0)})


@pytest.mark.parametrize(
    "text",
    [
        "..#/#..",
        "..*\nx..\n",
        "\ufeff..X\r\n\r\n#..\r\n",
        "..#\r#..",
        "  . . #\n  # . .",
        "110\n011",
        "1,1,0\n0,1,1",
        "1, 1, 0,\n0, 1, 1,",
        "1\t1\t0\n0\t1\t1",
        "[[1, 1, 0], [0, 1, 1]]",
        '"..#"\n"#.."',
        "１１０\n０１１",
        "2 3\n1 1 0\n0 1 1",
        "2x3\n..#\n#..",
        "|.|.|#|\n|#|.|.|",
    ],
)
def test_maps_as_people_save_them(text):
    assert Board.from_map(text) == EXPECTED


def test_usable_characters():
    assert Board.from_map("PPH/HPP", usable="P") == Board.from_map("ab./.ba", usable="ab") == EXPECTED
    assert Board.from_map("  #/#  ", usable=" ") == EXPECTED


def test_a_row_of_bits_is_not_taken_for_a_size():
    assert Board.from_map("1\n1") == Board(2, 1)
    assert Board.from_map("##/##").area == 0


@pytest.mark.parametrize(
    "text, usable, words",
    [
        ("...\n..\n...", None, "Row 2 of the map has 2 squares"),
        ("PH/HP", None, "`usable`"),
        ("..0/...", None, "`usable`"),
        ("My board\n...\n...", None, "no title"),
        (".. .\n. ..", None, "Row 1 .* gap"),
        ("1,,1\n,1,1,,1", None, "Row 1 .* gap"),
        ("PH/HP", "p", "case"),
        (" \n", None, "empty"),
    ],
)
def test_faults_are_named(text, usable, words):
    with pytest.raises(InvalidInput, match=words):
        Board.from_map(text, usable=usable)


@given(st.text(".#01x /,\n\r\t[]2P", max_size=20), st.sampled_from([None, "P", " ", "", "]"]))
def test_any_text_is_a_board_or_bad_input(text, usable):
    try:
        board = Board.from_map(text, usable=usable)
    except InvalidInput as error:
        assert "map" in str(error)
    else:
        assert board.rows * board.cols <= len(text)
