"""Sweeping each different part of an attack graph once, and joining the counts."""

from collections import Counter

from caracole.errors import LimitExceeded
from caracole.placements.algebra.polynomials import join
from caracole.placements.sweep import reordering
from caracole.placements.sweep.crew import Crew
from caracole.placements.sweep.estimate import Request
from caracole.placements.sweep.forecast import affordable_parts
from caracole.placements.sweep.limbs import LIMB_BITS
from caracole.placements.sweep.reordering import Parts
from caracole.placements.sweep.tasks import MOST_TASKS, Part, swept
from caracole.runtime.job import Job


def counts(question: Request, job: Job) -> list[int]:
    """Sweep each different part of the attack graph once, and multiply."""
    try:
        parts, frugal = _parts(question, job), False
    except LimitExceeded as refusal:
        parts, frugal = _parts_for_residues(question, job, refusal), True
    return counts_of(parts, question.most, question.mod, job, frugal=frugal)


def largest(question: Request, job: Job) -> tuple[int, int]:
    """Return the most pieces that fit and in how many ways."""
    # Largest placements are few, so their counts take about the room of remainders.
    return largest_of(_parts(question._replace(mod=2), job), question.mod, job)


def counts_of(parts: Parts, most: int | None, mod: int | None, job: Job, *, frugal: bool = False) -> list[int]:
    factors = [(swept(Part(*part, most, mod), job, frugal=frugal), copies) for part, copies in parts.items()]
    return join(factors, most, mod, job.watch)


def largest_of(parts: Parts, mod: int | None, job: Job) -> tuple[int, int]:
    """Add the parts' pieces, and multiply their ways."""
    pieces, ways = 0, 1
    for part, copies in parts.items():
        its_ways, its_pieces = swept(Part(*part, mod=mod, largest=True), job)
        pieces, ways = pieces + its_pieces * copies, ways * its_ways**copies
    return pieces, ways


def _parts(question: Request, job: Job) -> Parts:
    with Crew(job) as crew:
        graphs = affordable_parts(question, crew)
    parts: Parts = Counter({(graph, (1,) * len(graph)): copies for graph, copies in graphs.items()})
    return reordering.of_board(question.board, question.piece, parts, job.watch) if job.reordered else parts


def _parts_for_residues(question: Request, job: Job, refusal: LimitExceeded) -> Parts:
    """Where whole counts would not fit in memory, a few residues may, one after another."""
    job.watch.check()
    if question.mod or question.board.area > MOST_TASKS * LIMB_BITS:
        raise refusal
    try:
        return _parts(question._replace(mod=2**LIMB_BITS - 1), job)
    except LimitExceeded:
        job.watch.check()
        raise refusal from None
