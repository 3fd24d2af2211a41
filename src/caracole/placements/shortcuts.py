"""Work that the terms of a sequence can share: one expansion, one pass along a strip, or one recurrence."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple, TypeAlias

from caracole.placements import clusters, recurrence
from caracole.placements.clusters import heaps
from caracole.placements.clusters.expansion import Plan, can_expand
from caracole.placements.clusters.series import count_from
from caracole.placements.question import Ask, Question
from caracole.placements.transfer import Course, Effort, Transfer, courses
from caracole.runtime.job import Job

TermFinder: TypeAlias = Callable[[Question], int | None]
"""Gives a number congruent to a term, or None if it can't. It is asked in order of size."""

_ROWS_WORTH_A_JUMP = 10_000


class Shortcut(NamedTuple):
    """The `method` that it stands for, and the `effort` that it takes before it gives its first term."""

    method: str
    effort: Effort
    prepare: Callable[[Job], TermFinder]


def shortcuts(first: Question, last: Question, stride: int) -> list[Shortcut]:
    """List the shortcuts for a sequence with these ends, whose boards grow by up to `stride` lines a term."""
    rows_vary, cols_vary = first.board.rows != last.board.rows, first.board.cols != last.board.cols
    if can_expand(last):
        plans = {"clusters": clusters.plan(last, rows_vary, cols_vary), "heaps": heaps.plan(last)}
        return [_by_expansion(method, plan) for method, plan in plans.items() if plan]
    if last.ask is not Ask.TOTAL or last.piece.rides or rows_vary == cols_vary:
        return []
    start, end = (courses(question.board, question.piece)[cols_vary] for question in (first, last))
    if not end.ring and max(start.length, stride) < _ROWS_WORTH_A_JUMP:
        return [_by_stepping(start, last.mod)]
    return [_by_recurrence(end, last.mod)] if recurrence.can_follow(end) else []


def _by_expansion(method: str, plan: Plan) -> Shortcut:
    def prepare(job: Job) -> TermFinder:
        expansion = plan.expand(job)

        def term(question: Question) -> int | None:
            board, _, _, k, mod = question
            if not expansion.is_exact_on(board):
                return None
            return count_from(expansion.logs(board.rows, board.cols)[: k + 1], job.watch, mod)

        return term

    return Shortcut(method, plan.effort, prepare)


def _by_stepping(start: Course, mod: int | None) -> Shortcut:
    def prepare(job: Job) -> TermFinder:
        totals, passed = Transfer(start.strip, job.watch).totals(mod), -1

        def term(question: Question) -> int:
            nonlocal passed
            length = _length(question, start)
            skipped, passed = length - passed - 1, length
            return next(islice(totals, skipped, None))

        return term

    bits = mod.bit_length() if mod else start.length * start.strip.width
    return Shortcut("recurrence", start.strip.effort(start.length, bits), prepare)


def _by_recurrence(end: Course, mod: int | None) -> Shortcut:
    def prepare(job: Job) -> TermFinder:
        from caracole.placements.recurrence.strips import generating_function

        function = generating_function(end, mod, job.watch)

        def term(question: Question) -> int | None:
            course = end._replace(length=_length(question, end))
            recurrence.check_length(course, mod, job.watch)
            return function.term(course.length, mod, job.watch) if recurrence.can_follow(course) else None

        return term

    return Shortcut("recurrence", recurrence.effort(end, mod), prepare)


def _length(question: Question, course: Course) -> int:
    return question.board.cols if course.turned else question.board.rows
