import re
from fractions import Fraction
from itertools import islice

import pytest

from caracole import Watch, make_target
from caracole.runtime.chance import Chance
from caracole.targets.hands import LEVELS, deal, graded


@pytest.mark.parametrize(
    "cards, level",
    [
        ((6, 6, 6, 6), "easy"),  # only adding
        ((1, 1, 3, 8), "easy"),
        ((1, 1, 5, 5), "easy"),  # (5 + 1) × (5 − 1)
        ((3, 3, 3, 3), "medium"),  # 27 − 3
        ((4, 4, 10, 10), "hard"),  # 96 ÷ 4
        ((1, 5, 5, 5), "hard"),  # a fraction
        ((1, 1, 1, 1), None),
    ],
)
def test_levels(cards, level):
    hand = graded(cards)
    assert (hand and hand.level) == level


@pytest.mark.parametrize("level", LEVELS)
def test_dealt_hands_differ_and_their_ways_are_right(level):
    hands = list(islice(deal(level, Chance(2), Watch()), 8))
    assert len({hand.cards for hand in hands}) == 8
    for hand in hands:
        assert hand.level == level
        assert sorted(map(int, re.findall(r"\d+", hand.way))) == list(hand.cards)
        assert eval(re.sub(r"\d+", r"F(\g<0>)", hand.way), {"F": Fraction}) == 24  # noqa: S307


def test_a_hand_is_graded_just_when_it_can_be_made():
    chance = Chance(1)
    for _ in range(25):
        cards = [chance.between(1, 13) for _ in range(4)]
        assert bool(graded(cards)) == bool(make_target(cards))
