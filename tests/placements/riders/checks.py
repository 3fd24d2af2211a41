"""Random pieces, and a plain count up to symmetry."""

from collections import Counter
from itertools import product

from hypothesis import strategies as st

from caracole.board.pieces import Piece, leaper
from caracole.placements.counting import Reckoner
from caracole.placements.question import Ask, Question
from tests.placements.oracle import attacks_on, leaps

ROOK, BISHOP, QUEEN = ([], [(0, 1)]), ([], [(1, 1)]), ([], [(0, 1), (1, 1)])
RIDERS = st.one_of(st.sampled_from([ROOK, BISHOP, QUEEN]), st.tuples(st.just([]) | leaps(3), leaps(3)))
LEAPERS = st.tuples(leaps(3), st.just([]))
MODULI = st.sampled_from([1, 2, 8, 12, 97, 10**9 + 7, 2**64])


def piece_of(moves):
    return Piece("fairy", *(leaper("", *each).moves for each in moves))


def check_every_ask(board, moves, expected, k, mod, **manner):
    def ask(*what):
        return Reckoner(**manner).answer(Question(board, piece_of(moves), *what))

    assert ask(Ask.EVERY_K) == dict(enumerate(expected))
    assert ask(Ask.LARGEST) == {len(expected) - 1: expected[-1]}
    assert ask(Ask.TOTAL) == {None: sum(expected)}
    assert ask(Ask.TOTAL, 0, mod) == {None: sum(expected) % mod}
    assert ask(Ask.ONE_K, k) == {k: sum(expected[k : k + 1])}
    assert ask(Ask.ONE_K, k, mod) == {k: sum(expected[k : k + 1]) % mod}


def distinct_by_k(board, moves):
    """List every placement, and strike out its images."""
    attacked, placements = attacks_on(board, *moves), [frozenset()]
    for square in board.squares():
        placements += [chosen | {square} for chosen in placements if attacked[square].isdisjoint(chosen)]
    group, seen, counts = _group(board), set(), Counter()
    for chosen in placements:
        if chosen not in seen:
            counts[len(chosen)] += 1
            seen.update(frozenset(image[square] for square in chosen) for image in group)
    return [counts[k] for k in range(len(counts))]


def _group(board):
    grid = [[(row, col) for col in range(board.cols)] for row in range(board.rows)]
    grids = [grid, grid[::-1]]
    grids += [[row[::-1] for row in each] for each in grids]
    if board.rows == board.cols and board.wrap != "cylinder":
        grids += [list(zip(*each, strict=True)) for each in grids]
    if board.wrap:
        grids = [[row[cut:] + row[:cut] for row in each] for each in grids for cut in range(board.cols)]
    if board.wrap == "torus":
        grids = [each[cut:] + each[:cut] for each in grids for cut in range(board.rows)]
    images = [{(r, c): each[r][c] for r, c in product(range(board.rows), range(board.cols))} for each in grids]
    return [image for image in images if {image[hole] for hole in board.holes} == board.holes]
