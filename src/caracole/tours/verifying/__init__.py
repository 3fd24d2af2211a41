"""Checking a tour that anyone wrote. Nothing here comes from the builders, so it is a second opinion on them too.

| Module | Job |
|---|---|
| `verify`, `verdict` | The function that users call, and what they get |
| `sources` | Chooses the reader: `text`, `stored` (JSON) or `arrays` |
| `decoding`, `preamble`, `scanning`, `rows`, `move_lists` | The stages of reading text, in order |
| `tables` | What every reader gives: squares in order, or a grid |
| `lists`, `grids` | The verdict on each of those |
| `survey` | One pass over a route, with `walk` for its moves and `fences` for the board's edges |
| `faults` | Each fault in words |
"""

from caracole.tours.verifying.verdict import Verdict
from caracole.tours.verifying.verify import verify_tour

__all__ = ["Verdict", "verify_tour"]
