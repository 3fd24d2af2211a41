"""Sweeping each different part of an attack graph once, and joining the counts."""

from caracole.placements.crew import Crew
from caracole.placements.polynomials import join
from caracole.placements.sweep.driver import Sweep
from caracole.placements.sweep.estimate import Request
from caracole.placements.sweep.forecast import affordable_parts
from caracole.placements.sweep.summit import Summit
from caracole.runtime.job import Job


def counts(question: Request, job: Job) -> list[int]:
    """Sweep each different part of the attack graph once, and multiply."""
    most, mod = question.most, question.mod
    with Crew(job) as crew:
        parts = affordable_parts(question, crew)
        swept = [(Sweep(graph, most, mod, crew).finish(), copies) for graph, copies in parts.items()]
    return join(swept, most, mod, job.watch)


def largest(question: Request, job: Job) -> tuple[int, int]:
    """Return the most pieces that fit and in how many ways: those of the parts, added and multiplied."""
    pieces, ways = 0, 1
    with Crew(job) as crew:
        # Largest placements are few, so their counts take about the room of remainders.
        for graph, copies in affordable_parts(question._replace(mod=2), crew).items():
            summit = Summit(crew)
            ways *= Sweep(graph, None, question.mod, crew, summit).finish()[0] ** copies
            pieces += int(summit.pieces[0]) * copies
    return pieces, ways
