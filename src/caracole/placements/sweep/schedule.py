"""Which squares share a table, and how long each table and layer must be kept.

The states before a square depend only on the squares close enough to attack past it, since all earlier squares may be
empty. So equal stretches of the graph have equal tables, and that is known before any is built.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from caracole.placements.crew import Crew
from caracole.placements.graph import Graph, frontiers, ones
from caracole.placements.sweep.budget import Budget
from caracole.placements.sweep.fusing import fused
from caracole.placements.sweep.limbs import MOST_FAN_IN
from caracole.placements.sweep.transitions import MOST_STATES, Layer, Table, first_layer, transition, widened
from caracole.placements.sweep.unrolling import unrolled
from caracole.runtime import Watch

FUSED_SQUARES = 3
FUSE_FROM_USES = 6

# At worst a state has two edges and two successors, and these are held twice while their blocks are joined.
_BUILDING_BYTES = 8 + 2 * (4 + 2 * 10)
_CHECK_EVERY = 2**14


class Step(NamedTuple):
    """A square, with the kinds of layer `before` and `after` it. The masks count places ahead of it."""

    before: int
    after: int
    frontier: int
    mask: int
    weight: int


Stride: TypeAlias = tuple[int, ...]
"""The numbers of the steps that one table passes."""


def tables(
    graph: Graph, most: int | None, crew: Crew, budget: Budget, weights: Sequence[int] = (), *, fuse: bool = False
) -> Iterator[Table]:
    """Yield the table of each square in turn.

    With `fuse`, they are tables of a total, unrolled if there is a `most`, and one used often passes several squares.
    """
    steps, numbers = _steps(graph, weights or (1,) * len(graph), crew.watch)
    strides = _strides(steps, numbers, crew.watch) if fuse else [(number,) for number in numbers]
    uses = Counter(strides)
    workshop = _Workshop(Counter(steps[stride[0]].before for stride in uses), most, fuse, crew, budget)
    kept: dict[Stride, Table] = {}
    for stride in strides:
        if stride not in kept:
            kept[stride] = workshop.build([steps[number] for number in stride])
        yield kept[stride]
        uses[stride] -= 1
        if not uses[stride]:
            budget.release(kept.pop(stride).nbytes)


def fan_in_bound(mask: int) -> int:
    """Bound the edges into a state: two leave the square empty, and a piece hides which of its targets were attacked.

    >>> fan_in_bound(0b1010)
    6
    """
    return 2 + (1 << mask.bit_count())


class _Workshop:
    """Builds tables, and keeps a kind of layer while `wanted` says that more are to be built from it."""

    def __init__(self, wanted: Counter[int], most: int | None, unroll: bool, crew: Crew, budget: Budget) -> None:
        self._wanted, self._most, self._unroll = wanted, most, unroll
        self._crew, self._budget = crew, budget
        self._layers = {0: first_layer()}

    def build(self, steps: list[Step]) -> Table:
        before, after = steps[0].before, steps[-1].after
        table, layer = self._pass(self._layers[before], steps[0])
        self._wanted[before] -= 1
        if not self._wanted[before]:
            self._budget.release(self._layers.pop(before).nbytes)
        for step in steps[1:]:
            following, layer = self._pass(layer, step)
            table = fused(table, following, self._crew, self._budget)
        if self._wanted[after] and after not in self._layers:
            self._budget.take(layer.nbytes)
            self._layers[after] = layer
        return table

    def _pass(self, layer: Layer, step: Step) -> tuple[Table, Layer]:
        building = _BUILDING_BYTES * len(layer.states)
        if len(layer.states) > MOST_STATES:
            raise self._budget.exhausted(building)
        self._budget.take(building)
        live = ones(step.frontier | step.mask | 1)
        layer = widened(layer, [bit for bit, ahead in enumerate(live) if not step.frontier >> ahead & 1])
        mask = sum(1 << bit for bit, ahead in enumerate(live) if step.mask >> ahead & 1)
        table, after = transition(layer, mask, self._most, self._crew, step.weight)
        self._budget.release(building - table.nbytes)
        if self._unroll and self._most is not None:
            table = unrolled(table, layer.fewest, after.fewest, self._most, self._crew, self._budget)
        return table, after


def _steps(graph: Graph, weights: Sequence[int], watch: Watch) -> tuple[list[Step], list[int]]:
    """List the different steps as they first occur, and give the number of each square's."""
    span = max(max(graph).bit_length() - 1, 0)
    sorts: dict[tuple[int, int], int] = {}
    padded = (-1,) * span + tuple(sorts.setdefault(sort, len(sorts)) for sort in zip(graph, weights, strict=True))
    kinds = {padded[:span]: 0}
    known: dict[tuple[int, int], int] = {}
    steps: list[Step] = []
    numbers, kind = [], 0
    for square, (mask, frontier) in enumerate(zip(graph, frontiers(graph), strict=False)):
        if square % _CHECK_EVERY == 0:
            watch.check()
        number = known.setdefault((kind, padded[span + square]), len(known))
        if number == len(steps):
            after = kinds.setdefault(padded[square + 1 : square + 1 + span], len(kinds))
            steps.append(Step(kind, after, frontier, mask, weights[square]))
        numbers.append(number)
        kind = steps[number].after
    return steps, numbers


def _strides(steps: list[Step], numbers: list[int], watch: Watch) -> list[Stride]:
    """Group the steps that occur often. Cuts depend only on the steps' numbers, so they repeat as the graph does."""
    uses = Counter(numbers)
    strides: list[Stride] = []
    first = fan_in = 0
    for square, number in enumerate(numbers):
        if square % _CHECK_EVERY == 0:
            watch.check()
        bound = fan_in_bound(steps[number].mask & steps[number].frontier)
        goes_on = square > 0 and number == numbers[square - 1] + 1 and number < first + FUSED_SQUARES
        if goes_on and min(uses[first], uses[number]) >= FUSE_FROM_USES and fan_in * bound <= MOST_FAN_IN:
            strides[-1] += (number,)
            fan_in *= bound
        else:
            strides.append((number,))
            first, fan_in = number, bound
    return strides
