"""A uniformly random placement.

Each method is exactly uniform when it answers, and whether it answers says nothing of which placement it would give.
So they can be tried in turn.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from caracole.board import Square
from caracole.errors import LimitExceeded
from caracole.placements.finding.dice import Dice
from caracole.placements.finding.finder import LONG_SEARCH, SHORT_SEARCH, Finder
from caracole.placements.finding.rejection import Rejection
from caracole.placements.finding.rules import OutOfReach

_FEW_DRAWS, _MORE_DRAWS, _MOST_DRAWS = 5_000, 1_000_000, 12_000_000


def sample(finder: Finder, k: int | None, dice: Dice) -> list[Square]:
    """Choose among the placements of k pieces, or for None among all."""
    if k is not None:
        finder.check_possible(k)
    reject = partial(Rejection(finder.rules, k, finder.watch).sample, dice)
    with suppress(OutOfReach):
        return reject(_FEW_DRAWS)
    known = None if k is None else finder.find(k)
    enumerate_all = partial(_from_all, finder, known, dice)
    methods: list[Callable[[], list[Square]]] = [
        partial(enumerate_all, SHORT_SEARCH // 2),
        *([partial(reject, _MORE_DRAWS)] if finder.rules.moves_as_rook else []),  # such diagrams are wide
        partial(_from_diagram, finder, k, dice),
        partial(enumerate_all, LONG_SEARCH // 4),
        partial(reject, _MOST_DRAWS),
    ]
    for method in methods:
        with suppress(OutOfReach):
            return method()
    raise LimitExceeded(
        "An exactly uniform choice among these placements is out of reach.\n"
        "Ask for a few pieces with -k, try a narrower board, or leave out --random."
    )


def _from_diagram(finder: Finder, k: int | None, dice: Dice) -> list[Square]:
    from caracole.placements.finding.diagram import build_diagram
    from caracole.placements.finding.walks import walk_to_size

    graph = finder.small_graph
    return graph.named(walk_to_size(build_diagram(graph), k, dice, finder.watch))


def _from_all(finder: Finder, known: list[Square] | None, dice: Dice, effort: int) -> list[Square]:
    """Go through them all, and let the nth replace the one in hand with the chance 1/n."""
    if known is None:
        raise OutOfReach
    chosen: list[int] = []
    for count, found in enumerate(finder.search.every([finder.graph.numbers[at] for at in known], effort), 1):
        if dice.below(count) == 0:
            chosen = found
    return finder.graph.named(chosen)
