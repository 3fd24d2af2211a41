"""How soon small jobs answer, and what a first run costs. Run as `python -m benchmarks.startup`."""

import shlex
import subprocess
import sys
from functools import partial

from benchmarks.measure import CARACOLE, cold_and_whole, command, duration, heading, in_turn, memory, row

SMALL = ["--help", "tour 8x8", "solve SEND+MORE=MONEY", "make 3 3 8 8", "count 8x8 -k 8"]
COMPILED = [
    "count 14x14",
    "count 13x13 -k 40",
    "count 13x13 -k 13 --piece queen",
    "formula nxn -k 7 --method heaps",
    "tour 6x7 --count closed",
    "solve '?*?/?=??; ?+?-?=?' --use 1-9 --strategy distinct --count",
]


def loads_numba(line):
    args = [sys.executable, "-X", "importtime", *CARACOLE[1:], *shlex.split(line)]
    imports = subprocess.run(args, capture_output=True, text=True, check=True).stderr
    return any(entry.endswith(" numba") for entry in imports.splitlines())


def small_jobs():
    heading("Small jobs, as whole commands", "Command", "Wall time", "Memory", "Against `import numpy`", "Loads Numba")
    commands = [[sys.executable, "-c", "import numpy"], *([*CARACOLE, *shlex.split(line)] for line in SMALL)]
    numpy, *runs = in_turn(15, *(partial(command, args) for args in commands))
    row("`python -c 'import numpy'`", duration(numpy.seconds), memory(numpy.peak_bytes), "1.0", "")
    for line, run in zip(SMALL, runs, strict=True):
        loads = "yes" if loads_numba(line) else "no"
        row(f"`{line}`", duration(run.seconds), memory(run.peak_bytes), f"{run.seconds / numpy.seconds:.1f}", loads)


def first_runs():
    heading("The first run of a compiled job, in wall time", "Command", "First run", "Later runs")
    for line in COMPILED:
        row(f"`{line}`", *(duration(run.seconds) for run in cold_and_whole([*CARACOLE, *shlex.split(line)], 1)))


if __name__ == "__main__":
    small_jobs()
    first_runs()
