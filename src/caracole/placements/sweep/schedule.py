"""Which squares share a table, and how long each table and layer must be kept.

The states before a square depend only on the masks of the squares close enough to attack past it, since all earlier
squares may be empty. So equal stretches of the graph have equal tables, and that is known before any is built.
"""

from collections.abc import Iterator, Sequence

from caracole.placements.crew import Crew
from caracole.placements.graph import Graph, frontiers, ones
from caracole.placements.sweep.budget import Budget
from caracole.placements.sweep.transitions import MOST_STATES, Layer, Table, first_layer, transition, widened
from caracole.runtime import Watch

# At worst a state has two edges and two successors, and these are held twice while their blocks are joined.
_BUILDING_BYTES = 2 * (4 + 2 * 9)
_CHECK_EVERY = 2**14


def tables(graph: Graph, most: int | None, crew: Crew, budget: Budget, weights: Sequence[int] = ()) -> Iterator[Table]:
    """Yield the table of each square in turn."""
    weights = weights or (1,) * len(graph)
    kinds = _layer_kinds(graph, weights, crew.watch)
    fronts = list(frontiers(graph))
    last_use, last_build = _lifetimes(graph, weights, kinds, crew.watch)
    layers, kept = {kinds[0]: first_layer()}, dict[tuple[int, ...], Table]()
    for square, step in enumerate(zip(kinds, graph, weights, strict=False)):
        kind, mask, weight = step
        if step not in kept:
            kept[step], after = _paid_transition(layers[kind], fronts[square], mask, weight, most, crew, budget)
            if last_build[kind] == square:
                budget.release(layers.pop(kind).nbytes)
            if last_build.get(kinds[square + 1], -1) > square and kinds[square + 1] not in layers:
                budget.take(after.nbytes)
                layers[kinds[square + 1]] = after
            del after
        yield kept[step]
        if last_use[step] == square:
            budget.release(kept.pop(step).nbytes)


def _paid_transition(
    layer: Layer, frontier: int, mask: int, weight: int, most: int | None, crew: Crew, budget: Budget
) -> tuple[Table, Layer]:
    building = _BUILDING_BYTES * len(layer.states)
    if len(layer.states) > MOST_STATES:
        raise budget.exhausted(building)
    budget.take(building)
    live = ones(frontier | mask | 1)
    layer = widened(layer, [bit for bit, ahead in enumerate(live) if not frontier >> ahead & 1])
    packed = sum(1 << bit for bit, ahead in enumerate(live) if mask >> ahead & 1)
    table, after = transition(layer, packed, most, crew, weight)
    budget.release(building - table.nbytes)
    return table, after


def _layer_kinds(graph: Graph, weights: Sequence[int], watch: Watch) -> list[int]:
    """Number the layers before each square and after the last, alike if the stretches that lead to them are."""
    span = max(max(graph).bit_length() - 1, 0)
    sorts: dict[tuple[int, int], int] = {}
    padded = (-1,) * span + tuple(sorts.setdefault(sort, len(sorts)) for sort in zip(graph, weights, strict=True))
    known: dict[Graph, int] = {}
    kinds = []
    for start in range(0, len(graph) + 1, _CHECK_EVERY):
        watch.check()
        squares = range(start, min(start + _CHECK_EVERY, len(graph) + 1))
        kinds += [known.setdefault(padded[square : square + span], len(known)) for square in squares]
    return kinds


def _lifetimes(
    graph: Graph, weights: Sequence[int], kinds: list[int], watch: Watch
) -> tuple[dict[tuple[int, ...], int], dict[int, int]]:
    """Find the last square that uses each table, and the last at which each layer has a table built from it."""
    last_use: dict[tuple[int, ...], int] = {}
    last_build = {}
    for square, step in enumerate(zip(kinds, graph, weights, strict=False)):
        if square % _CHECK_EVERY == 0:
            watch.check()
        if step not in last_use:
            last_build[step[0]] = square
        last_use[step] = square
    return last_use, last_build
