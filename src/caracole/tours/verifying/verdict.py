"""What a check finds."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from caracole.board import Board, Square
from caracole.messages import Message

Notation: TypeAlias = Literal["grid", "squares", "algebraic", "json"]
Reason: TypeAlias = Literal[
    "not_a_move",
    "repeated_square",
    "off_board",
    "hole",
    "missing_square",
    "repeated_step",
    "missing_step",
    "wrong_size",
    "wrong_kind",
]


@dataclass(frozen=True)
class Fault:
    """The first thing that is wrong. `step` and `squares` count from 0, and `str()` counts as the input does."""

    reason: Reason
    step: int | None
    squares: tuple[Square, ...]
    _words: Message = field(repr=False)

    def __str__(self) -> str:
        return str(self._words)


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of `verify_tour`. It is true for a tour; otherwise `fault` says why not, and `closed` is None."""

    closed: bool | None
    fault: Fault | None
    board: Board
    board_guessed: bool
    notation: Notation
    counted_from: int
    _remarks: tuple[Message, ...]

    def __bool__(self) -> bool:
        return self.fault is None

    def __repr__(self) -> str:
        return "\n".join(map(str, (*self._remarks, conclusion(self))))


def remarks(verdict: Verdict) -> tuple[Message, ...]:
    """Say how the input was read."""
    return verdict._remarks


def conclusion(verdict: Verdict) -> Message:
    """Say which kind of tour it is, or why it is none."""
    if verdict.fault:
        return Message("Not a tour. {fault}", fault=verdict.fault._words)
    if verdict.closed:
        return Message("A closed tour of {board}.", board=board_in_words(verdict.board))
    return Message("An open tour of {board}.", board=board_in_words(verdict.board))


def board_in_words(board: Board) -> Message:
    if board.holes:
        return Message("the {size} board with {holes:# hole|# holes}", size=str(board), holes=len(board.holes))
    return Message("the {size} board", size=str(board))
