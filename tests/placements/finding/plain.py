"""Every placement, straight from the definition."""

from hypothesis import strategies as st

from tests.placements.oracle import attacks_on, placements_on

# Each piece's leaps and rides, written out again.
PIECES = {
    "knight": ([(1, 2)], []),
    "king": ([(0, 1), (1, 1)], []),
    "camel": ([(1, 3)], []),
    "WD": ([(0, 1), (0, 2)], []),
    "NF": ([(1, 2), (1, 1)], []),
    "queen": ([], [(0, 1), (1, 1)]),
    "rook": ([], [(0, 1)]),
    "bishop": ([], [(1, 1)]),
    "nightrider": ([], [(1, 2)]),
    "DD": ([], [(0, 2)]),
    "AA": ([], [(2, 2)]),
    "amazon": ([(1, 2)], [(0, 1), (1, 1)]),
    "princess": ([(1, 2)], [(1, 1)]),
    "RF": ([(1, 1)], [(0, 1)]),
}
pieces = st.sampled_from(list(PIECES))


def attacks(board, piece):
    return attacks_on(board, *PIECES[piece])


def every_placement(board, piece, k=None):
    found = placements_on(board, *PIECES[piece])
    return sorted(placement for placement in found if k in (None, len(placement)))


def is_peaceful(board, piece, squares):
    attacked, held = attacks(board, piece), set(squares)
    return len(held) == len(squares) and all(at in board and attacked[at].isdisjoint(held) for at in held)
