"""Choosing the order in which to fill the unknowns.

No one order suits every puzzle: long sums yield to their heaviest letters, products to their last digits. So each guide
is followed down the tree with a random sample of the rows, which estimates the work of the whole search (Knuth, 1975,
"Estimating the efficiency of backtrack programs"). The order changes how long the search takes, never what it finds.
"""

from collections.abc import Callable, Sequence, Set
from math import gcd
from random import Random
from typing import NamedTuple, TypeAlias

from caracole.digits.rules import Problem
from caracole.digits.search.constraints import Constraint, Demand
from caracole.digits.search.level import Level, root
from caracole.digits.search.sieves import Rows
from caracole.messages import Message
from caracole.runtime import Watch

_SAMPLE = 200
_MOST_CANDIDATES = 8
# A plan is taken once following it is about as quick as looking for a better one.
_WORK_OF_PLANNING_A_LEVEL = 40_000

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


class _Plan(NamedTuple):
    levels: list[Level]
    work: int


def plan(problem: Problem, constraints: Sequence[Constraint], watch: Watch) -> list[Level]:
    """Return a level for each unknown, in the order that promises the least work."""
    best = _scout(problem, constraints, _GUIDES[0], watch)
    for tried, guide in enumerate(_GUIDES[1:], start=1):
        if best.work <= tried * len(best.levels) * _WORK_OF_PLANNING_A_LEVEL:
            break
        best = min(best, _scout(problem, constraints, guide, watch), key=lambda plan: plan.work)
    return best.levels


def _scout(problem: Problem, constraints: Sequence[Constraint], guide: _Guide, watch: Watch) -> _Plan:
    """Follow a guide, taking at each level the candidate that leaves the fewest rows of the sample."""
    random = Random(0)
    levels: list[Level] = []
    filled: set[int] = set()
    rows, width, work = root(problem), 1, 0  # the whole level is estimated to have `width` rows
    for _ in problem.domains:
        watch.progress(Message("Planning the search"))
        candidates = [Level(problem, constraints, filled, u) for u in _candidates(problem, constraints, guide, filled)]
        sample = _sample(rows, min(_SAMPLE, *(level.batch for level in candidates)), random)
        level, rows = min(((level, level.children(sample, watch)) for level in candidates), key=lambda t: len(t[1]))
        work += width * level.work_per_row
        width = width * len(rows) // max(len(sample), 1)
        levels.append(level)
        filled.add(level.unknown)
    return _Plan(levels, work)


def _candidates(problem: Problem, constraints: Sequence[Constraint], guide: _Guide, filled: Set[int]) -> list[int]:
    unsettled = [constraint for constraint in constraints if not constraint.unknowns <= filled]
    unsettled.sort(key=lambda constraint: (constraint.demand is not Demand.ZERO, len(constraint.unknowns - filled)))
    asked = unsettled[: guide.breadth]
    picked = dict.fromkeys(pick(each, each.unknowns - filled) for each in asked for pick in guide.picks)
    return list(picked) or [min(set(range(len(problem.domains))) - filled)]


def _sample(rows: Rows, size: int, random: Random) -> Rows:
    return rows if len(rows) <= size else rows[random.sample(range(len(rows)), size)]
