"""The options of `caracole solve` that run the lesson's strategies: --strategy, --compare and --tree."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from caracole.cli.console import Console
from caracole.digits.question import Question
from caracole.digits.rules import Problem
from caracole.errors import InvalidInput, LimitExceeded
from caracole.messages import Message

if TYPE_CHECKING:
    from caracole.digits.strategies import Run, Strategy

STRATEGIES = ("naive", "distinct", "derive", "prune")


def lesson_options(command: Callable[..., None]) -> Callable[..., None]:
    strategy = click.option(
        "--strategy",
        type=click.Choice(STRATEGIES, case_sensitive=False),
        help="Also run this way of trying digits, and count its checks and nodes.",
    )
    compare = click.option("--compare", is_flag=True, help="Run all four strategies, and print a table of their work.")
    tree = click.option("--tree", metavar="FILE.svg", help="Draw the strategy's search tree. Default strategy: prune.")
    return strategy(compare(tree(command)))


def run_lesson(
    console: Console, question: Question, strategy: str | None, compare: bool, tree: str | None
) -> dict[str, object]:
    """Do what the options ask, and return what that adds to the JSON object."""
    if not (strategy or compare or tree is not None):
        return {}
    from caracole.digits.strategies import Strategy, compare_strategies
    from caracole.render.strategy_table import comparison_table, run_fields, summary

    problem = question.ordinary("--compare" if compare else "--strategy" if strategy else "--tree")
    if compare and strategy and tree is None:
        raise InvalidInput("--compare runs all four strategies.\nLeave out --strategy, or add --tree to draw that one.")
    runs = [_run(console, problem, Strategy(strategy or "prune"), tree)] if strategy or tree is not None else []
    if compare:
        runs = compare_strategies(problem, console.watch, _budget(share=0.5))  # a slow one leaves time for the rest
        if not console.json:
            console.answer(comparison_table(runs, console.wording))
    else:
        console.tell(summary(runs[0]))
    return {"strategies": [run_fields(run) for run in runs], **({} if tree is None else {"file": tree})}


def _run(console: Console, problem: Problem, strategy: "Strategy", tree: str | None) -> "Run":
    from caracole.digits.strategies import run_strategy, search_tree
    from caracole.render.search_tree import tree_svg
    from caracole.runtime.files import open_output

    if tree is None:
        return _finished(run_strategy(problem, strategy, console.watch, _budget()))
    if not tree.lower().endswith(".svg"):
        raise InvalidInput("A tree is drawn as SVG.\nGive --tree a file name that ends in .svg, such as tree.svg.")
    with open_output(tree) as file:
        run, root = search_tree(problem, strategy, console.watch, _budget())
        _finished(run)
        assert root
        file.write(tree_svg(run, root, console.wording).encode())
    console.tell(Message("Saved the search tree as {name}.", name=tree))
    return run


def _finished(run: "Run") -> "Run":
    from caracole.render.strategy_table import summary

    if not run.tally:
        raise LimitExceeded(
            "{summary}\nAllow it more time with --time-limit, or choose another strategy.", summary=summary(run)
        )
    return run


def _budget(share: float = 1) -> float:
    """Return the seconds that a strategy may take: a share of the time limit, if there is one."""
    from caracole.digits.strategies import DEFAULT_BUDGET

    time_limit: float | None = click.get_current_context().params["time_limit"]
    return DEFAULT_BUDGET if time_limit is None else time_limit * share
