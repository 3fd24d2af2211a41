"""Counting the solutions of one sum without meeting each of them.

If the unknowns are free of each other, two partial fillings with the same value so far have the same future. So it is
enough to know how many fillings there are of each value. With the heaviest unknowns first, few values can come right.
"""

from collections import Counter

from caracole.digits.rules import Problem
from caracole.digits.search.constraints import constraints_of
from caracole.runtime import Watch

_MOST_VALUES = 5_000


def tally(problem: Problem, watch: Watch) -> int | None:
    """Count the solutions, or return None if the problem is not of this kind or has too many values on the way."""
    if len(problem.different) > 1 or problem.supply or not all(problem.domains):
        return None
    constraints = constraints_of(problem.puzzle)
    if len(constraints) != 1 or not constraints[0].is_linear_equation:
        return None
    form = constraints[0].form
    terms = [[form.weights.get(index, 0) * digit for digit in domain] for index, domain in enumerate(problem.domains)]
    terms.sort(key=lambda values: max(values) - min(values), reverse=True)
    least, most = sum(map(min, terms)), sum(map(max, terms))
    ways = Counter({form.constant: 1})
    for values in terms:
        watch.check()
        least, most = least - min(values), most - max(values)
        ways = _with_term(ways, values, -most, -least)
        if len(ways) > _MOST_VALUES:
            return None
    return ways[0]


def _with_term(ways: Counter[int], values: list[int], low: int, high: int) -> Counter[int]:
    """Add one of the values to each total, and keep the totals from `low` to `high`."""
    following: Counter[int] = Counter()
    for total, count in ways.items():
        for value in values:
            if low <= total + value <= high:
                following[total + value] += count
    return following
