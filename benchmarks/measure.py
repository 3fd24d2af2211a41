"""Timing calls and whole commands, and printing the results as Markdown tables."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

CARACOLE = [sys.executable, "-m", "caracole"]


class Measured(NamedTuple):
    answer: Any
    seconds: float
    cpu_seconds: float
    peak_bytes: int | None = None


def call(work: Callable[[], Any], repeats: int = 5) -> Measured:
    """Time a function in this process. The fastest run is the one that other programs disturbed least."""
    best = None
    for _ in range(repeats):
        answer = None  # so that two large answers are never held at once
        started, cpu_started = time.perf_counter(), time.process_time()
        answer = work()
        times = time.perf_counter() - started, time.process_time() - cpu_started
        best = min(best or times, times)
    return Measured(answer, *best)


def command(
    args: Sequence[object], repeats: int = 1, stdin: str = "", env: Mapping[str, str] | None = None
) -> Measured:
    """Time a process, whose answer is its standard output."""
    return min((_run(args, stdin, env or {}) for _ in range(repeats)), key=lambda run: run.seconds)


def in_turn(rounds: int, *measures: Callable[[], Measured]) -> list[Measured]:
    """Take some measures in turn, so that a slow spell of the machine hits them alike. Each keeps its least times."""
    taken = zip(*([measure() for measure in measures] for _ in range(rounds)), strict=True)
    return [
        runs[0]._replace(seconds=min(run.seconds for run in runs), cpu_seconds=min(run.cpu_seconds for run in runs))
        for runs in taken
    ]


def cold_and_whole(args: Sequence[object], repeats: int = 3) -> tuple[Measured, Measured]:
    """Time a command that finds no machine code in the cache, and then again once that is there."""
    with tempfile.TemporaryDirectory() as cache:
        cold, whole = (command(args, times, env={"CARACOLE_CACHE": cache}) for times in (1, repeats))
    agree(" ".join(map(str, args)), cold.answer, whole.answer)
    return cold, whole


def peer(name: str, *args: object) -> Measured:
    """Run a module of `benchmarks.peers`, which prints its answer and its CPU seconds after its imports."""
    run = command([sys.executable, "-m", f"benchmarks.peers.{name}", *args])
    answer, seconds = run.answer.split()
    return run._replace(answer=int(answer), cpu_seconds=float(seconds))


def _run(args: Sequence[object], stdin: str, env: Mapping[str, str]) -> Measured:
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **env}  # an installed package has its bytecode
    started = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with (
        tempfile.TemporaryFile() as remarks,
        subprocess.Popen(list(map(str, args)), **pipes, stderr=remarks, env=env) as process,
    ):
        process.stdin.write(stdin)
        process.stdin.close()
        answer = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            remarks.seek(0)
            sys.exit(f"{' '.join(process.args)} failed:\n{remarks.read().decode()}")
    # This includes what the parent held at the fork, so a benchmark runs its commands before its own large calls.
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Measured(answer.strip(), time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak)


def agree(name: str, *answers: object) -> None:
    """Stop the benchmark if two programs differ, since their times would mean nothing."""
    if any(answer != answers[0] for answer in answers):
        sys.exit(f"{name}: the answers differ: {answers}")


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def memory(size: int | None) -> str:
    return "" if size is None else f"{size / 10**6:,.0f} MB"


def heading(title: str, *columns: str) -> None:
    """Start a table. Its rows are printed as they are measured."""
    print(f"\n### {title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
