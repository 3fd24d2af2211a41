"""Squares that a largest placement can do without."""

from dataclasses import replace

from caracole.placements.finding.conflicts import Conflicts
from caracole.placements.finding.rules import Rules


def without_dominated(graph: Conflicts) -> Conflicts:
    """Make a hole of each square with a neighbour that attacks nothing more than it does: a piece could move there.

    Each new hole may expose others, and a map often falls into parts that are narrow enough for the diagram.
    """
    if graph.lines:  # a rider's neighbours are many, and seldom nested
        return graph
    reach = {vertex: {vertex, *ends} for vertex, ends in enumerate(graph.leaps)}
    waiting = list(reach)
    for vertex in waiting:
        graph.watch.check()
        for other in sorted(reach.get(vertex, ())):
            if other != vertex and reach[vertex] <= reach[other]:
                for neighbour in sorted(reach.pop(other) - {other}):
                    reach[neighbour].remove(other)
                    waiting.append(neighbour)
    board = graph.rules.board
    dropped = graph.named(vertex for vertex in range(len(graph.squares)) if vertex not in reach)
    return Conflicts(Rules(replace(board, holes=board.holes.union(dropped)), graph.rules.piece), graph.watch)
