"""Huge boards, b-files and formulas. Run as `python -m benchmarks.formulas [MOST_KNIGHTS]`, by default 9."""

import sys

from benchmarks.measure import CARACOLE, agree, command, duration, heading, memory, row

COMMANDS = [
    "count 6x1e18 -k 20 --mod 1e9+7",
    "count 1000x1000 -k 7",
    "count 1000x1000 -k 7 --wrap torus",
    "count 4x1e9 --mod 1e9+9",
    "count 6x1e9 --mod 1e8",
    "count 4x1e9 --mod 1e9+9 --wrap cylinder",
    "count 4x1e6",
    "count nxn -k 2 --n 1..10000",
    "count 4xn --n 1..2000",
    "count 6xn -k 20 --n 1..1000",
]


def short(answer: object) -> str:
    last_line = str(answer).splitlines()[-1]
    return last_line if len(last_line) <= 44 else f"{last_line[:20]}...{last_line[-20:]}"


def whole_commands() -> None:
    heading("Whole commands", "Command", "Last line", "Time", "CPU")
    for line in COMMANDS:
        run = command([*CARACOLE, *line.split()], repeats=3)
        row(f"`{line}`", short(run.answer), duration(run.seconds), duration(run.cpu_seconds))


def two_routes(most: int) -> None:
    heading("Knights on n x m, by both routes", "k", "Formula", "clusters: CPU", "Memory", "heaps: CPU", "Memory")
    for k in range(6, most + 1):
        runs = [command([*CARACOLE, "formula", "nxm", "-k", k, "--method", way]) for way in ("clusters", "heaps")]
        agree(f"{k} knights", *(run.answer for run in runs))
        costs = (cell for run in runs for cell in (duration(run.cpu_seconds), memory(run.peak_bytes)))
        row(k, " ".join(map(short, runs[0].answer.splitlines())), *costs)


if __name__ == "__main__":
    whole_commands()
    two_routes(int(sys.argv[1]) if sys.argv[1:] else 9)
