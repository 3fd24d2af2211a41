"""Choosing the order in which to fill the unknowns.

No one order suits every puzzle: long sums yield to their heaviest letters, products to their last digits. So each guide
is followed down the tree with a sample of the rows, which estimates the work of the whole search (Knuth, 1975,
"Estimating the efficiency of backtrack programs"). The order changes how long the search takes, never what it finds.
While a level is no wider than the sample, all of it is kept, so for a small puzzle the planning is the whole search.
"""

from collections.abc import Callable, Sequence, Set
from math import gcd, inf
from typing import NamedTuple, TypeAlias

import numpy as np

from caracole.digits.rules import Problem
from caracole.digits.search.constraints import Constraint, Demand
from caracole.digits.search.level import Level
from caracole.digits.search.sieves import Rows
from caracole.messages import Message
from caracole.runtime import Watch

_SAMPLE = 400
_FEW_TRIALS = 200  # carrying these on to the next level costs less than a sieve does
_POOR_SIEVING = 0.85  # a level that keeps a larger share of its trials is better off lax
_GOLDEN = 0.6180339887498949
_MOST_CANDIDATES = 8
_WORK_OF_A_LEVEL = 15_000  # of setting one up
_TRIALS_IN_A_CALL = 3_000  # a call on a sample costs about as much as so many trials in a long batch
_PLANNING_SHARE = 0.5  # no better plan is sought once planning has cost this share of the work that is left
_PLANNING = Message("Planning the search")

# Proposes the next unknown for one constraint, given those of its unknowns that are open.
Pick: TypeAlias = Callable[[Constraint, Set[int]], int]


def _heaviest(constraint: Constraint, still_open: Set[int]) -> int:
    """Pick the unknown that most narrows the size."""
    return max(sorted(still_open), key=constraint.influence.__getitem__)


def _rightmost(constraint: Constraint, still_open: Set[int]) -> int:
    """Pick from the last column that has an open unknown: the one in an operand first, since the result follows."""
    base = constraint.top + 1

    def column(unknown: int) -> tuple[int, int]:
        weight, place = gcd(*(part.weights.get(unknown, 0) for part in constraint.parts)), 0
        while weight % base == 0:
            weight, place = weight // base, place + 1
        return place, -constraint.influence[unknown]

    return min(sorted(still_open), key=column)


def _most_crowded(constraint: Constraint, still_open: Set[int]) -> int:
    """Pick the unknown that brings the most columns near to being full, wherever in a long sum they are."""
    urgency = dict.fromkeys(sorted(still_open), 0.0)
    for column in constraint.columns:
        for unknown in (open_here := column & still_open):
            urgency[unknown] += 4.0 ** -len(open_here)
    return max(urgency, key=urgency.__getitem__)


class _Guide(NamedTuple):
    picks: tuple[Pick, ...]
    breadth: int  # how many constraints are asked, from the one nearest to being settled


_GUIDES = (
    _Guide((_heaviest,), 1),
    _Guide((_rightmost,), 1),
    _Guide((_most_crowded, _heaviest, _rightmost), 1),
    _Guide((_heaviest, _rightmost), _MOST_CANDIDATES),
    _Guide((_rightmost,), _MOST_CANDIDATES),
    _Guide((_heaviest,), _MOST_CANDIDATES),
)


class Plan(NamedTuple):
    """Levels for the unknowns, in order. The first `depth` have been searched already, and left the rows `searched`."""

    levels: tuple[Level, ...]
    depth: int
    searched: Rows
    sample: Rows  # what is left of the sample under the last level
    width: int = 1  # an estimate of all the rows there
    work: int = 0  # an estimate for the levels that are not searched yet


def plan(
    problem: Problem, constraints: Sequence[Constraint], levels: tuple[Level, ...], rows: Rows, watch: Watch
) -> Plan:
    """Return the plan that promises the least work, for rows that have passed some levels already.

    It ends where its sample dies out, since further choices would be blind. Rows that get so far call for a new plan.
    """
    scout = _Scout(problem, constraints, Plan(levels, len(levels), rows, rows, len(rows)), watch)
    best = scout.follow(_GUIDES[0])
    for guide in _GUIDES[1:]:
        if scout.spent >= _PLANNING_SHARE * best.work:
            break
        best = min(best, scout.follow(guide, give_up_at=best.work), key=lambda plan: plan.work)
    return best


class _Scout:
    """Tries out guides. Where two of them agree, the work is done once."""

    def __init__(self, problem: Problem, constraints: Sequence[Constraint], start: Plan, watch: Watch) -> None:
        self.problem, self.constraints, self.start, self.watch = problem, constraints, start, watch
        self.spent = 0
        self._plans: dict[tuple[tuple[Level, ...], tuple[int, ...]], Plan] = {}

    def follow(self, guide: _Guide, give_up_at: float = inf) -> Plan:
        """Add levels until all are there, no row is left, or the work reaches a bound."""
        plan, filled = self.start, {level.unknown for level in self.start.levels}
        while len(filled) < len(self.problem.domains) and len(plan.sample) and plan.work < give_up_at:
            self.watch.progress(_PLANNING)
            unknowns = _candidates(self.problem, self.constraints, guide, filled)
            key = plan.levels, tuple(unknowns)
            plan = self._plans[key] = self._plans.get(key) or self._extended(plan, filled, unknowns)
            filled.add(plan.levels[-1].unknown)
        return plan

    def _extended(self, plan: Plan, filled: Set[int], unknowns: Sequence[int]) -> Plan:
        """Add the level for whichever of the unknowns leaves the fewest rows of the sample."""
        is_narrow = plan.sample is plan.searched and plan.width * self.problem.rules.base <= _FEW_TRIALS
        lax = is_narrow and len(unknowns) == 1
        candidates = [Level(self.problem, self.constraints, filled, unknown, lax) for unknown in unknowns]
        sample = _sample(plan.sample, min(_SAMPLE, *(level.batch for level in candidates)))
        self.spent += sum(_WORK_OF_A_LEVEL + _TRIALS_IN_A_CALL * level.work_per_trial for level in candidates)
        outcomes = ((level, *level.children(sample, self.watch)) for level in candidates)
        level, rows, tried = min(outcomes, key=lambda outcome: len(outcome[1]))
        if sample is plan.searched:
            return Plan((*plan.levels, level), plan.depth + 1, rows, rows, len(rows))
        if len(rows) > _POOR_SIEVING * tried > _FEW_TRIALS:
            level = Level(self.problem, self.constraints, filled, level.unknown, lax=True)
        width, trials = (plan.width * count // max(len(sample), 1) for count in (len(rows), tried))
        work = plan.work + trials * level.work_per_trial + plan.width * len(filled) // 4
        return Plan((*plan.levels, level), plan.depth, plan.searched, rows, width, work)


def _candidates(problem: Problem, constraints: Sequence[Constraint], guide: _Guide, filled: Set[int]) -> list[int]:
    unsettled = [constraint for constraint in constraints if not constraint.unknowns <= filled]
    unsettled.sort(key=lambda constraint: (constraint.demand is not Demand.ZERO, len(constraint.unknowns - filled)))
    asked = unsettled[: guide.breadth]
    picked = dict.fromkeys(pick(each, each.unknowns - filled) for each in asked for pick in guide.picks)
    return list(picked) or [min(set(range(len(problem.domains))) - filled)]


def _sample(rows: Rows, size: int) -> Rows:
    """Pick rows by multiples of the golden ratio, which spread evenly and fall in step with no pattern."""
    return rows if len(rows) <= size else rows.take((np.arange(size) * _GOLDEN % 1 * len(rows)).astype(np.intp), axis=0)
