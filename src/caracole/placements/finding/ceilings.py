"""Why a board holds no more than so many pieces."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from caracole.errors import Impossible
from caracole.messages import Message
from caracole.placements.attacks.bounds import capacity
from caracole.placements.finding.rules import Rules


class Reason(Enum):
    """The kinds of proof."""

    SQUARES = auto()
    LINES = auto()
    BLOCKS = auto()
    PAIRS = auto()
    GROUPS = auto()
    TILES = auto()
    EXHAUSTIVE_SEARCH = auto()


class Ceiling(NamedTuple):
    """A proof that at `most` so many pieces fit."""

    most: int
    reason: Reason
    why: Message

    def refusal(self, k: int) -> Impossible:
        return Impossible(
            "There is no way to place {k:# piece|# pieces}: at most {most:,} can stand on this board.\n{why}",
            reason=self.reason,
            k=k,
            most=self.most,
            why=self.why,
        )


def evident_ceiling(rules: Rules) -> Ceiling:
    """Return the lowest ceiling that needs no look at single squares; of equal ones, the easiest to follow."""
    return min(_evident(rules), key=lambda ceiling: ceiling.most)


def _evident(rules: Rules) -> Iterator[Ceiling]:
    board, piece = rules.board, rules.piece
    yield Ceiling(board.area, Reason.SQUARES, Message("It has {count:# square|# squares}.", count=board.area))
    if rules.moves_as_rook:
        yield _rows_or_columns(board.rows, board.cols)
    if rules.moves_as_bishop:
        yield _diagonals(board.rows, board.cols)
    if {(0, 1), (1, 1)} <= {*piece.moves, *piece.rides}:
        blocks = (board.rows + 1) // 2 * ((board.cols + 1) // 2)
        why = Message(
            "Cut it into {count:# block|# blocks} of at most 2x2 squares. Two pieces in a block attack each other.",
            count=blocks,
        )
        yield Ceiling(blocks, Reason.BLOCKS, why)
    tiled = capacity(board, piece)
    why = Message(
        "Cut it into small rectangles. In each, pairing squares that attack each other limits the pieces, "
        "and these limits add up to {most:,}.",
        most=tiled,
    )
    yield Ceiling(tiled, Reason.TILES, why)


def _rows_or_columns(rows: int, cols: int) -> Ceiling:
    if rows <= cols:
        why = Message("It has {count:# row|# rows}, and two pieces in a row attack each other.", count=rows)
    else:
        why = Message("It has {count:# column|# columns}, and two pieces in a column attack each other.", count=cols)
    return Ceiling(min(rows, cols), Reason.LINES, why)


def _diagonals(rows: int, cols: int) -> Ceiling:
    count = rows + cols - 1
    if rows == cols > 1:
        why = Message(
            "Each of its {count:,} parallel diagonals holds at most one piece. "
            "The first and the last are opposite corners, which attack each other, so one of them is empty.",
            count=count,
        )
        return Ceiling(count - 1, Reason.LINES, why)
    why = Message("Each of its {count:,} parallel diagonals holds at most one piece.", count=count)
    return Ceiling(count, Reason.LINES, why)


def by_pairs(pairs: int, singles: int) -> Ceiling:
    why = Message(
        "Its squares can be matched into {pairs:# pair|# pairs} that attack each other, with {singles:,} left over. "
        "A pair holds at most one piece.",
        pairs=pairs,
        singles=singles,
    )
    return Ceiling(pairs + singles, Reason.PAIRS, why)


def by_lines(lines: int) -> Ceiling:
    why = Message(
        "All its squares lie on {count:# line|# lines} along which the piece moves. A line holds at most one piece.",
        count=lines,
    )
    return Ceiling(lines, Reason.LINES, why)


def by_groups(groups: int) -> Ceiling:
    why = Message(
        "Its squares fall into {count:# group|# groups}, and any two pieces in a group attack each other.", count=groups
    )
    return Ceiling(groups, Reason.GROUPS, why)


def by_exhaustion(most: int) -> Ceiling:
    why = Message("An exhaustive search finds no way to place {count:,}.", count=most + 1)
    return Ceiling(most, Reason.EXHAUSTIVE_SEARCH, why)
