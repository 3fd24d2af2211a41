"""Counting placements up to symmetry.

| Module | Job |
|---|---|
| `group` | The symmetries of a board, in classes that fix equally many placements |
| `burnside` | The mean number of placements that a symmetry fixes, which is the number of distinct ones |
| `formulas` | Those that it fixes, for rooks and bishops |
| `couples` | Those that it fixes, for two pieces on a large board |
| `orbits` | Those that it fixes, for any piece, by a sweep or a search |
| `merging` | A sweep of orbits for rooks and bishops on boards that have no formula |
"""
