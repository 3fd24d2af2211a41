"""Counting closed tours, beside Graphillion. Run as `python -m benchmarks.tour_counts`; `--long` adds 8x8."""

import sys
from functools import partial

from benchmarks.measure import CARACOLE, agree, call, cold_and_whole, command, duration, heading, memory, peer, row
from caracole import count_tours


def closed(board):
    return [*CARACOLE, "tour", board, "--count", "closed"]


def beside_graphillion():
    columns = "Cold start", "Command", "Memory", "Warm call", "Graphillion", "Memory", "Graphillion / call"
    heading("Closed tours, in CPU time", "Board", "Answer", *columns)
    (cold, whole), theirs = cold_and_whole(closed("6x7")), peer("tours_graphillion", 6, 7)
    warm = call(partial(count_tours, "6x7"))
    agree("6x7", int(whole.answer), warm.answer, theirs.answer)
    ours = duration(cold.cpu_seconds), duration(whole.cpu_seconds), memory(whole.peak_bytes), duration(warm.cpu_seconds)
    ratio = theirs.cpu_seconds / warm.cpu_seconds
    row("6x7", warm.answer, *ours, duration(theirs.cpu_seconds), memory(theirs.peak_bytes), f"{ratio:.0f}")


def larger(boards):
    heading("Closed tours of larger boards, as whole commands", "Board", "Answer", "Wall time", "CPU time", "Memory")
    for board in boards:
        run = command(closed(board))
        row(board, run.answer, duration(run.seconds), duration(run.cpu_seconds), memory(run.peak_bytes))


if __name__ == "__main__":
    larger(["6x16", "7x8", "8x8"] if "--long" in sys.argv else ["6x16", "7x8"])
    beside_graphillion()
