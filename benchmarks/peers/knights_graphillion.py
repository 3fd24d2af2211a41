"""Count all placements of knights with Graphillion: `python -m benchmarks.peers.knights_graphillion ROWS COLS`.

It prints the total and the CPU seconds after its imports. One call of `non_supergraphs` over all attacks is far faster
than `independent_sets`.
"""

import sys
import time
from itertools import product

from graphillion import GraphSet, VertexSetSet


def total(rows, cols):
    squares = list(product(range(rows), range(cols)))
    attacks = [
        (row * cols + col, (row + down) * cols + col + right)
        for (row, col), (down, right) in product(squares, ((1, -2), (1, 2), (2, -1), (2, 1)))
        if row + down < rows and 0 <= col + right < cols
    ]
    GraphSet.set_universe(attacks, traversal="as-is")
    VertexSetSet.set_universe(list(range(len(squares))))
    return VertexSetSet({}).non_supergraphs(VertexSetSet([list(attack) for attack in attacks])).len()


if __name__ == "__main__":
    started = time.process_time()
    print(total(*map(int, sys.argv[1:])), time.process_time() - started)
