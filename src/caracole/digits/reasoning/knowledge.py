"""The digits that are still possible in each slot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from caracole.digits.reasoning.formulas import Slot
from caracole.digits.reasoning.sheet import Digits, Sheet


@dataclass(frozen=True)
class Knowledge:
    """`stated` has what the steps have said so far. `options` also lacks what the ground rules forbid.

    The ground rules need no step of their own: no leading zero, no division by zero, and no digit that is taken.
    A slot is *known* only once a step has stated its digit, and *open* until then.
    """

    sheet: Sheet
    stated: tuple[Digits, ...]
    options: tuple[Digits, ...]

    @classmethod
    def at_start(cls, sheet: Sheet) -> "Knowledge":
        nonzero = sheet.leaders | sheet.divisors
        options = (_without(digits, 0) if slot in nonzero else digits for slot, digits in enumerate(sheet.start))
        return cls(sheet, tuple(sheet.start), tuple(options))

    def digit(self, slot: Slot) -> int | None:
        return self.stated[slot][0] if len(self.stated[slot]) == 1 else None

    def open(self, slots: Iterable[Slot]) -> list[Slot]:
        return [slot for slot in dict.fromkeys(slots) if len(self.stated[slot]) > 1]

    def trials(self, slots: Iterable[Slot]) -> int:
        """Return how many fillings of these slots there are to try."""
        return prod(len(self.options[slot]) for slot in set(slots))

    def fillings(self, slots: Sequence[Slot]) -> Iterator[list[int]]:
        """Yield a digit for every slot, trying each option for these. The same list is yielded each time."""
        digits = [stated[0] for stated in self.stated]
        for choice in product(*(self.options[slot] for slot in slots)):
            for slot, digit in zip(slots, choice, strict=True):
                digits[slot] = digit
            yield digits

    def narrowed(self, kept: Mapping[Slot, Digits]) -> "Knowledge":
        """Return what is known once these slots keep only these digits."""
        stated, options = list(self.stated), list(self.options)
        for slot, digits in kept.items():
            stated[slot] = digits
            options[slot] = tuple(digit for digit in options[slot] if digit in digits)
            if len(digits) == 1:
                for rival in self._rivals(slot, stated):
                    if digits[0] in options[rival]:
                        options[rival] = _without(options[rival], digits[0])
        return Knowledge(self.sheet, tuple(stated), tuple(options))

    def forgetting(self, digit: int, slot: Slot) -> "Knowledge":
        """Return what would be known if the ground rules did not keep a digit out of a slot."""
        options = list(self.options)
        options[slot] = tuple(sorted({digit, *options[slot]}))
        return Knowledge(self.sheet, self.stated, tuple(options))

    def _rivals(self, slot: Slot, stated: list[Digits]) -> Iterable[Slot]:
        """Return the unknowns that can't have the digit which this slot has just taken."""
        sheet, supply = self.sheet, self.sheet.problem.supply
        if supply and slot in sheet.unknowns:
            others = [other for other in sheet.unknowns if stated[other] != stated[slot]]
            if len(sheet.unknowns) - len(others) >= supply[stated[slot][0]]:
                return {*others, *(sheet.different - {slot} if slot in sheet.different else ())}
        return sheet.different - {slot} if slot in sheet.different else ()


def _without(digits: Digits, unwanted: int) -> Digits:
    return tuple(digit for digit in digits if digit != unwanted)
