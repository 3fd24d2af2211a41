"""Which squares attack which, and what follows from that without counting.

| Module | Job |
|---|---|
| `graph` | A leaper's attacks as connected parts, for the sweep |
| `orders` | Orders of the squares that keep a sweep's frontier small |
| `table` | Any piece's attacks by the difference of two squares, for the search and for pairs |
| `bounds` | How many pieces a board can hold, at most |
| `bipartite` | A largest matching, which bounds a placement from above |
| `masks` | Sets of vertices as the bits of an integer |

`graph` and `table` share no code, so that the sweep and the search can check each other.
"""
