"""The weights of the bounding boxes, by listing heaps of pieces. No board is counted, so this checks `clusters`.

Drop pieces on squares one by one, and let each come to rest on those on its own square and on those that it attacks.
A heap in which only one piece touches the ground is a pyramid. By Viennot's inversion lemma (Heaps of pieces, 1986),
-log Z(-x) is the sum of x^size / m over the pyramids whose base is on their first square, which holds m pieces.
"""

import math
from collections import defaultdict

from caracole.board.pieces import Piece
from caracole.messages import Message
from caracole.placements.clusters.boxes import BoxExpansion, Weights, is_too_large_to_circle
from caracole.placements.clusters.expansion import Plan, answer_by, seconds_for
from caracole.placements.question import Counts, Question
from caracole.placements.transfer import Effort
from caracole.runtime.job import Job

_SECONDS_IN_PYTHON, _SECONDS_COMPILED = 2e-6, 6e-9  # for a pyramid
_LOADING_NUMPY, _LOADING_NUMBA = 0.15, 0.7
_PYRAMIDS_A_TASK = 10**8
_MOST_TASKS = 1024


def cost(question: Question) -> float | None:
    return seconds_for(question, plan)


def answer(question: Question, job: Job) -> Counts:
    return answer_by(question, plan, job)


def plan(question: Question, rows_vary: bool = False, cols_vary: bool = False) -> Plan | None:
    """Plan for boards of every size: which sides vary makes no difference."""
    board, piece, _, k, _ = question
    if not is_too_large_to_circle(board, piece, k):
        return None
    pyramids, tallies = _pyramids(piece, k), (k * piece.reach * k) ** 2
    listing = min(pyramids * _SECONDS_IN_PYTHON, _LOADING_NUMBA + pyramids * _SECONDS_COMPILED)
    effort = Effort(_LOADING_NUMPY + listing, 8 * tallies)
    return Plan(effort, lambda job: BoxExpansion(_weights(piece, k, job), piece, k, board.wrap))


def _pyramids(piece: Piece, k: int) -> float:
    """Estimate how many there are to list."""
    return float(math.exp(min((k - 1) * math.log(2.05 * len(piece.moves) + 0.5), 600)) / k**1.5)


def _weights(piece: Piece, k: int, job: Job) -> Weights:
    from caracole.placements.clusters.pyramids import tally_share

    pyramids = _pyramids(piece, k)
    shares = min(math.ceil(pyramids / _PYRAMIDS_A_TASK), _MOST_TASKS)
    tasks = [(piece, k, share, shares, pyramids * _SECONDS_IN_PYTHON > _LOADING_NUMBA) for share in range(shares)]
    tallies = job.run_tasks(f"heaps {piece.moves} k={k} in {shares}", tally_share, tasks, Message("Listing clusters"))
    unit = math.lcm(*range(1, k + 1))
    scaled: Weights = defaultdict(lambda: [0] * (k + 1))
    for tally in tallies:
        for size, on_base, height, width, found in tally:
            scaled[height, width][size] += (size if size % 2 else -size) * found * unit // on_base
    return {box: [weight // unit for weight in weights] for box, weights in scaled.items()}
