"""The sweep: go square by square, and count the ways to reach each set of later squares already attacked.

| Module | Job |
|---|---|
| `forecast` | Refuses what would not fit or finish |
| `transitions` | The states before a square, and the table that leads to those after it |
| `budget` | Watches memory as the states grow |
| `schedule` | Builds each different table once, and keeps it only while it is needed |
| `tally` | The counts of all states, as limbs |
| `gather` | Carries the counts along a table, in NumPy or in machine code |
| `summit` | Thins the tables so that only the largest placements count |
| `driver` | One sweep of one graph, a square at a time |
"""

from caracole.placements.crew import Crew
from caracole.placements.polynomials import join
from caracole.placements.question import Question
from caracole.placements.sweep.driver import Sweep
from caracole.placements.sweep.forecast import affordable_parts
from caracole.placements.sweep.summit import Summit
from caracole.runtime import Watch


def counts(question: Question, watch: Watch) -> list[int]:
    """Sweep each different part of the attack graph once, and multiply."""
    most, mod = question.most, question.mod
    with Crew(watch) as crew:
        parts = affordable_parts(question, crew)
        swept = [(Sweep(graph, most, mod, crew).finish(), copies) for graph, copies in parts.items()]
    return join(swept, most, mod, watch)


def largest(question: Question, watch: Watch) -> tuple[int, int]:
    """Return the most pieces that fit and in how many ways: those of the parts, added and multiplied."""
    pieces, ways = 0, 1
    with Crew(watch) as crew:
        # Largest placements are few, so their counts take about the room of remainders.
        for graph, copies in affordable_parts(question._replace(mod=2), crew).items():
            summit = Summit(crew)
            ways *= Sweep(graph, None, question.mod, crew, summit).finish()[0] ** copies
            pieces += int(summit.pieces[0]) * copies
    return pieces, ways
