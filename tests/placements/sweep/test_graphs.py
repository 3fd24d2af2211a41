"""Any weighted graph, against trying every set of vertices."""

from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from caracole.placements.sweep.graphs import graph_counts, graph_largest
from caracole.runtime.job import Job


@st.composite
def graphs(draw):
    weights = draw(st.lists(st.sampled_from([1, 1, 2, 4, 8]), max_size=9))
    pairs = list(combinations(range(len(weights)), 2))
    return weights, [pair[:: draw(st.sampled_from([1, -1]))] for pair in pairs if draw(st.integers(0, 2)) == 0]


@given(graphs(), st.integers(0, 12))
def test_any_graph(graph, most):
    weights, edges = graph
    sets = [chosen for size in range(10) for chosen in combinations(range(len(weights)), size)]
    found = Counter(sum(weights[v] for v in s) for s in sets if not any(a in s and b in s for a, b in edges))
    assert graph_counts(weights, edges, Job()) == [found.total()]
    assert Counter(dict(enumerate(graph_counts(weights, edges, Job(), most)))) == Counter(
        {weight: count for weight, count in found.items() if weight <= most}
    )
    assert graph_largest(weights, edges, Job()) == max(found.items())


def test_long_edges_with_a_small_frontier():
    ring = [(vertex, (vertex + 1) % 200) for vertex in range(200)]
    assert graph_counts([1] * 200, ring, Job(), 2) == [1, 200, 200 * 197 // 2]
    assert graph_largest([1] * 200, ring, Job()) == (100, 2)
