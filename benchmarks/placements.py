"""Counting knights, beside a textbook C++ program and Graphillion. Times are CPU seconds unless they say otherwise.

Run as `python -m benchmarks.placements`; `--long` adds the 18x18 total, and Graphillion on 15x15. A cold start is a
whole command that finds no machine code in the cache.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import CARACOLE, agree, call, command, duration, heading, memory, row
from caracole import count_placements

MOD = 10**9 + 7
OURS = "Cold start", "Whole command", "Warm call"


def three_ways(board, k=None, mod=None):
    args = [*CARACOLE, "count", board, *(["-k", k] if k else []), *(["--mod", mod] if mod else [])]
    with tempfile.TemporaryDirectory() as cache:
        env = {"CARACOLE_CACHE": cache, "PYTHONDONTWRITEBYTECODE": ""}  # an installed package has its bytecode
        cold, whole = (command(args, repeats, env=env) for repeats in (1, 3))
    warm = call(lambda: count_placements(board, k, mod=mod))
    agree(board, cold.answer, whole.answer, str(warm.answer))
    return cold, whole, warm


def contest():
    heading("20 knights, modulo 10^9+7", "Board", "Answer", "C++", *OURS, "Command / C++", "C++ / call")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "knights")
        subprocess.run(["g++", "-O2", "-o", program, Path(__file__).parent / "peers/knights.cpp"], check=True)
        for length in 100, 1000:
            peer = command([program], 5, f"6 {length} 20")
            _, whole, warm = ours = three_ways(f"6x{length}", 20, MOD)
            agree("the contest", peer.answer, whole.answer)
            times = (duration(run.cpu_seconds) for run in (peer, *ours))
            ratios = whole.cpu_seconds / peer.cpu_seconds, peer.cpu_seconds / warm.cpu_seconds
            row(f"6x{length}", peer.answer, *times, *(f"{ratio:.2g}" for ratio in ratios))


def totals(sides):
    """A board three squares wider has a little over ten times the states."""
    heading("Any number of knights", "Board", "Answer", "Graphillion", *OURS, "Graphillion / call")
    for side, with_peer in sides.items():
        *_, warm = ours = three_ways(f"{side}x{side}")
        peer = ratio = ""
        if with_peer:
            answer, seconds = command([sys.executable, "-m", "benchmarks.peers.knights_graphillion", side, side])[
                0
            ].split()
            agree("Graphillion", int(answer), warm.answer)
            peer, ratio = duration(float(seconds)), f"{float(seconds) / warm.cpu_seconds:.0f}"
        row(f"{side}x{side}", warm.answer, peer, *(duration(run.cpu_seconds) for run in ours), ratio)


def wide(sides):
    heading("Wide boards, as whole commands", "Board", "Answer", "Wall time", "CPU time", "Memory")
    for board in (f"{side}x{side}" for side in sides):
        run = command([*CARACOLE, "count", board])
        row(board, run.answer, duration(run.seconds), duration(run.cpu_seconds), memory(run.peak_bytes))


if __name__ == "__main__":
    is_long = "--long" in sys.argv
    contest()
    totals({12: True, 15: is_long})
    wide([16, 18] if is_long else [16])
