"""Dropping what a conclusion does not need.

A step is left out and the later ones are worked again without it. If they still reach the goal, none of them harder or
longer than before, it was not needed. So each step that stays is true of just what the steps before it have said.
"""

from collections.abc import Callable, Sequence

from caracole.digits.reasoning.clue import Finding
from caracole.digits.reasoning.engine import Deduction, Engine, end_of, is_refuted
from caracole.digits.reasoning.knowledge import Knowledge

_MOST_EFFORT = 60_000
_FEW_WAYS = 2


def pruned(engine: Engine, chain: Sequence[Deduction], is_reached: Callable[[Knowledge], bool]) -> list[Deduction]:
    """Return fewer deductions that also end in a contradiction, or else in knowledge that `is_reached`."""
    kept, limit = list(chain), engine.effort + _MOST_EFFORT

    def is_enough(start: Knowledge, rest: list[Deduction]) -> bool:
        return is_refuted(rest) or (not is_refuted(chain) and is_reached(end_of(start, rest)))

    def attempt(index: int, replacement: list[Deduction]) -> bool:
        if engine.effort > limit:
            return False
        start = replacement[0].after if replacement else kept[index].before
        rest = replayed(engine, kept[index + 1 :], start)
        if is_enough(start, rest):
            kept[index:] = replacement + rest
            return True
        return False

    for index in reversed(range(len(kept))):
        if index < len(kept) and not attempt(index, []):
            for slot in _asides(kept[index]):
                if (lesser := _without(kept[index], slot)).finding.kept:
                    attempt(index, [lesser])
    return kept


def _asides(deduction: Deduction) -> list[int]:
    """Return the slots that a conclusion may pass over. One or two digits left for a square are always worth saying."""
    unknowns = deduction.before.sheet.unknowns
    return [slot for slot, digits in deduction.finding.kept.items() if slot not in unknowns or len(digits) > 2]


def _without(deduction: Deduction, unwanted: int) -> Deduction:
    kept = {slot: digits for slot, digits in deduction.finding.kept.items() if slot != unwanted}
    return deduction._replace(finding=Finding(kept, deduction.finding.ways))


def replayed(engine: Engine, chain: Sequence[Deduction], known: Knowledge) -> list[Deduction]:
    """Work the same clues from other knowledge, passing over any that now give nothing or are harder to follow."""
    result: list[Deduction] = []
    for old in chain:
        new = engine.apply(old.clue, known)
        if not new or new.level.rank > old.level.rank or len(new.finding.ways) > max(len(old.finding.ways), _FEW_WAYS):
            continue
        if new.is_contradiction:
            return [*result, new]
        wanted = new.finding.kept if old.clue.is_routine else old.finding.kept  # plain working may take on more
        kept = {slot: digits for slot, digits in new.finding.kept.items() if slot in wanted}
        if kept:
            result.append(new._replace(finding=Finding(kept, new.finding.ways)))
            known = result[-1].after
    return result
