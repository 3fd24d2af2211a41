"""Choosing a second route to a count, which shares as little as it can with the first and is still affordable."""

import math

from caracole.placements.methods import costs_of, method_named
from caracole.placements.question import Ask, Question
from caracole.runtime.checking import EVIDENT, REORDERED_SEARCH, REORDERED_SWEEP, is_within_reason

# The methods that have another order, with its name and about how many times as long it takes.
_REORDERED = {"sweep": (REORDERED_SWEEP, 2), "search": (REORDERED_SEARCH, 8)}


def second_method(question: Question, first: str) -> str | None:
    """Prefer another method; then the same in another order; then another method that takes long."""
    if first == EVIDENT and question.ask is Ask.ONE_K and question.k > question.board.area:
        return None
    costs = costs_of(question)
    # The other methods leave what is evident to their caller.
    able = [name for name in sorted(costs, key=costs.__getitem__) if first != EVIDENT or name in _REORDERED]
    first_seconds = costs[first] if first in able else 0
    others = {name: costs[name] * _slowdown(name) for name in able if name != first}
    best = min(others, key=others.__getitem__, default=None)
    seconds = others[best] if best else math.inf
    if is_within_reason(seconds, first_seconds):
        return best
    if first in _REORDERED:
        return first
    return best if is_within_reason(seconds, first_seconds, last_resort=first != EVIDENT) else None


def second_name(method: str) -> str:
    """Name the route that a method takes when it comes second."""
    return _REORDERED[method][0] if method in _REORDERED else method


def second_seconds(question: Question, method: str) -> float:
    """Estimate a method's time when it comes second."""
    return (method_named(method).cost(question) or 0) * _slowdown(method)


def _slowdown(method: str) -> int:
    return _REORDERED[method][1] if method in _REORDERED else 1
