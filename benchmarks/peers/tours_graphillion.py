"""Print the closed tours of ROWS x COLS by Graphillion, and the CPU seconds that it took after its import."""

import sys
import time
from itertools import combinations, product

from graphillion import GraphSet


def closed_tours(rows, cols):
    squares = product(range(max(rows, cols)), range(min(rows, cols)))
    moves = [(a, b) for a, b in combinations(squares, 2) if abs((a[0] - b[0]) * (a[1] - b[1])) == 2]
    GraphSet.set_universe(moves)  # its own greedy order of the edges does better than row by row
    return GraphSet.cycles(is_hamilton=True).len()


if __name__ == "__main__":
    started = time.process_time()
    print(closed_tours(*map(int, sys.argv[1:])), time.process_time() - started)
