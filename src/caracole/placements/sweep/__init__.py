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

from caracole.placements.bounds import capacity
from caracole.placements.question import Ask, Counts, Question
from caracole.runtime.job import Job


def cost(question: Question) -> float | None:
    return None if question.piece.rides else 1e-5


def answer(question: Question, job: Job) -> Counts:
    from caracole.placements.sweep import parts
    from caracole.placements.sweep.forecast import Request

    board, piece, ask, k, mod = question
    if ask is Ask.LARGEST:
        return dict([parts.largest(Request(board, piece), job)])
    most = None if ask is Ask.TOTAL else k if ask is Ask.ONE_K else capacity(board, piece)
    return question.picked_from(parts.counts(Request(board, piece, most, mod), job))
