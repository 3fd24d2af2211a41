"""The games: use every number to hit the target, or Countdown, where any of them may come as near as they can."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

from caracole.errors import InvalidInput
from caracole.messages import Message
from caracole.runtime import Watch, as_watch
from caracole.targets.arithmetic import Rules, Value
from caracole.targets.expression import Expression, Writing
from caracole.targets.numbers import Given, Number, read_hand, read_number
from caracole.targets.search import Hand, Identity, Search, parts


class NoWay(Enum):
    EXHAUSTIVE_SEARCH = auto()
    NEEDS_FRACTIONS = auto()


def make_target(
    numbers: Iterable[Given] | str,
    target: Given = 24,
    *,
    whole_steps: bool = False,
    countdown: bool = False,
    watch: Watch | None = None,
) -> list[Expression]:
    """Return each different way to make the target from up to six numbers with + − × ÷, the neatest first.

    Every number is used once, and arithmetic is exact. Two ways are the same if they are the same rational function
    of the numbers, equal numbers being one variable. Each is written with the fewest brackets. The list is empty if
    there is no way.

    With `whole_steps`, every step must give 0, 1, 2 and so on. With `countdown`, every step must give 1 or more,
    numbers may be left out, and if the target can't be made the ways are those to the nearest values.

    >>> make_target([3, 3, 8, 8])
    [<Expression 8 / (3 - 8 / 3)>]
    >>> make_target([3, 3, 8, 8], whole_steps=True)
    []
    >>> [(str(way), int(way.value)) for way in make_target("2 5 K", 100, countdown=True)]
    [('(2 + 5) * 13', 91)]
    """
    hand, goal = read_hand(numbers), read_number(target)
    return play(hand, goal, chosen_rules(whole_steps, countdown), as_watch(watch))


def chosen_rules(whole_steps: bool, countdown: bool) -> Rules:
    return Rules.COUNTDOWN if countdown else Rules.WHOLE_STEPS if whole_steps else Rules.FRACTIONS


def play(numbers: Sequence[Number], target: Number, rules: Rules, watch: Watch) -> list[Expression]:
    """Do the work of `make_target` on numbers that have been read."""
    _check_allowed([*numbers, target], rules)
    watch.check()
    search = Search(numbers, rules, watch)
    hands = parts(search.hand) if rules is Rules.COUNTDOWN else [search.hand]
    found = _different_ways(search, hands, [target.value], watch)
    if not found and rules is Rules.COUNTDOWN:
        values = {value for hand in hands for value in search.values(hand)}
        miss = min(abs(int(value - target.value)) for value in values)
        found = _different_ways(search, hands, [target.value - miss, target.value + miss], watch)
    return found


def _different_ways(search: Search, hands: list[Hand], goals: list[Value], watch: Watch) -> list[Expression]:
    neatest: dict[Identity, tuple[Writing, Value]] = {}
    for goal in goals:
        for hand in hands:
            for identity, writing in search.ways(hand, goal):
                watch.check()
                neatest[identity] = min(neatest.get(identity, (writing, goal)), (writing, goal))
    expressions: list[Expression] = []
    for writing, value in sorted(neatest.values()):
        watch.progress(Message("Writing out the ways"), len(expressions), len(neatest))
        expressions.append(writing.finished(value))
    return expressions


def _check_allowed(numbers: Sequence[Number], rules: Rules) -> None:
    for number in numbers:
        if rules.allow(number.value):
            continue
        if rules is Rules.COUNTDOWN:
            raise InvalidInput(
                "Countdown takes whole numbers from 1 up, not {number}.\nChange it, or leave out --countdown.",
                number=number.text,
            )
        raise InvalidInput(
            "Whole steps take whole numbers from 0 up, not {number}.\nChange it, or leave out --whole-steps.",
            number=number.text,
        )
