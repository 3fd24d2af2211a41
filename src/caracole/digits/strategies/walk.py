"""The inner loop of every strategy: a depth-first walk, and the little stack machine that does a plan's steps.

The same code runs as Python on lists, where numbers may have any size, and as machine code on 64-bit arrays.

Digits are kept by *position*, the order in which the unknowns get them. A value is a fraction that is never cancelled,
whose bottom is positive, or 0 once something has been divided by 0. A *verdict* is 0 for a filling that stands so far,
and else a `Fault` plus `BLAME` times the position or the step that is to blame.
"""

from typing import Any, NamedTuple, TypeAlias

from caracole.digits.strategies.plan import Fault
from caracole.runtime.kernels import inline_kernel, kernel

Numbers: TypeAlias = Any  # a list of integers, or an array

# An instruction is four numbers: one of these, two arguments `a` and `b`, and the verdict if it fails.
PUSH = 0  # the fraction a/b
DIGIT = 1  # add b times the digit at position a to the top of the newest value
ADD = 2  # a times the newest value, to the one before
MULTIPLY = 3
DIVIDE = 4
POWER = 5
COMPARE = 6  # take two values, and fail unless their outcome is among the bits of a
FIT = 7  # fail unless the newest value is a whole number from a to b
SAME = 8  # fail unless its digit of weight b is the digit at position a
PUT = 9  # give its digit of weight b to position a
DROP = 10
WIDTH = 4

LESS, EQUAL, GREATER, UNDEFINED = 1, 2, 4, 8
BLAME = 16
USED_UP, NOT_ALLOWED = int(Fault.USED_UP), int(Fault.NOT_ALLOWED)
NO_VALUE, NOT_WHOLE = int(Fault.NO_VALUE), int(Fault.NOT_WHOLE)
TOO_SMALL, TOO_LARGE = int(Fault.TOO_SMALL), int(Fault.TOO_LARGE)

STAGE, NODES, CHECKS, SOLUTIONS, VERDICT = range(5)  # the counters


class Program(NamedTuple):
    base: int
    skips_repeats: int
    prunes: int
    digits: Numbers  # that each tried unknown is given in turn
    positions: Numbers  # by stage: of the unknown that it tries
    starts: Numbers  # by stage, and one more: where its instructions begin
    code: Numbers
    allowed: Numbers  # by position: a bit for each digit of the domain
    differs: Numbers  # by position: 1 if the unknown is among those that must differ
    supply: Numbers  # by digit: how often it may be taken; empty if there is no such rule


class State(NamedTuple):
    counters: Numbers
    choices: Numbers  # by stage: how many digits it has gone through
    verdicts: Numbers  # by stage: the first broken rule, which only the check will act on unless the strategy prunes
    filling: Numbers  # by position; after the unknowns stand the digits 0, 1, 2, ... for written digits to point at
    taken: Numbers  # by position: a bit for each digit that the earlier differing unknowns have
    tops: Numbers
    bottoms: Numbers


@kernel
def walk(program: Program, state: State, first_stage: int, work: int) -> None:
    """Go on through the digits of `first_stage` and of the stages below it, for about so much work."""
    digits, positions, starts, allowed = program.digits, program.positions, program.starts, program.allowed
    counters, choices, verdicts, filling, taken = state[:5]
    differs, supply = program.differs, program.supply
    stage, nodes, checks, solutions, verdict = counters[STAGE], 0, 0, 0, 0
    while stage >= first_stage and work > 0:
        work -= 1
        if choices[stage] == len(digits):
            stage -= 1
            continue
        position, digit = positions[stage], digits[choices[stage]]
        choices[stage] += 1
        filling[position] = digit
        taken[position + 1] = taken[position] | differs[position] << digit
        used_up = taken[position] >> digit & differs[position]
        if len(supply) and not used_up:
            used_up = _past_supply(filling, position, supply)
        verdict = _rule_verdict(position, used_up, allowed[position] >> digit & 1)
        if used_up and program.skips_repeats:
            continue
        nodes += 1
        verdict = verdicts[stage - 1] or verdict
        if verdict == 0 and starts[stage] < starts[stage + 1]:
            verdict = do_steps(program, state, stage)
            work -= (starts[stage + 1] - starts[stage]) // WIDTH
        if verdict and program.prunes:
            continue
        if stage == len(positions) - 1:
            checks += 1
            solutions += verdict == 0
        else:
            verdicts[stage] = verdict
            stage += 1
            choices[stage] = 0
    counters[STAGE], counters[VERDICT] = stage, verdict
    counters[NODES] += nodes
    counters[CHECKS] += checks
    counters[SOLUTIONS] += solutions


@kernel
def do_steps(program: Program, state: State, stage: int) -> int:
    """Run the instructions of a stage, and return the verdict."""
    code, filling, tops, bottoms = program.code, state.filling, state.tops, state.bottoms
    top, bottom, depth, verdict = 0, 1, 0, 0  # the newest value is kept out of the stack
    for at in range(program.starts[stage], program.starts[stage + 1], WIDTH):
        operation, a, b = code[at], code[at + 1], code[at + 2]
        if operation == DIGIT:
            top += b * filling[a]
        elif operation == PUSH:
            tops[depth], bottoms[depth], top, bottom = top, bottom, a, b
            depth += 1
        elif operation <= POWER:
            depth -= 1
            top, bottom = _combined(operation, tops[depth], bottoms[depth], top * a, bottom)
        elif operation == COMPARE:
            verdict = 0 if a & _outcome(tops[1], bottoms[1], top, bottom) else code[at + 3]
            depth = 0
        elif operation == FIT:
            fault = _misfit(top, bottom, a, b)
            verdict = fault and code[at + 3] + fault
            top //= max(bottom, 1)
        elif operation == SAME:
            verdict = 0 if top // b % program.base == filling[a] else code[at + 3]
        elif operation == PUT:
            verdict = _put(program, state, a, top // b % program.base)
        else:
            depth = 0
        if verdict:
            break
    return verdict


@kernel
def _put(program: Program, state: State, position: int, digit: int) -> int:
    state.filling[position] = digit
    state.taken[position + 1] = state.taken[position] | program.differs[position] << digit
    used_up = state.taken[position] >> digit & program.differs[position]
    is_allowed = program.allowed[position] >> digit & 1
    if len(program.supply) and is_allowed and not used_up:
        used_up = _past_supply(state.filling, position, program.supply)
    return _rule_verdict(position, used_up, is_allowed)


@inline_kernel
def _rule_verdict(position: int, used_up: int, is_allowed: int) -> int:
    return BLAME * position + USED_UP if used_up else 0 if is_allowed else BLAME * position + NOT_ALLOWED


@kernel
def _past_supply(filling: Numbers, position: int, supply: Numbers) -> int:
    times = 0
    for earlier in range(position):
        times += filling[earlier] == filling[position]
    return int(times >= supply[filling[position]])


@kernel
def _combined(operation: int, top: int, bottom: int, next_top: int, next_bottom: int) -> tuple[int, int]:
    if bottom == 0 or next_bottom == 0:
        return 0, 0
    if operation == ADD:
        return top * next_bottom + next_top * bottom, bottom * next_bottom
    if operation == MULTIPLY:
        return top * next_top, bottom * next_bottom
    if operation == DIVIDE:
        top, bottom = top * next_bottom, bottom * next_top
    elif next_top < 0:
        top, bottom = bottom**-next_top, top**-next_top
    else:
        top, bottom = top**next_top, bottom**next_top
    return (-top, -bottom) if bottom < 0 else (top, bottom)


@kernel
def _outcome(top: int, bottom: int, next_top: int, next_bottom: int) -> int:
    if bottom == 0 or next_bottom == 0:
        return UNDEFINED
    left, right = top * next_bottom, next_top * bottom
    return LESS if left < right else EQUAL if left == right else GREATER


@kernel
def _misfit(top: int, bottom: int, least: int, most: int) -> int:
    if bottom == 0:
        return NO_VALUE
    if top < least * bottom:
        return TOO_SMALL
    if top >= (most + 1) * bottom:
        return TOO_LARGE
    return NOT_WHOLE if top % bottom else 0
