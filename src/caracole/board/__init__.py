"""Boards, their squares and pieces, and reading them from text.

| Module | Job |
|---|---|
| `board` | The board that every job works on |
| `pieces` | Pieces, by name or in Betza's notation |
| `sizes`, `families` | Reads a size such as 6x100, and one that grows, such as 4xn |
| `maps` | Reads a board drawn as text |
| `squares` | Reads and names a square |
"""

from caracole.board.board import Board, Square, as_board

__all__ = ["Board", "Square", "as_board"]
