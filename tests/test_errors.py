import pickle
from fractions import Fraction
from http import HTTPStatus

import numpy as np
import pytest

from caracole.errors import Impossible, InvalidInput, LimitExceeded, Place, describe, whole_number
from caracole.messages import Wording


def test_an_error_shows_cause_place_and_mend():
    error = InvalidInput("No {what}.\nMend it.", what="good", place=Place("AB+=C", 2, 4))
    assert str(error) == "No good.\n  AB+=C\n    ^^\nMend it."
    assert describe(error, Wording({"No {what}.\nMend it.": "不行。\n请改。"})) == "不行。\n  AB+=C\n    ^^\n请改。"
    assert isinstance(error, ValueError)


@pytest.mark.parametrize(
    "place, excerpt",
    [
        (Place("数学+好", 3, 4), "  数学+好\n       ^^"),
        (Place("A=B\r\nC?D\r\n", 6, 7), "  2 | C?D\n       ^"),
        (Place("A+", 2, 2), "  A+\n    ^"),
        (Place("\t?", 1, 2), "   ?\n   ^"),
        (Place("a" * 99 + "?" + "b" * 99, 99, 100), f"  ...{'a' * 36}?{'b' * 35}...\n{' ' * 41}^"),
    ],
)
def test_the_mark_stands_under_the_place(place, excerpt):
    assert place.excerpt() == excerpt


def test_control_characters_do_not_reach_the_terminal():
    assert "\x1b" not in str(InvalidInput("{typed}\n{typed}", typed="\x1b[2J", place=Place("\x1b[2J", 0, 1)))


@pytest.mark.parametrize(
    "error",
    [InvalidInput("{n}", n=1, place=Place("x", 0, 1)), Impossible("{n}", n=2, reason=HTTPStatus.OK), LimitExceeded("")],
)
def test_errors_can_cross_between_processes(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


def test_numpy_integers_become_plain_ones():
    assert type(whole_number(np.uint8(3), "k", least=3)) is int


@pytest.mark.parametrize(
    "value",
    [True, 2.0, "2", None, np.array([1, 2]), np.float64(2), Fraction(10**5000, 3)],
    ids=lambda v: type(v).__name__,
)
def test_anything_else_is_refused_by_name(value):
    with pytest.raises(InvalidInput, match="k must be a whole number"):
        whole_number(value, "k")
