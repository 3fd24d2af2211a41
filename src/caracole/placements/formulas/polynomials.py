"""The polynomial that counts k leapers, and the least size from which it is right."""

import math
from collections.abc import Iterable
from functools import partial
from itertools import product
from typing import Any

from flint import fmpz_mpoly_ctx

from caracole.board import Board
from caracole.board.pieces import Piece
from caracole.messages import Message
from caracole.placements import clusters
from caracole.placements.clusters import heaps
from caracole.placements.clusters.expansion import Expansion, Planner, expand
from caracole.placements.clusters.series import Term, count_from, ordered_count
from caracole.placements.clusters.winding import shortest_loop
from caracole.placements.counting import Reckoner
from caracole.placements.formulas.checking import check_polynomial
from caracole.placements.formulas.formula import Formula, as_lists, from_lists
from caracole.placements.formulas.shapes import Shape
from caracole.placements.methods import not_served
from caracole.placements.question import Ask, Question
from caracole.runtime.answers import Answer, settled
from caracole.runtime.checking import Routes, agreed, is_within_reason
from caracole.runtime.job import Job

ROUTES = {"clusters": clusters.plan, "heaps": heaps.plan}


def polynomial(shape: Shape, piece: Piece, k: int, reckoner: Reckoner) -> Formula:
    """Exponentiate log Z with the sides as letters."""
    terms = max(k, 1)
    proved = shape.first_reaching(piece.reach * terms + 1)  # from here on, every cluster fits and none reaches round
    question = Question(shape.at(*[proved for _ in shape.letters]), piece, Ask.ONE_K, terms)
    efforts, job = _efforts(shape, question), reckoner.job
    by_route = partial(_saved, shape, question, k, proved)

    def work_out() -> Answer:
        name = reckoner.method or min(efforts, key=efforts.__getitem__)
        if name not in efforts:
            raise not_served(name, list(efforts))
        reckoner.report(Message("Method: {name}.", name=name))
        return Answer(as_lists(by_route(name, job)), (name,))

    def confirm(answer: Answer) -> Routes:
        found, first, seconds = from_lists(answer.value), answer.route, efforts.get(answer.route, 0)
        others = (way for way in efforts if way != first and is_within_reason(efforts[way], seconds, last_resort=True))
        if not (second := next(others, None)):
            return check_polynomial(found, shape, piece, k, proved, (first, seconds), job)
        reckoner.report(Message("Second route: {name}.", name=second))
        again = by_route(second, job.within("check", reordered=True))
        return agreed((first, second), (str(found), found.valid_from), (str(again), again.valid_from))

    return from_lists(settled(job, reckoner.method, reckoner.on_checked, work_out, confirm))


def _saved(shape: Shape, question: Question, k: int, proved: int, route: str, job: Job) -> Formula:
    def work_out(job: Job, question: Question) -> list[Any]:
        return as_lists(_by_route(shape, question, k, proved, route, job))

    return from_lists(job.remembered(route, work_out, question))


def _by_route(shape: Shape, question: Question, k: int, proved: int, route: str, job: Job) -> Formula:
    piece = question.piece
    expansion = expand(question, _planner(shape, route), job)
    one, rows, cols = sides_of(shape)
    ordered = one * ordered_count(expansion.logs(rows, cols)[: k + 1], job.watch)
    first = shape.first_reaching(1) if k < 2 else _Trial(shape, piece, k, expansion, ordered, job).least_valid(proved)
    return as_formula(shape, ordered, k, first)


def sides_of(shape: Shape) -> tuple[Term, Term, Term]:
    """Return 1, the rows and the columns, as polynomials in the shape's letters."""
    ring = fmpz_mpoly_ctx.get(shape.letters, "deglex")
    letters = dict(zip(shape.letters, ring.gens(), strict=True))
    rows, cols = (side.length.at(letters.get(side.letter, 0)) for side in (shape.rows, shape.cols))
    return ring.constant(1), rows, cols


def as_formula(shape: Shape, ordered: Term, k: int, valid_from: int) -> Formula:
    """Divide a polynomial that counts ordered placements by k!."""
    common = math.gcd(int(ordered.content()), math.factorial(k))
    numerator = {tuple(map(int, powers)): int(times) // common for powers, times in ordered.terms()}
    return Formula(shape.letters, numerator, {(0,) * len(shape.letters): math.factorial(k) // common}, valid_from)


def announce(method: str, reckoner: Reckoner) -> None:
    """Report the only method that serves, or refuse another that is forced."""
    if reckoner.method not in (None, method):
        raise not_served(reckoner.method, [method])
    reckoner.report(Message("Method: {name}.", name=method))


def _efforts(shape: Shape, question: Question) -> dict[str, float]:
    """Estimate the seconds of each route that serves."""
    plans = {name: _planner(shape, name)(question) for name in ROUTES}
    return {name: plan.effort.rank(extrapolates=True) for name, plan in plans.items() if plan}


def _planner(shape: Shape, route: str) -> Planner:
    return lambda question: ROUTES[route](question, bool(shape.rows.letter), bool(shape.cols.letter))


class _Trial:
    """Compares a formula, given as the polynomial k! count, with true counts on boards too small for the proof."""

    def __init__(self, shape: Shape, piece: Piece, k: int, expansion: Expansion, ordered: Term, job: Job) -> None:
        self._shape, self._piece, self._k, self._job = shape, piece, k, job
        self._expansion, self._ordered = expansion, ordered

    def least_valid(self, proved: int) -> int:
        least, smallest = proved, self._shape.first_reaching(1)
        while least > smallest and self._holds_on(self._edge(least - 1, proved)):
            least -= 1
        return least

    def _edge(self, least: int, proved: int) -> list[tuple[int, ...]]:
        """List values that stand for all of which the smallest is `least`.

        Once the other letter is `proved`, the true count is a polynomial in it of degree k, so k + 1 values settle it.
        """
        values = product(range(least, proved + self._k + 1), repeat=len(self._shape.letters))
        return [each for each in values if least in each]

    def _holds_on(self, edge: Iterable[tuple[int, ...]]) -> bool:
        """Try the expansion first, and count afresh only where it can't tell."""
        unsettled = []
        for values in edge:
            self._job.watch.progress(Message("Finding where the formula starts to hold"))
            board, claimed = self._shape.at(*values), self._claimed(values)
            verdict = self._verdict(board, claimed)
            if verdict is False:
                return False
            if verdict is None:
                unsettled.append((Question(board, self._piece, Ask.ONE_K, self._k), claimed))
        return all(Reckoner(self._job).answer(question)[self._k] == claimed for question, claimed in unsettled)

    def _claimed(self, values: tuple[int, ...]) -> int:
        return int(self._ordered(*values)) // math.factorial(self._k)

    def _verdict(self, board: Board, claimed: int) -> bool | None:
        watch = self._job.watch
        agrees = count_from(self._expansion.logs(board.rows, board.cols), watch) == claimed
        if self._expansion.is_exact_on(board):
            return agrees
        loop = shortest_loop(board, self._piece, self._k, self._expansion.known_rings, watch)
        return agrees if loop is None else False if agrees and loop == self._k else None
