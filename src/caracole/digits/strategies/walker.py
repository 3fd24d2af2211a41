"""Driving `walk` in slices, as Python while the work is small and as machine code when it is large."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from caracole.digits.strategies.needs import largest_number, stack_depth
from caracole.digits.strategies.plan import Plan, Strategy
from caracole.digits.strategies.program import program_for
from caracole.digits.strategies.sizes import fillings_without_repeats
from caracole.digits.strategies.walk import (
    CHECKS,
    NODES,
    SOLUTIONS,
    STAGE,
    VERDICT,
    WIDTH,
    Program,
    State,
    do_steps,
    walk,
)
from caracole.messages import Message
from caracole.runtime import Watch

# A unit of work is one digit tried or one instruction done. The rates are rough, and only forecasts use them.
_PYTHON_RATE = 3_000_000
_COMPILED_RATE = 100_000_000
_SLICES_A_SECOND = 50
_SECONDS_TO_LOAD_NUMBA = 0.7
_SMALL_WORK = 2_500_000  # is done in Python in the time that Numba takes to load

Record = TypeVar("Record", Program, State)


class Tally(NamedTuple):
    nodes: int = 0  # digits put into tried unknowns
    checks: int = 0  # complete fillings reached
    solutions: int = 0


@dataclass
class Engine:
    """What the walks of one job share. Once one has needed machine code the rest use it, so their times compare."""

    watch: Watch
    compiled: bool = False


class Walker:
    """Walks the search tree of one plan, or any part of it. A `State` stands for a node."""

    def __init__(self, plan: Plan, engine: Engine) -> None:
        self.plan, self._engine = plan, engine
        self._program = program_for(plan)
        self._bits = largest_number(self._program).bit_length()
        self.seconds = 0.0  # spent walking; loading and compiling are left out

    @cached_property
    def size(self) -> int:
        """The number of checks that the walk will make. Pruning can only lessen it."""
        if self.plan.strategy is Strategy.NAIVE:
            return int(len(self._program.digits) ** len(self.plan.tried))
        return self._unrepeated

    def fits(self, budget: float) -> bool:
        """Tell whether the walk is likely to end in so many seconds."""
        loading = 0 if self._engine.compiled else _SECONDS_TO_LOAD_NUMBA
        in_machine_code = self._can_compile and self._work <= (budget - loading) * _COMPILED_RATE
        return in_machine_code or self._work <= budget * self._python_rate

    def root(self) -> State:
        """Return the node at which no unknown has been tried, and the steps that need none are done."""
        stages, unknowns, depth = len(self.plan.stages), len(self.plan.order), stack_depth(self._program)
        state = State(
            counters=[0] * (VERDICT + 1),
            choices=[0] * stages,
            verdicts=[0] * stages,
            filling=[0] * unknowns + list(range(self._program.base)),
            taken=[0] * (unknowns + 1),
            tops=[0] * depth,
            bottoms=[0] * depth,
        )
        state.counters[VERDICT] = do_steps(self._program, state, 0)
        return state

    def children(self, parent: State, stage: int) -> Iterator[State]:
        """Yield the node for each digit of a stage, with its verdict among the counters."""
        for choice in range(len(self._program.digits)):
            self._engine.watch.check()
            child = _at_start_of(parent, stage)
            child.choices[stage] = choice
            walk(self._program, child, stage, 1)
            yield child

    def count_below(self, node: State, stage: int, seconds: float) -> Tally | None:
        """Walk all that lies below a node of a stage. Return None if the walker's time passes so many seconds."""
        failed = node.counters[VERDICT] != 0
        if failed and self._program.prunes:
            return Tally()
        if stage == len(self.plan.tried):
            return Tally(checks=1, solutions=int(not failed))
        state = _at_start_of(node, stage + 1)
        self._engine.compiled |= self._can_compile and self._work > _SMALL_WORK
        while state.counters[STAGE] > stage:
            if self.seconds > seconds:
                return None
            self._report(state)
            state = self._slice(state, stage + 1)
            self._engine.compiled |= self._can_compile and self.seconds > _SECONDS_TO_LOAD_NUMBA
        return Tally(*(int(state.counters[counter]) for counter in (NODES, CHECKS, SOLUTIONS)))

    def _slice(self, state: State, first_stage: int) -> State:
        program, function, rate = self._program, walk.function, self._python_rate
        if self._engine.compiled and self._can_compile:
            program, function, rate = self._arrays, walk.compiled(self._engine.watch), _COMPILED_RATE
            state = _as_arrays(state)
            function(program, state, first_stage, 0)  # loads the machine code before the clock starts
        start = time.perf_counter()
        function(program, state, first_stage, rate // _SLICES_A_SECOND + 1)
        self.seconds += time.perf_counter() - start
        return state

    def _report(self, state: State) -> None:
        digits, opening = len(self._program.digits), state.choices[1:3]
        share = sum(max(choice - 1, 0) / max(digits, 1) ** depth for depth, choice in enumerate(opening, 1))
        self._engine.watch.progress(Message("Running {strategy}", strategy=self.plan.strategy.value), share, 1)

    @property
    def _can_compile(self) -> bool:
        return self._bits < 64

    @property
    def _python_rate(self) -> int:
        return _PYTHON_RATE // (1 + self._bits // 200)

    @cached_property
    def _arrays(self) -> Program:
        return _as_arrays(self._program)

    @cached_property
    def _unrepeated(self) -> int:
        return fillings_without_repeats(self.plan.problem, self.plan.tried)

    @cached_property
    def _work(self) -> int:
        """Forecast the work. That of pruning can't be told beforehand, so it is always given a try."""
        if self._program.prunes:
            return 0
        if not self.size:  # the digits run out, but only after a long way
            prefixes = (self.plan.tried[:length] for length in range(len(self.plan.tried)))
            return sum(fillings_without_repeats(self.plan.problem, p) for p in prefixes) * len(self._program.digits)
        instructions = len(self._program.code) // WIDTH // 2  # most checks end at their first equation
        return self.size + self._unrepeated * (instructions + len(self._program.digits) * self._program.skips_repeats)


def _at_start_of(node: State, stage: int) -> State:
    state = State(*map(list, node))._replace(counters=[stage, 0, 0, 0, 0])
    state.choices[stage] = 0
    return state


def _as_arrays(record: Record) -> Record:
    import numpy as np

    fields: list[Any] = [np.array(field, np.int64) if isinstance(field, list) else field for field in record]
    return type(record)(*fields)
