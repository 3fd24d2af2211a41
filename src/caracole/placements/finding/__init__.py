"""Showing placements: one, a largest, a uniformly random one, or all.

Every limit on effort here counts steps and never seconds, so that each machine gives the same placement.

| Module | Job |
|---|---|
| `public`, `placement` | The functions that users call, and what they get |
| `rules`, `conflicts` | The attacks: worked out on demand for a board of any size, and written out for a smaller one |
| `finder` | One placement: tries the methods below in turn |
| `ceilings` | Why no more pieces fit |
| `patterns` | Well-known arrangements |
| `matching` | A largest placement by König's theorem |
| `pruning`, `elimination` | A largest placement on a ragged map |
| `diagram` | All placements as the paths through layers of states |
| `search` | Backtracking |
| `sampling` | A random placement: tries `rejection`, and `walks` through the diagram, with the chances of `dice` |
| `listing` | Every placement |
"""

from caracole.placements.finding.placement import Placement
from caracole.placements.finding.public import all_placements, find_placement, random_placement

__all__ = ["Placement", "all_placements", "find_placement", "random_placement"]
