"""Boards, their squares and pieces, and reading them from text."""

from caracole.board.board import Board, Square, as_board

__all__ = ["Board", "Square", "as_board"]
