"""Every method that claims a question, against the definition and against the others."""

import random
from collections import Counter
from itertools import product

import pytest

from caracole import Board, LimitExceeded, Watch, count_placements
from caracole.board.families import Linear, parse_family
from caracole.board.pieces import NAMED, as_piece
from caracole.placements.counting import Reckoner
from caracole.placements.methods import METHODS, choose, method_named, ranked
from caracole.placements.question import Ask, Question
from caracole.placements.riders import few_queens, narrow
from caracole.placements.sequences import Sequence, terms
from caracole.runtime.job import Job
from tests.placements.oracle import counts_by_k

MODULI = [None, None, 1, 2, 12, 10**8, 10**9 + 7, 2**64]
QUEEN = as_piece("queen")


def random_piece(chance):
    atoms = (letter + chance.choice(["", "", "", letter, "2"]) for letter in chance.sample("WFDNAHCZG", 2))
    return as_piece(chance.choice([chance.choice(list(NAMED)), chance.choice("RBQN"), "".join(atoms)]))


def random_board(chance):
    rows, cols = chance.sample(chance.choice([(1, 9), (2, 7), (4, 4), (3, 3), chance.choices(range(1, 5), k=2)]), 2)
    share = chance.choice([0, 0, 0.2, 0.6])
    holes = frozenset(square for square in product(range(rows), range(cols)) if chance.random() < share)
    return Board(rows, cols, chance.choice([None, None, "cylinder", "torus"]), holes=holes)


def answers(question, seconds):
    """Ask every method that expects to take less than so long."""
    costs = {name: method_named(name).cost(question) for name in METHODS}
    assert {name for name, cost in costs.items() if cost is not None} == set(ranked(question))
    quick = (name for name, cost in costs.items() if cost is not None and cost < seconds)
    return {name: reduced(method_named(name).answer(question, Job(threads=1)), question) for name in quick}


def reduced(counts, question):
    return {k: count % question.mod for k, count in counts.items()} if question.mod else counts


def test_every_method_agrees_with_the_definition():
    chance, asked = random.Random(1), Counter()
    cases = [(Board(4, 4), QUEEN), *((random_board(chance), random_piece(chance)) for _ in range(60))]
    for board, piece in cases:
        by_k = counts_by_k(board, piece.moves, piece.rides)
        for ask, k in [(Ask.EVERY_K, 0), (Ask.LARGEST, 0), (Ask.TOTAL, 0), (Ask.ONE_K, 2), (Ask.ONE_K, 3)]:
            question = Question(board, piece, ask, k, chance.choice(MODULI) if k or ask is Ask.TOTAL else None)
            for name, counts in answers(question, 0.16).items():
                assert counts == reduced(question.picked_from(by_k), question), (name, question)
                asked[name] += 1
    assert set(asked) == set(METHODS)


@pytest.mark.parametrize(
    "piece, k, wrap, sizes",
    [
        ("knight", 3, None, product((3, 4, 5), (4, 5, 6))),  # where log Z turns linear
        ("knight", 3, "torus", product((6, 7), (6, 7))),  # where no cluster reaches round any more
        ("camel", 2, "cylinder", product((2, 7), (5, 6, 7))),
        ("queen", 3, None, product([3], range(8, 11))),  # where `narrow` starts to extrapolate
        ("RNN", 3, None, product([3], range(12, 15))),
        ("bishop", 2, None, [(side, side) for side in (66, 67, 68)]),  # and where `bishops` does
    ],
)
def test_methods_agree_around_their_thresholds(piece, k, wrap, sizes):
    for size in sizes:
        found = list(answers(Question(Board(*size, wrap), as_piece(piece), Ask.ONE_K, k), 0.2).values())
        assert len(found) > 1
        assert all(counts == found[0] for counts in found), size


@pytest.mark.parametrize("piece, width", [("queen", 3), ("amazon", 3), ("RNN", 2), ("RG", 2), ("RZ", 3)])
def test_a_strip_is_a_polynomial_from_where_it_is_settled(piece, width):
    piece = as_piece(piece)
    for length in range(first := narrow.settled(piece, width, width) + width + 1, first + 3):
        question = Question(Board(width, length), piece, Ask.EVERY_K)
        expected = counts_by_k(question.board, piece.moves, piece.rides)
        assert narrow.answer(question, Job()) == dict(enumerate(expected))


def test_few_queens_against_published_counts():
    assert count_placements("31x31", 3, piece="queen", method="few-queens") == 105919940  # OEIS A047659
    n = 10**18 + 4  # Perepechko's formula in OEIS A061994, times 1080
    smooth = n * (n - 1) * sum(c * n**i for i, c in enumerate((53404, -106226, 78864, -30891, 6945, -855, 45)))
    halves = (1080 * n**3 - 11340 * n**2 + 30240 * n - 15120) * (n // 2)
    thirds = 3840 * (n - 1) * (n // 3) + (1920 * n - 4320) * ((n + 1) // 3)
    assert 1080 * count_placements(Board(n, n), 4, piece="queen") == smooth + halves + thirds


def test_few_queens_would_notice_a_wrong_period(monkeypatch):
    monkeypatch.setitem(few_queens._DENOMINATORS, 3, [([1, -1], 9)])
    with pytest.raises(AssertionError, match="recurrence"):
        count_placements("1000x1000", 3, piece="queen")


@pytest.mark.parametrize("size, ask, k", [("nxn", Ask.ONE_K, 3), ("3xn", Ask.ONE_K, 3), ("nx3", Ask.TOTAL, 0)])
def test_the_terms_of_a_sequence_share_their_searches(monkeypatch, size, ask, k):
    search, searched = method_named("search"), []
    plain = search.answer
    monkeypatch.setattr(search, "answer", lambda question, job: searched.append(question) or plain(question, job))
    sequence = Sequence(parse_family(size), QUEEN, ask, Linear(0, k), 10**8)
    found = dict(terms(sequence, range(1, 101), Reckoner()))
    assert len(searched) < 50
    assert all(found[n] == Reckoner(method="search").answer(sequence.at(n)) for n in (5, 24))


def test_two_leapers_on_a_wide_map():
    board = Board(300, 300, holes=frozenset({(0, 0)}))
    assert count_placements(board, 2) == count_placements("300x300", 2) - (300 * 300 - 3)


@pytest.mark.parametrize(
    "board, piece",
    [
        (Board(5, 63, "torus", holes=frozenset((r, c) for r in range(5) for c in range(63) if (c + r * r) % 10)), "N2"),
        (Board(1, 40, "cylinder"), "A3KN"),
    ],
)
def test_the_search_is_not_chosen_where_few_leaps_land(board, piece):
    assert choose(Question(board, as_piece(piece), Ask.EVERY_K)) != "search"


def test_pairs_keep_to_the_memory_limit():
    with pytest.raises(LimitExceeded, match="memory"):
        count_placements(Board(1000, 1000, "torus"), 2, piece="queen", watch=Watch(memory_limit=5 * 10**7))


def test_the_search_counts_the_unused_bits_of_its_words():
    with pytest.raises(LimitExceeded, match="memory"):  # a row of 65 squares takes two words
        count_placements("65x65", 3, piece="queen", method="search", watch=Watch(memory_limit=3 * 10**7))


def test_a_leaper_loads_no_method_for_riders(imported_by):
    loaded = imported_by("count", "--contest", stdin="6 100 20")
    assert not loaded & {"numpy", "flint", "psutil", "caracole.placements.riders.lines.plan"}
