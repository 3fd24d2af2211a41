"""The ground rules that a deduction leans on: no leading zero, no division by zero, and digits that are taken.

Each is forgotten in turn. If the clue finds the same without it, the reader need not hear of it.
"""

from collections.abc import Iterator

from caracole.digits.reasoning.engine import Deduction, Engine
from caracole.digits.reasoning.formulas import Slot
from caracole.digits.reasoning.knowledge import Knowledge
from caracole.messages import Message


def reminders(engine: Engine, deduction: Deduction) -> tuple[Deduction, list[Message]]:
    """Return the deduction as made from the fewest ground rules, and those rules in words."""
    if deduction.clue.minds_ground_rules:
        return deduction, []
    known, sheet = deduction.before, deduction.before.sheet
    zeros: list[Slot] = []
    taken: dict[int, None] = {}
    for digit, slots, is_zero_rule in _exclusions(deduction):
        plainer = engine.apply(deduction.clue, deduction.before.forgetting(digit, slots))
        if plainer and _is_as_good(plainer, deduction):
            deduction = plainer
        elif is_zero_rule:
            zeros += slots
        else:
            taken[digit] = None
    leaders = [slot for slot in zeros if slot in sheet.leaders]
    return deduction, list(_sentences(known, leaders, [slot for slot in zeros if slot not in leaders], list(taken)))


def _exclusions(deduction: Deduction) -> Iterator[tuple[int, list[Slot], bool]]:
    known, sheet = deduction.before, deduction.before.sheet
    slots = [slot for slot in deduction.clue.slots if slot in sheet.unknowns]
    for digit in range(sheet.base):
        barred = [slot for slot in slots if digit in known.stated[slot] and digit not in known.options[slot]]
        nonzero = [slot for slot in barred if digit == 0 and (slot in sheet.leaders or slot in sheet.divisors)]
        if len(nonzero) < len(barred):
            yield digit, barred, False
        else:
            yield from ((digit, [slot], True) for slot in nonzero)


def _is_as_good(plainer: Deduction, deduction: Deduction) -> bool:
    new, old = plainer.finding, deduction.finding
    is_same = all(new.kept.get(slot) == digits for slot, digits in old.kept.items())
    return is_same and plainer.is_contradiction == deduction.is_contradiction and len(new.ways) == len(old.ways)


def _sentences(known: Knowledge, leaders: list[Slot], divisors: list[Slot], taken: list[int]) -> Iterator[Message]:
    sheet = known.sheet
    if leaders:
        yield Message("A number can't start with 0, so {names:and} can't be 0.", names=sheet.names_of(leaders))
    if divisors:
        yield Message("We can't divide by 0, so {names:and} can't be 0.", names=sheet.names_of(divisors))
    digits = list(map(sheet.digit_text, taken))
    if len(taken) == 1:
        yield Message("The digit {digit} is already taken.", digit=digits[0])
    elif taken:
        yield Message("The digits {digits:and} are already taken.", digits=digits)
