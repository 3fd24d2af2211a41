import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caracole.integers import MOST_DIGITS, decimal_text, decimal_value, integer_in


@pytest.fixture
def strictest_python():
    usual = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(640)
    yield
    sys.set_int_max_str_digits(usual)


@pytest.mark.parametrize("length", [1, 541, 542, 543, 599, 600, 601, 641, 4301, 20_000])
def test_integers_of_any_length_go_to_text_and_back(length, strictest_python):
    assert decimal_text(10**length - 1) == "9" * length
    assert decimal_text(1 - 10**length) == "-" + "9" * length
    assert decimal_value("00" + "9" * length) == 10**length - 1


@pytest.mark.parametrize(
    "text, number",
    [
        (" 12\n", 12),
        ("１２", 12),
        ("−4", -4),
        ("+007", 7),
        ("1_000", 1000),
        ("1,000,000", 10**6),
        ("1E23", 10**23),
        ("1e+3", 1000),
        ("2.50e1", 25),
        ("10 ^ 9 + 7", 10**9 + 7),
        ("2**61-1", 2**61 - 1),
        ("10⁹＋7", 10**9 + 7),
        ("-2^2", -4),
        ("1^999999999", 1),
    ],
)
def test_whole_numbers_are_read_exactly(text, number):
    assert integer_in(text) == number


@pytest.mark.parametrize("text", ["", "-", "2.5", "2.55e1", "1e-3", "1,00", "1 2", "3+4", "0x10", "nan", "2^3^4"])
def test_other_text_is_no_number(text):
    assert integer_in(text) is None


def test_the_limit_on_digits_is_exact():
    assert integer_in("9" * MOST_DIGITS) == integer_in("+" + "9" * MOST_DIGITS) == 10**MOST_DIGITS - 1
    assert integer_in("3^20959") == 3**20959  # 10,000 digits
    for text in ("1" + "0" * MOST_DIGITS, "1e10000", "10^10000", "3^20960", "9^999999999", "1" + " " * 10**6 + "1"):
        assert integer_in(text) is None


@given(st.integers())
def test_what_python_prints_reads_back(number):
    assert integer_in(str(number)) == integer_in(f"{number:,}") == number
