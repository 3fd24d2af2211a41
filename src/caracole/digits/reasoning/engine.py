"""The graded solver: take the easiest deduction, and start again from the easiest after each one."""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from caracole.digits.reasoning.clue import MOST_LISTED, Clue, Finding, Level
from caracole.digits.reasoning.knowledge import Knowledge
from caracole.digits.reasoning.rules import all_clues
from caracole.digits.reasoning.sheet import Digits, Sheet
from caracole.digits.rules import Problem
from caracole.runtime import Watch

_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD)
_EFFORT = {Level.EASY: 2, Level.MEDIUM: 6, Level.HARD: 30}
_MOST_REMEMBERED = 200_000


class Deduction(NamedTuple):
    clue: Clue
    level: Level
    before: Knowledge
    finding: Finding

    @property
    def is_contradiction(self) -> bool:
        return not self.finding.kept

    @property
    def after(self) -> Knowledge:
        return self.before.narrowed(self.finding.kept)

    @property
    def is_long(self) -> bool:
        """Whether it rests on more ways than are listed."""
        return len(self.finding.ways) > MOST_LISTED

    @property
    def settled(self) -> list[int]:
        """The unknowns whose digit it finds."""
        unknowns = self.before.sheet.unknowns
        return [slot for slot, digits in self.finding.kept.items() if len(digits) == 1 and slot in unknowns]


def end_of(start: Knowledge, deductions: Sequence[Deduction]) -> Knowledge:
    return deductions[-1].after if deductions else start


def is_refuted(deductions: Sequence[Deduction]) -> bool:
    return bool(deductions) and deductions[-1].is_contradiction


class Engine:
    """Finds deductions in one problem. `effort` counts its work, so that limits on it don't depend on the machine."""

    def __init__(self, problem: Problem, watch: Watch) -> None:
        self.sheet = Sheet(problem)
        self.clues = all_clues(self.sheet)
        self.start = Knowledge.at_start(self.sheet)
        self.watch = watch
        self.effort = 0
        self._readers: dict[Clue, Callable[[tuple[Digits, ...]], object]] = {}
        self._findings: dict[object, Finding | None] = {}
        self._emptied = {clue.slots[0]: clue for clue in self.clues if clue.rule == "only-digit"}

    def run(self, known: Knowledge, up_to: Level = Level.HARD) -> Iterator[Deduction]:
        """Yield one deduction after another, until there is none or a contradiction."""
        while deduction := self.best(known, up_to):
            yield deduction
            if deduction.is_contradiction:
                return
            known = deduction.after

    def best(self, known: Knowledge, up_to: Level) -> Deduction | None:
        self.watch.check()
        if () in known.options:
            return self.apply(self._emptied[known.options.index(())], known)
        self.effort += len(self.clues) // 4
        waiting: dict[Level | None, list[Clue]] = {}
        for clue in self.clues:
            waiting.setdefault(clue.level(known), []).append(clue)
        found: list[Deduction] = []
        for level in _LEVELS[: up_to.rank + 1]:
            found += filter(None, (self._deduce(clue, level, known) for clue in waiting.get(level, ())))
            if ready := [deduction for deduction in found if deduction.level is level]:
                return min(ready, key=_awkwardness)
        return None

    def apply(self, clue: Clue, known: Knowledge) -> Deduction | None:
        """Return what one clue gives, if anything."""
        if clue.rule != "only-digit" and not all(known.options[slot] for slot in clue.slots):
            return None
        self.effort += 1
        level = clue.level(known)
        return self._deduce(clue, level, known) if level else None

    def _deduce(self, clue: Clue, level: Level, known: Knowledge) -> Deduction | None:
        finding = self._look(clue, level, known)
        return finding and Deduction(clue, Level.HARD if len(finding.ways) > MOST_LISTED else level, known, finding)

    def _look(self, clue: Clue, level: Level, known: Knowledge) -> Finding | None:
        read = self._readers.get(clue) or self._readers.setdefault(clue, itemgetter(*clue.slots))
        key = clue, read(known.options), read(known.stated)
        if key not in self._findings:
            self.watch.check()
            if len(self._findings) > _MOST_REMEMBERED:
                self._findings.clear()
            self.effort += _EFFORT[level] * (1 + len(clue.slots) // 8)
            self._findings[key] = clue.look(known)
        return self._findings[key]


def _awkwardness(deduction: Deduction) -> tuple[object, ...]:
    """Order the deductions of one level as a teacher would: short, sure and telling ones first."""
    clue, finding = deduction.clue, deduction.finding
    fewest = min(map(len, finding.kept.values()), default=0)
    is_minor = not deduction.is_contradiction and not deduction.settled
    kind = not clue.is_routine, deduction.is_long, clue.is_trial
    return *kind, fewest > 1, clue.is_rough, is_minor, fewest, max(len(finding.ways), 1)
