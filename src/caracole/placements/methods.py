"""The counting methods, and the choice among them."""

from importlib import import_module
from typing import cast

from caracole.errors import InvalidInput, LimitExceeded
from caracole.placements.question import Method, Question

# Each name stands for a module. Of methods with the same cost, the first is chosen.
METHODS = {
    "binomial": "peaceful",
    "sweep": "sweep",
    "row-pairs": "row_pairs",
    "rooks": "rooks",
    "bishops": "bishops",
    "pairs": "pairs",
    "holes": "few_holes",
    "lines": "lines",
    "narrow": "narrow",
    "few-queens": "few_queens",
    "search": "search",
    "clusters": "clusters",
    "heaps": "clusters.heaps",
    "recurrence": "recurrence",
}


def method_named(name: str) -> Method:
    return cast("Method", import_module(f"caracole.placements.{METHODS[name]}"))


def ranked(question: Question) -> list[str]:
    """List the methods that can serve a question, the cheapest first."""
    costs = {name: cost for name in METHODS if (cost := method_named(name).cost(question)) is not None}
    return sorted(costs, key=costs.__getitem__)


def choose(question: Question, forced: str | None = None) -> str:
    """Return the name of the cheapest method, or of the forced one if that can serve."""
    able = ranked(question)
    if not able:
        raise LimitExceeded("No method reaches this count.\nTry a smaller board, or fewer pieces.")
    if forced is not None and forced not in able:
        raise not_served(forced, able)
    return forced or able[0]


def not_served(name: str, able: list[str]) -> InvalidInput:
    return InvalidInput(
        "The method {name} does not serve this piece, board and question.\nChoose {able:or}.", name=name, able=able
    )


def checked_name(method: str | None) -> str | None:
    if method not in (None, *METHODS):
        raise InvalidInput(
            "There is no counting method {name}.\nChoose {known:or}.", name=repr(method)[:60], known=tuple(METHODS)
        )
    return method
