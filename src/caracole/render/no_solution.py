"""Why a digit puzzle has no solution."""

from caracole.digits.question import Question
from caracole.digits.rules import NoSolution, Problem, Shortage
from caracole.digits.writing import digit_list
from caracole.errors import Impossible
from caracole.messages import Message


def unanswerable(question: Question) -> Impossible:
    """Say why a puzzle of any kind has no solution, once a search has found none."""
    if question.blanks or question.numbers:
        return _all_ruled_out()
    if hint := whole_number_hint(question):
        return Impossible(
            "There is no solution with one digit for each unknown.\n{hint}",
            reason=NoSolution.EXHAUSTIVE_SEARCH,
            hint=hint,
        )
    return _no_solution(question.problem)


def whole_number_hint(question: Question) -> Message | None:
    """Say how to ask for whole numbers, if they would solve a puzzle that digits don't."""
    example = None if question.problem.shortage() else question.in_whole_numbers()
    if example is None:
        return None
    text, top = example
    return Message(
        "Larger numbers work, as in {example}. Write a box for each digit (□□), or add --numbers 0-{top}.",
        example=text,
        top=top,
    )


def _all_ruled_out() -> Impossible:
    return Impossible(
        "There is no solution: every way to fill the puzzle under these rules has been ruled out.",
        reason=NoSolution.EXHAUSTIVE_SEARCH,
    )


def _no_solution(problem: Problem) -> Impossible:
    if not problem.puzzle.unknowns:
        return Impossible(
            "The puzzle has no unknowns, and as written it is false.", reason=NoSolution.EXHAUSTIVE_SEARCH
        )
    shortage = problem.shortage()
    if not shortage or not shortage.digits:
        return _all_ruled_out()
    return _too_few_digits(problem, shortage)


def _too_few_digits(problem: Problem, shortage: Shortage) -> Impossible:
    needed, available, digits = len(shortage.unknowns), len(shortage.digits), digit_list(shortage.digits)
    if shortage.digits != problem.rules.digits:
        return Impossible(
            "There is no solution: {needed} unknowns must all differ and can't be 0, since each starts a number, "
            "which leaves only {available:# digit|# digits} ({digits}).\n"
            "Use --leading-zero to let a number start with 0, or --distinct none to let unknowns share a digit.",
            reason=NoSolution.TOO_FEW_DIGITS,
            needed=needed,
            available=available,
            digits=digits,
        )
    return Impossible(
        "There is no solution: {needed} unknowns must all differ, and they have only "
        "{available:# digit|# digits} ({digits}).\n"
        "Use --distinct none to let them share a digit, or allow more with --digits or --base.",
        reason=NoSolution.TOO_FEW_DIGITS,
        needed=needed,
        available=available,
        digits=digits,
    )
