"""The sweep: go square by square, and count the ways to reach each set of later squares already attacked.

| Module | Job |
|---|---|
| `forecast` | Refuses what would not fit or finish |
| `transitions` | The states before a square, and the table that leads to those after it |
| `budget` | Watches memory as the states grow |
| `schedule` | Builds each different table once, and keeps it only while it is needed |
| `tally` | The counts of all states, as limbs |
| `gather` | Carries the counts along a table, in NumPy or in machine code |
| `driver` | One sweep of one graph, a square at a time |
"""

from caracole.placements.crew import Crew
from caracole.placements.polynomials import join
from caracole.placements.question import Question
from caracole.placements.sweep.driver import Sweep
from caracole.placements.sweep.forecast import affordable_parts
from caracole.runtime import Watch


def counts(question: Question, watch: Watch) -> list[int]:
    """Sweep each different part of the attack graph once, and multiply."""
    most, mod = question.most, question.mod
    with Crew(watch) as crew:
        parts = affordable_parts(question, crew)
        swept = [(Sweep(graph, most, mod, crew).finish(), copies) for graph, copies in parts.items()]
    return join(swept, most, mod, watch)
