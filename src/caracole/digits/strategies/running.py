"""Running strategies within a budget of time."""

from dataclasses import dataclass
from enum import StrEnum

from caracole.digits.rules import Problem
from caracole.digits.strategies.plan import Plan, Strategy
from caracole.digits.strategies.planning import plan_for
from caracole.digits.strategies.walker import Engine, Tally, Walker
from caracole.runtime import Watch

DEFAULT_BUDGET = 40.0  # seconds for each strategy


class Status(StrEnum):
    FINISHED = "finished"
    NOT_RUN = "not_run"  # it was forecast to overrun the budget
    STOPPED = "stopped"  # it was started, and did overrun


@dataclass(frozen=True)
class Run:
    """How a strategy fared. Only one that finished has a tally."""

    plan: Plan
    size: int  # the checks that it has to make; for `prune`, the most that it could
    status: Status
    tally: Tally | None = None
    seconds: float | None = None


def run_strategy(problem: Problem, strategy: Strategy, watch: Watch, budget: float = DEFAULT_BUDGET) -> Run:
    """Go through a strategy's fillings and count them, unless that takes over `budget` seconds.

    The budget leaves out planning and the compiling on a machine's first run; the watch limits those too.

    >>> from caracole.digits.reading import read_problem
    >>> run_strategy(read_problem("□×□=□2=□□÷□", use="0,1,3-6"), Strategy.DISTINCT, Watch()).tally
    Tally(nodes=1956, checks=720, solutions=2)
    """
    return run_with(Walker(plan_for(problem, strategy, watch), Engine(watch)), budget)


def compare_strategies(problem: Problem, watch: Watch, budget: float = DEFAULT_BUDGET) -> list[Run]:
    """Run each strategy in turn, with `budget` seconds for each."""
    engine = Engine(watch)
    return [run_with(Walker(plan_for(problem, strategy, watch), engine), budget) for strategy in Strategy]


def run_with(walker: Walker, budget: float) -> Run:
    if not walker.fits(budget):
        return Run(walker.plan, walker.size, Status.NOT_RUN)
    tally = walker.count_below(walker.root(), 0, budget)
    return Run(walker.plan, walker.size, Status.FINISHED if tally else Status.STOPPED, tally, walker.seconds)
