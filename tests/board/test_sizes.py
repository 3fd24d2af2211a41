import pytest

from caracole import InvalidInput
from caracole.board.sizes import parse_size


@pytest.mark.parametrize(
    "text", ["6x100", "6X100", "6×100", "6*100", " 6 x 100\n", "６ｘ１００", "6x1e2", "6*10**2", "6×10²"]
)
def test_every_spelling_is_the_same_size(text):
    assert parse_size(text) == (6, 100)


def test_one_side_is_a_square_and_is_exact():
    assert parse_size("1e100") == parse_size("10**100") == (10**100, 10**100)


@pytest.mark.parametrize(
    "text, cause, marked",
    [
        ("eight", "whole number", "eight"),
        ("6x", "whole number", ""),
        ("6x7x8", "whole number", "7x8"),
        ("2.5x4", "whole number", "2.5"),
        ("0x5", "at least one row", "0"),
        ("5x-1", "at least one row", "-1"),
        ("3x10^100+1", "too long", "10^100+1"),
    ],
)
def test_the_bad_side_is_marked(text, cause, marked):
    with pytest.raises(InvalidInput, match=cause) as refusal:
        parse_size(text)
    place = refusal.value.place
    assert place.text[place.start : place.end] == marked
