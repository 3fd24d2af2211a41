"""Counting and finding placements of pieces that do not attack each other.

A count goes from `counting`, which has the public functions, to the `reckoner`, which asks `methods` for the cheapest
method and puts a `question` to it. Each method is the module of its name, and offers a `cost` and an `answer`.

| Method | Serves |
|---|---|
| `sweep` | Leapers on any board that is narrow enough, square by square |
| `clusters`, `clusters.heaps` | A few leapers on a huge board |
| `recurrence` | The total for a leaper on a very long strip |
| `row_pairs` | Short leapers on a narrow board, as a check that shares nothing with the sweep |
| `riders.*` | Rooks, bishops, a few queens, and riders on a strip |
| `search` | Any piece on any small board |
| `pairs` | Two of any piece |
| `binomial` | Boards on which no move fits |

| Built on counts | Job |
|---|---|
| `symmetry` | Counts up to symmetry |
| `sequences` | The same count for each n of a range |
| `formulas` | Polynomials and generating functions |
| `second_routes` | Chooses the method that checks a count |
| `identities` | Names a job for its checkpoint |

| Shared by the methods | Job |
|---|---|
| `attacks` | Attack graphs and tables, and bounds on the pieces that fit |
| `transfer` | The transfer matrix of a strip, for `clusters` and `recurrence` |
| `algebra` | Products and values of polynomials |
| `costs`, `limits` | What a job would take, and refusing one that takes too much |

`finding` shows placements instead of counting them.
"""

from caracole.placements.counting import count_placements, placement_counts

__all__ = ["count_placements", "placement_counts"]
