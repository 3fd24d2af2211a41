"""The states before one square, and the table that leads from them to the states after it.

A state is a mask of the frontier squares already attacked, in their order. States are kept sorted, so the
same set always has the same numbering, and a table reads its sources in a few rising runs, which suits the cache.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from caracole.placements.crew import Crew

Numbers: TypeAlias = NDArray[np.int64]
Edges: TypeAlias = NDArray[np.int32]

# An edge is `source << 2 | PLACED | LAST`. Edges are in the order of their targets, and LAST ends each target's.
LAST, PLACED = 1, 2
MOST_STATES = 2**29
BLOCK_STATES = 2**16
_PREFIX_BITS = 18


class Layer(NamedTuple):
    """Sorted states, and the fewest pieces that give each. That is at most one square's for each bit."""

    states: Numbers
    fewest: NDArray[np.int16]

    @property
    def nbytes(self) -> int:
        return self.states.nbytes + self.fewest.nbytes


class Rounds(NamedTuple):
    """A block's sums as whole-array additions: gather the sources, add each of `runs` onto the start, and `reorder`.

    In `shifted_sources`, an edge that places a piece reads from a second copy of the states, after the first.
    """

    sources: Numbers
    shifted_sources: Numbers
    runs: list[tuple[int, int]]
    reorder: Numbers


@dataclass
class Block:
    """The edges into the states from `start` up to `stop`. Blocks can be built and used independently."""

    start: int
    stop: int
    edges: Edges

    @cached_property
    def rounds(self) -> Rounds:
        """Sort the targets by falling number of edges, so that those with an nth edge always come first."""
        ends, fans = self.targets()
        levels = (fans.max() - fans).astype(np.min_scalar_type(fans.max()))  # small keys get a radix sort
        order = np.argsort(levels, kind="stable")
        lengths = np.bincount(levels, minlength=fans.max()).cumsum()[::-1].tolist()
        ends = ends[order]
        edges = self.edges[np.concatenate([ends[:length] - nth for nth, length in enumerate(lengths)])]
        sources, reorder = (edges >> 2).astype(np.int64), np.empty_like(order)
        reorder[order] = np.arange(len(order))
        shifted_sources = sources + (edges >> 1 & 1) * (sources.max() + 1)
        return Rounds(sources, shifted_sources, list(pairwise(accumulate(lengths))), reorder)

    def targets(self) -> tuple[Numbers, Numbers]:
        """Find each target's last edge, and its number of edges."""
        ends = np.flatnonzero((self.edges & LAST).astype(bool))
        fans = ends + 1
        fans[1:] -= ends[:-1] + 1
        return ends, fans


class Table(NamedTuple):
    """One square's transitions. `fan_in` is the most edges into any state, and `weight` the pieces placed."""

    blocks: list[Block]
    states: int
    edges: int
    fan_in: int
    weight: int = 1

    @property
    def nbytes(self) -> int:
        return 4 * self.edges


class _Built(NamedTuple):
    layer: Layer
    edges: Edges
    fan_in: int


def first_layer() -> Layer:
    return Layer(np.zeros(1, np.int64), np.zeros(1, np.int16))


def widened(layer: Layer, gaps: Sequence[int]) -> Layer:
    """Make room for squares that join the frontier, with a 0 at each of these rising bits. The order is kept."""
    states = layer.states
    for gap in gaps:
        if int(states[-1]) >> gap:
            states = states + (states & -(1 << gap))
    return Layer(states, layer.fewest)


def transition(layer: Layer, mask: int, most: int | None, crew: Crew, weight: int = 1) -> tuple[Table, Layer]:
    """Pass a square that attacks `mask`: leave it empty, or put a piece on it. Drop states that need over `most`."""
    limit = (2**15 - 1 if most is None else min(most, 2**15 - 1)) - weight
    if len(layer.states) <= BLOCK_STATES:
        every = np.arange(len(layer.states))
        after, edges, fan_in = _build(layer, mask, weight, limit, every, every)
        return Table([Block(0, len(after.states), edges)], len(after.states), len(edges), fan_in, weight), after
    built = crew.map(
        lambda runs: _build(layer, mask, weight, limit, *map(_spelled_out, runs)), _shares(layer.states, mask)
    )
    built = [part for part in built if len(part.edges)]
    bounds = np.cumsum([0, *(len(part.layer.states) for part in built)]).tolist()
    blocks = [Block(start, stop, part.edges) for (start, stop), part in zip(pairwise(bounds), built, strict=True)]
    table = Table(blocks, bounds[-1], sum(len(part.edges) for part in built), max(part.fan_in for part in built))
    states, fewest = zip(*(part.layer for part in built), strict=True)
    return table._replace(weight=weight), Layer(np.concatenate(states), np.concatenate(fewest))


def _build(layer: Layer, mask: int, weight: int, limit: int, empty: Numbers, filled: Numbers) -> _Built:
    """Make the edges that leave the square empty from the sources `empty`, and fill it from those of `filled`."""
    filled = filled[(layer.states[filled] & 1 == 0) & (layer.fewest[filled] <= limit)]
    targets = np.concatenate([layer.states[empty], layer.states[filled] | mask]) >> 1
    if not len(targets):
        return _Built(Layer(targets, layer.fewest[:0]), np.zeros(0, np.int32), 0)
    order = np.argsort(targets, kind="stable")  # a merge of runs that are already sorted
    targets = targets[order]
    edges = np.concatenate([empty << 2, filled << 2 | PLACED], dtype=np.int32)[order]
    fewest = np.concatenate([layer.fewest[empty], layer.fewest[filled] + weight])[order]
    begins = np.ones(len(targets) + 1, bool)
    np.not_equal(targets[1:], targets[:-1], out=begins[1:-1])
    edges |= begins[1:]
    bounds = np.flatnonzero(begins)
    after = Layer(targets[bounds[:-1]], np.minimum.reduceat(fewest, bounds[:-1]))
    return _Built(after, edges, int((bounds[1:] - bounds[:-1]).max()))


def _shares(states: Numbers, mask: int) -> list[tuple[Numbers, Numbers]]:
    """Cut the targets into blocks by their high bits, and give each the runs of sources for an empty and a full square.

    States with the same high bits are a run, and all their targets of one kind have the same high bits too.
    """
    shift = max(1, int(states[-1]).bit_length() - min(_PREFIX_BITS, len(states).bit_length() - 3))
    prefixes = np.arange((int(states[-1]) >> shift) + 1)
    bounds = np.append(np.searchsorted(states, prefixes << shift), len(states))
    prefixes = np.flatnonzero(np.diff(bounds))
    runs = np.stack([bounds[prefixes], bounds[prefixes + 1]], axis=1)
    both = np.concatenate([prefixes, prefixes | mask >> shift])
    order = np.argsort(both, kind="stable")
    passed = np.cumsum(np.tile(runs[:, 1] - runs[:, 0], 2)[order])
    cuts = np.unique(both[order][np.searchsorted(passed, np.arange(0, passed[-1], BLOCK_STATES))])
    shares = np.split(order, np.searchsorted(both[order], cuts[1:]))
    return [(runs[share[share < len(runs)]], runs[share[share >= len(runs)] - len(runs)]) for share in shares]


def _spelled_out(runs: Numbers) -> Numbers:
    """List the numbers in some ranges.

    >>> _spelled_out(np.array([[2, 4], [7, 10]])).tolist()
    [2, 3, 7, 8, 9]
    """
    lengths = runs[:, 1] - runs[:, 0]
    numbers: Numbers = np.repeat(runs[:, 1] - np.cumsum(lengths), lengths) + np.arange(lengths.sum())
    return numbers
