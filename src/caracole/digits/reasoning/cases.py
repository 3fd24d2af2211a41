"""The last resort of reasoning: suppose a digit, and follow it to a contradiction in a few steps."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby, islice

from caracole.digits.reasoning.clue import Clue, Finding, Level, Reason, keeping
from caracole.digits.reasoning.engine import Deduction, Engine, is_refuted
from caracole.digits.reasoning.formulas import Slot
from caracole.digits.reasoning.knowledge import Knowledge
from caracole.digits.reasoning.phrases import choice_of
from caracole.digits.reasoning.pruning import pruned, replayed
from caracole.messages import Message

_MOST_CASES = 5
_MOST_STEPS = 7  # in one case, as it is told
_MOST_STEPS_TRIED = 16
_MOST_SPLITS = 6
_MOST_EFFORT = 150_000


class Split(Clue):
    """Digits of one slot, each with the deductions that refute it."""

    rule = "cases"
    minds_ground_rules = True

    def __init__(self, engine: Engine, slot: Slot, refutations: Mapping[int, Sequence[Deduction]]) -> None:
        self.engine, self.slot, self.refutations = engine, slot, refutations
        self.slots = tuple(range(len(engine.sheet.start)))

    def level(self, known: Knowledge) -> Level | None:
        return Level.HARD if 1 < len(known.options[self.slot]) <= _MOST_CASES else None

    def look(self, known: Knowledge) -> Finding | None:
        return keeping(known, {self.slot: set(known.options[self.slot]) - self.failures(known).keys()})

    def failures(self, known: Knowledge) -> dict[int, list[Deduction]]:
        """Return the refutations that work from this knowledge."""
        chains = {
            digit: replayed(self.engine, chain, known.narrowed({self.slot: (digit,)}))
            for digit, chain in self.refutations.items()
            if digit in known.options[self.slot]
        }
        return {digit: chain for digit, chain in chains.items() if is_refuted(chain)}

    def subject(self, known: Knowledge) -> Message | str:
        sheet = known.sheet
        if self.slot in sheet.unknowns:
            return sheet.names[self.slot]
        column, is_borrow = sheet.carries[self.slot]
        if is_borrow:
            return Message("the borrow from {column}", column=column)
        return Message("the carry into {column}", column=column)

    def reason(self, known: Knowledge, finding: Finding) -> Reason:
        digits = choice_of(known.sheet, known.options[self.slot])
        return Reason(
            Message("Now {name} can only be {digits}: try the cases.", name=self.subject(known), digits=digits)
        )

    def breakthrough(self, known: Knowledge) -> Message:
        return Message("{name}, because it has few cases", name=self.subject(known))


def reason_with_cases(
    engine: Engine, known: Knowledge, possible: Mapping[Slot, Collection[int]]
) -> Iterator[Deduction]:
    """Go on from where the other rules are stuck. Digits known to be `possible` are not worth supposing."""
    limit = engine.effort + _MOST_EFFORT
    for _ in range(_MOST_SPLITS):
        split = _best_split(engine, known, possible, limit)
        if not split:
            return
        for deduction in [split] if split.is_contradiction else [split, *engine.run(split.after)]:
            yield deduction
        if deduction.is_contradiction:
            return
        known = deduction.after


def _best_split(
    engine: Engine, known: Knowledge, possible: Mapping[Slot, Collection[int]], limit: int
) -> Deduction | None:
    """Return the shortest split that settles a slot, or failing that, one that rules something out."""
    # With several equations, "the carry into the tens column" would not say which.
    slots = known.open((*engine.sheet.unknowns, *(engine.sheet.carries if len(engine.sheet.equations) == 1 else ())))
    slots.sort(key=lambda slot: len(known.options[slot]))
    found: list[tuple[tuple[int, int], Deduction]] = []
    for count, group in groupby(slots, lambda slot: len(known.options[slot])):
        if count > _MOST_CASES or any(left <= 1 for (left, _), _ in found):
            break
        for slot in group:
            doubtful = [digit for digit in known.options[slot] if digit not in possible.get(slot, ())]
            chains = {digit: _refutation(engine, known, slot, digit) for digit in doubtful if engine.effort < limit}
            refuted = {digit: chain for digit, chain in chains.items() if chain}
            if refuted and (deduction := engine.apply(Split(engine, slot, refuted), known)):
                found.append(((count - len(refuted), sum(map(len, refuted.values()))), deduction))
    return min(found, key=lambda pair: pair[0])[1] if found else None


def _refutation(engine: Engine, known: Knowledge, slot: Slot, digit: int) -> list[Deduction] | None:
    chain = list(islice(engine.run(known.narrowed({slot: (digit,)})), _MOST_STEPS_TRIED))
    if not is_refuted(chain):
        return None
    chain = pruned(engine, chain, lambda _: False)
    return chain if len(chain) <= _MOST_STEPS else None
