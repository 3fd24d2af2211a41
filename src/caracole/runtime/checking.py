"""Confirming a count by a second route, and saying which routes agreed."""

import warnings
from collections.abc import Callable
from typing import TypeAlias

from caracole.errors import Disagreement
from caracole.messages import Message
from caracole.runtime.watch import Watch

Routes: TypeAlias = tuple[str, ...]
"""The names of the two routes that agreed, or of the only one that there was."""

OnChecked: TypeAlias = Callable[[Routes], None]

REORDERED_SWEEP, REORDERED_SEARCH = "sweep-reordered", "search-reordered"
SINGLE_BOARDS, EVIDENT = "single-boards", "evident"

_ALWAYS_WORTH_SECONDS, _WORTH_TIMES = 2, 10
_LAST_RESORT_SECONDS, _LAST_RESORT_TIMES = 120, 50


def is_within_reason(seconds: float, first_seconds: float, *, last_resort: bool = False) -> bool:
    """Tell whether a second route is worth its estimated time. The only one left is worth more."""
    floor, times = (_LAST_RESORT_SECONDS, _LAST_RESORT_TIMES) if last_resort else (_ALWAYS_WORTH_SECONDS, _WORTH_TIMES)
    return seconds < float("inf") and seconds <= max(floor, times * first_seconds)


def agreed(routes: Routes, first: object, second: object) -> Routes:
    """Return the two routes if their answers are the same, or else raise `Disagreement`."""
    if first != second:
        raise Disagreement(
            "The check failed: {routes:and} disagree, so there is no answer.\n"
            "Run it afresh. If they disagree again, it is a fault in Caracole: please report the command.",
            routes=list(map(_in_words, routes)),
        )
    return routes


def verdict(routes: Routes) -> Message:
    """Say what a check found.

    >>> str(verdict(("clusters", "heaps")))
    'Checked: the method clusters and the method heaps agree.'
    """
    if len(routes) > 1:
        return Message("Checked: {routes:and} agree.", routes=list(map(_in_words, routes)))
    return Message("Not checked: this comes from {route} alone. No second route is in reach.", route=_in_words(*routes))


def reporter(check: bool, watch: Watch) -> OnChecked | None:
    """Return how a public function reports its check. Its caller gets only a number, so no check is a warning."""

    def report(routes: Routes) -> None:
        watch.notice(verdict(routes))
        if len(routes) < 2:
            warnings.warn(str(verdict(routes)), RuntimeWarning, stacklevel=4)

    return report if check else None


def _in_words(route: str) -> Message:
    special = {
        REORDERED_SWEEP: Message("a sweep in another order with other arithmetic"),
        REORDERED_SEARCH: Message("a search in another order"),
        SINGLE_BOARDS: Message("counts of single boards"),
        EVIDENT: Message("a direct argument"),
    }
    return special.get(route) or Message("the method {name}", name=route)
