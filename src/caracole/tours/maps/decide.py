"""Finding a cycle through every vertex of a two-coloured graph, or a proof that there is none."""

from collections.abc import Sequence
from itertools import count

from caracole.messages import Message
from caracole.runtime import Watch
from caracole.tours.maps import solver
from caracole.tours.maps.graph import Neighbours
from caracole.tours.maps.loops import Loops
from caracole.tours.maps.proofs import NoTour
from caracole.tours.search import Undecided, find_cycle, without_ruled_out

# What each method may spend in its first turn. Every later turn is twice as long.
_ROUNDS, _DEAD_ENDS, _SOLVER_EFFORT = 30, 300, 0.25
_TURNS_BEFORE_SOLVER = 2  # it takes half a second to load
_TURNS_BEFORE_ADVICE = 5


def cycle_through_all(neighbours: Neighbours, colours: Sequence[int], watch: Watch) -> list[int]:
    """Return the cycle, or raise `NoTour`. Only the watch can end the search without an answer."""
    activity = Message("Searching for a tour")
    watch.progress(activity)
    remaining = without_ruled_out(neighbours, watch)
    if remaining is None:
        raise NoTour.forced_moves()
    loops = Loops(remaining, colours, watch)
    if not loops.cover():
        raise NoTour.uncovered()
    for turn in count():
        watch.progress(activity)
        try:
            cycle = loops.merge(_ROUNDS << turn) or _search(remaining, loops, turn, watch)
        except Undecided:
            continue
        if cycle:
            return cycle
        break
    raise NoTour.searched()


def _search(neighbours: list[set[int]], loops: Loops, turn: int, watch: Watch) -> list[int] | None:
    """Take one turn of the exact search. None is a proof that there is no cycle."""
    if not turn and loops.are_always_apart():
        raise NoTour.always_apart()
    if turn >= _TURNS_BEFORE_SOLVER and len(neighbours) <= solver.MOST_VERTICES:
        if solver.is_installed():
            return solver.solve_cycle(neighbours, _SOLVER_EFFORT * 2**turn, watch)
        if turn == _TURNS_BEFORE_ADVICE:
            watch.notice(
                Message("This map is hard. With OR-Tools (pip install ortools), the search may end far sooner.")
            )
    return find_cycle(neighbours, [], watch, _DEAD_ENDS << turn)
