"""Three or four queens on a square of any size, from searches of small ones.

The count of k queens is a polynomial of degree 2k in the side, on each residue class of a period (Chaiken, Hanusa and
Zaslavsky, "A q-queens problem", 2014). With five queens the period is 60, and the squares needed are no longer small.
"""

import math

from caracole.board import Board
from caracole.placements import search
from caracole.placements.interpolation import extrapolated
from caracole.placements.question import Ask, Counts, Question
from caracole.runtime.job import Job

_PERIODS = {3: 2, 4: 6}
_RIDES = {(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right}


def cost(question: Question) -> float | None:
    board, piece, ask, k, _ = question
    is_queen = not piece.moves and set(piece.rides) == _RIDES
    if not is_queen or ask is not Ask.ONE_K or k not in _PERIODS or board != Board(board.rows, board.rows):
        return None
    return 2 * (search.cost(_on_square(question, _PERIODS[k] * (2 * k + 1))) or math.inf)


def answer(question: Question, job: Job) -> Counts:
    k = question.k

    def count(side: int) -> int:
        return search.answer(_on_square(question, side), job)[k]

    return {k: extrapolated(count, question.board.rows, least=1, degree=2 * k, period=_PERIODS[k])}


def _on_square(question: Question, side: int) -> Question:
    return question._replace(board=Board(side, side))
