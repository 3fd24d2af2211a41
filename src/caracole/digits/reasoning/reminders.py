"""The ground rules that a deduction leans on: no leading zero, no division by zero, and digits that are taken.

Each is forgotten in turn. If the clue finds the same without it, the reader need not hear of it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from caracole.digits.reasoning.clue import Finding
from caracole.digits.reasoning.engine import Deduction, Engine
from caracole.digits.reasoning.formulas import Slot
from caracole.digits.reasoning.knowledge import Knowledge
from caracole.digits.reasoning.sheet import Sheet
from caracole.messages import Message


def reminders(engine: Engine, deduction: Deduction) -> tuple[Deduction, list[Message]]:
    """Return the deduction as made from the fewest ground rules, and those rules in words."""
    if deduction.clue.minds_ground_rules:
        return deduction, []
    known, needed = deduction.before, list[_Ban]()
    for ban in _bans(known, deduction.clue.slots):
        plainer = engine.apply(deduction.clue, deduction.before.forgetting(ban.digit, ban.slot))
        if plainer and _is_as_good(plainer.finding, deduction.finding):
            deduction = deduction._replace(before=plainer.before)
        else:
            needed.append(ban)
    return deduction, list(_sentences(known.sheet, needed))


class _Ban(NamedTuple):
    slot: Slot
    digit: int


def _bans(known: Knowledge, slots: Sequence[Slot]) -> list[_Ban]:
    """Return the digits that only a ground rule keeps out of these slots."""
    return [_Ban(slot, digit) for slot in slots for digit in known.stated[slot] if digit not in known.options[slot]]


def _is_as_good(plainer: Finding, finding: Finding) -> bool:
    return finding.follows_from(plainer) and len(plainer.ways) == len(finding.ways)


def _sentences(sheet: Sheet, bans: Sequence[_Ban]) -> Iterator[Message]:
    leaders = [slot for slot, digit in bans if digit == 0 and slot in sheet.leaders]
    divisors = [slot for slot, digit in bans if digit == 0 and slot in sheet.divisors - sheet.leaders]
    if leaders:
        yield Message("A number can't start with 0, so {names:and} can't be 0.", names=sheet.names_of(leaders))
    if divisors:
        yield Message("We can't divide by 0, so {names:and} can't be 0.", names=sheet.names_of(divisors))
    taken = [ban for ban in bans if ban.digit or ban.slot not in (*leaders, *divisors)]
    digits = [sheet.digit_text(digit) for digit in sorted({ban.digit for ban in taken})]
    if len(digits) == 1:
        names = sheet.names_of(ban.slot for ban in taken)
        yield Message("{names:and} can't be {digit}, which is already taken.", names=names, digit=digits[0])
    elif digits:
        yield Message("The digits {digits:and} are already taken.", digits=digits)
