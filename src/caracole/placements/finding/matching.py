"""Largest placements by König's theorem: in a bipartite graph, a largest matching is as large as a smallest cover."""

from collections.abc import Sequence
from typing import NamedTuple

from caracole.placements.attacks.bipartite import largest_matching
from caracole.placements.finding.ceilings import Ceiling, by_lines, by_pairs
from caracole.placements.finding.conflicts import Conflicts


class Matched(NamedTuple):
    """A largest placement, the proof that it is, and the pairs of squares if the proof has any."""

    vertices: list[int]
    ceiling: Ceiling
    pairs: Sequence[tuple[int, int]] = ()


def largest_by_matching(graph: Conflicts) -> Matched | None:
    """Serve a rider with two directions, or a leaper whose squares can be coloured so that each leap changes colour."""
    if len(graph.rules.directions) == 2 and not graph.rules.piece.moves:
        return _match_lines(graph)
    if not graph.lines and (light := _one_colour(graph)) is not None:
        return _match_squares(graph, light)
    return None


def _match_lines(graph: Conflicts) -> Matched:
    """A piece pairs the line of one direction with the line of the other."""
    lines = list(enumerate(graph.lines.items()))
    crossing = {vertex: number for number, (line, members) in lines if line[0] for vertex in members}
    along = {number: members for number, (line, members) in lines if not line[0]}
    crossed = {number: [crossing[vertex] for vertex in members] for number, members in along.items()}
    partner, _ = largest_matching(crossed, graph.watch)
    vertices = [next(v for v in along[left] if crossing[v] == right) for right, left in partner.items()]
    return Matched(vertices, by_lines(len(vertices)))


def _match_squares(graph: Conflicts, light: set[int]) -> Matched:
    """Take the light squares that the last, failed search reached, and the dark ones that it did not."""
    partner, reached = largest_matching({vertex: graph.leaps[vertex] for vertex in sorted(light)}, graph.watch)
    dropped = {right if right in reached else left for right, left in partner.items()}
    vertices = [vertex for vertex in range(len(graph.squares)) if vertex not in dropped]
    return Matched(vertices, by_pairs(len(partner), len(vertices) - len(partner)), list(partner.items()))


def _one_colour(graph: Conflicts) -> set[int] | None:
    is_light: dict[int, bool] = {}
    for start in range(len(graph.squares)):
        queue = [] if start in is_light else [start]
        is_light.setdefault(start, True)
        for vertex in queue:
            graph.watch.check()
            for other in graph.leaps[vertex]:
                if other not in is_light:
                    is_light[other] = not is_light[vertex]
                    queue.append(other)
                elif is_light[other] == is_light[vertex]:
                    return None
    return {vertex for vertex, light in is_light.items() if light}
