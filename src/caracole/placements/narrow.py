"""Riders on a narrow, long board, where every ride is short unless it runs along the board.

A piece with no such ride is a leaper there, for any method that serves leapers. With one, as a queen has, each row
holds one piece at most, and the count of k pieces is a polynomial in the length.
"""

import math
from collections.abc import Callable

from caracole.board import Board
from caracole.board.pieces import Piece, leaper
from caracole.placements import search
from caracole.placements.interpolation import extrapolated
from caracole.placements.methods import choose, method_named
from caracole.placements.question import Ask, Counts, Question
from caracole.runtime.job import Job

_WIDEST = 12


def cost(question: Question) -> float | None:
    board, piece = question.board, question.piece
    short, long = sorted((board.rows, board.cols))
    if not piece.rides or board.wrap or short > _WIDEST:
        return None
    crossing = _crossing(piece, short)
    if all(down and right for down, right in piece.rides):
        if long <= 2 * crossing.reach or not crossing.moves:
            return None
        as_leaper = question._replace(piece=crossing)
        return 1e-3 + (method_named(choose(as_leaper)).cost(as_leaper) or 0)
    most = _most(question)
    longest = _settled(crossing, most) + most
    if (0, 1) not in piece.rides or board.holes or long <= longest:
        return None
    return (most + 1) / 2 * (search.cost(_shortened(question, longest)) or math.inf)


def answer(question: Question, job: Job) -> Counts:
    board, piece, ask, k, _ = question
    short, long = sorted((board.rows, board.cols))
    crossing = _crossing(piece, short)
    if (0, 1) not in piece.rides:
        as_leaper = question._replace(piece=crossing)
        return method_named(choose(as_leaper)).answer(as_leaper, job)
    most, searched = _most(question), dict[int, Counts]()

    def count_of(pieces: int | None) -> Callable[[int], int]:
        def count(length: int) -> int:
            if length not in searched:
                searched[length] = search.answer(_shortened(question, length), job)
            return searched[length].get(pieces, 0)

        return count

    only = {Ask.ONE_K: k, Ask.LARGEST: most}.get(ask)
    wanted = range(most + 1) if ask is Ask.EVERY_K else [only]
    return {each: extrapolated(count_of(each), long, least=_settled(crossing, most), degree=most) for each in wanted}


def _crossing(piece: Piece, width: int) -> Piece:
    """Make a leaper of the moves, and of the rides that leave a board of this width whichever way they turn."""
    rides = [(down, right) for down, right in piece.rides if 0 < down <= right]
    steps = [(down * times, right * times) for down, right in rides for times in range(1, (width - 1) // down + 1)]
    return leaper(piece.name, *piece.moves, *steps)


def _most(question: Question) -> int:
    short = min(question.board.rows, question.board.cols)
    return min(question.k, short) if question.ask is Ask.ONE_K else short


def _settled(crossing: Piece, pieces: int) -> int:
    """Return a length from which the count is a polynomial.

    By inclusion and exclusion, it is a sum over chains of attacks. One that spans w columns fits in n - w places, as
    soon as n is w or more.
    """
    return max(1, crossing.reach * (pieces - 1))


def _shortened(question: Question, length: int) -> Question:
    """A long enough board holds a piece in each row, so that is its largest placement."""
    shorter = question._replace(board=Board(min(question.board.rows, question.board.cols), length))
    return shorter._replace(ask=Ask.ONE_K, k=_most(question)) if question.ask is Ask.LARGEST else shorter
