"""`caracole solve`: fill-in-the-digit puzzles."""

import sys
from itertools import chain
from pathlib import Path
from typing import Any

import click

from caracole.cli.console import Console
from caracole.cli.options import WholeNumber, at_most_one, with_console
from caracole.cli.solve_explain import explain_option, run_explanation
from caracole.cli.solve_lesson import lesson_options, run_lesson
from caracole.digits.limits import MOST_CHARACTERS
from caracole.digits.question import Batch, Question, read_question
from caracole.digits.rules import Distinct, Problem
from caracole.errors import InvalidInput
from caracole.messages import Message
from caracole.render.digit_rules import question_rules
from caracole.render.no_solution import unanswerable, whole_number_hint
from caracole.runtime.files import read_text

_MOST_BYTES = 4 * (MOST_CHARACTERS + 1)  # in any encoding, with a byte-order mark


@click.command()
@click.argument("words", metavar="[PUZZLE]", nargs=-1)
@click.option("--file", metavar="FILE", help="Read the puzzle from a file, or from standard input for -.")
@click.option("--count", is_flag=True, help="Print only the number of solutions.")
@click.option("--use", metavar="DIGITS", help="Each of these digits fills exactly one unknown, as in 1-9.")
@click.option("--digits", metavar="DIGITS", help="The digits that unknowns may take, as in 0,1,3-6.")
@click.option("--base", type=WholeNumber(), default=10, metavar="B", help="From 2 to 36. Default: 10.")
@click.option("--leading-zero", is_flag=True, help="Let a number start with 0.")
@click.option(
    "--distinct",
    type=click.Choice([choice.value for choice in Distinct], case_sensitive=False),
    default="letters",
    help="Which unknowns must differ. Default: letters (and other symbols), with blanks free.",
)
@click.option(
    "--signs", metavar="SIGNS", help='Each ○ is a blank for one of these signs, as in "+-*/". _ joins digits.'
)
@click.option("--numbers", metavar="RANGE", help="Each unknown is a whole number in this range, as in 0-100.")
@click.option("--merge-swaps", is_flag=True, help="Count 3×4 and 4×3 as one solution.")
@explain_option
@lesson_options
@with_console
def solve(console: Console, words: tuple[str, ...], file: str | None, count: bool, **rules: Any) -> None:
    """Solve a fill-in-the-digit puzzle, and print each solution filled in.

      caracole solve "SEND + MORE = MONEY"
      caracole solve "?3 * 7 = 4?1" --explain
      caracole solve "□×□÷□=□□; □+□-□=□" --use 1-9 --count
      caracole solve "□×□÷□=□□; □+□-□=□" --use 1-9 --compare --tree tree.svg
      caracole solve "我们爱数学 × 4 = 学数爱们我"
      caracole solve "123456789=100" --signs "+-"
      caracole solve --file homework.txt --explain

    A blank (□ ? _) is any one digit. A letter, a Chinese character or a shape is the same digit wherever it stands.
    Write + - × ÷ ^ ( ) = < >, with ; between equations, and put -- before a puzzle that starts with a minus sign.

    For a calculation in columns, draw it in a file as on paper, with a line of ----- for each rule. Or write
    --file - and paste it.
    """
    strategy, compare, tree = rules.pop("strategy"), rules.pop("compare"), rules.pop("tree")
    explain = rules.pop("explain")
    at_most_one({"--count": count, "--compare": compare})
    question = read_question(_puzzle_text(console, words, file), **rules)
    for remark in *question.problem.puzzle.remarks, *question_rules(question):
        console.tell(remark)
    fields = {"rules": _question_fields(question), **run_lesson(console, question, strategy, compare, tree)}
    fields |= run_explanation(console, question) if explain else {}
    if count:
        _print_count(console, question, fields)
    elif not compare:
        _print_solutions(console, question, fields)
    elif console.json:
        console.answer_json(fields)


def _puzzle_text(console: Console, words: tuple[str, ...], file: str | None) -> str:
    if bool(words) == (file is not None):
        raise InvalidInput('Give either a puzzle or --file.\nFor example: caracole solve "SEND + MORE = MONEY"')
    if len(words) == 1 and Path(words[0]).suffix.lower() == ".txt":
        raise InvalidInput(
            "{name} is the name of a file.\nTo read the puzzle from it, write --file before it.", name=words[0][:60]
        )
    if file == "-" and sys.stdin.isatty():
        console.tell(Message("Paste the puzzle, then press Ctrl-D on a new line (Ctrl-Z and Enter on Windows)."))
    return " ".join(words) if file is None else read_text(file, _MOST_BYTES)


def _print_count(console: Console, question: Question, fields: dict[str, object]) -> None:
    count = question.count(console.watch)
    if not count and (hint := whole_number_hint(question)):
        console.tell(hint)
    if console.json:
        console.answer_json({**fields, "count": str(count)})
    else:
        console.answer(str(count))


def _print_solutions(console: Console, question: Question, fields: dict[str, object]) -> None:
    rest = question.batches(console.watch)
    first = next(rest, None)
    if first is None:
        raise unanswerable(question)
    if console.json:
        unknowns = [unknown.name for unknown in question.problem.puzzle.unknowns]
        found = ([_solution_fields(batch, digits) for digits in batch.fillings] for batch in chain([first], rest))
        console.stream_json({**fields, "unknowns": unknowns}, "solutions", found)
        return
    count = 0
    for batch in chain([first], rest):
        solutions = [batch.puzzle.filled(filling) for filling in batch.fillings]
        gap = "\n" if "\n" in solutions[0] else ""  # an empty line parts one drawing from the next
        console.answer((gap if count else "") + f"\n{gap}".join(solutions))
        count += len(batch.fillings)
    console.tell(Message("{count:# solution|# solutions}.", count=count))


def _solution_fields(batch: Batch, digits: list[int]) -> dict[str, object]:
    return {"text": batch.puzzle.filled(digits), "digits": digits, **({"signs": batch.signs} if batch.signs else {})}


def _question_fields(question: Question) -> dict[str, object]:
    """Return the rules, with those of the unusual kinds only where they were asked for."""
    fields = _rule_fields(question.problem)
    if question.blanks:
        fields["signs"] = [gap.signs for gap in question.blanks.gaps]
    if question.numbers:
        fields |= {"digits": None, "numbers": [question.numbers[0], question.numbers[-1]]}
    if question.merge_swaps:
        fields["merge_swaps"] = True
    return fields


def _rule_fields(problem: Problem) -> dict[str, object]:
    rules = problem.rules
    return {
        "base": rules.base,
        "digits": rules.digits,
        "use": rules.use,
        "distinct": rules.distinct.value,
        "leading_zero": rules.leading_zero,
    }
