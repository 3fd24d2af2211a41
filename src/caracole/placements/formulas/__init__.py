"""Formulas: the polynomial for k leapers on a growing board, and the generating function of a strip's totals."""

from caracole.board.board import Wrap
from caracole.board.pieces import Piece, as_piece
from caracole.errors import InvalidInput, whole_number
from caracole.placements.counting import Reckoner
from caracole.placements.formulas.formula import Formula
from caracole.placements.formulas.shapes import Shape, parse_shape
from caracole.placements.methods import checked_name
from caracole.runtime import Watch
from caracole.runtime.job import Job

__all__ = ["Formula", "formula_for", "placement_formula"]


def placement_formula(
    board: str,
    k: int | None = None,
    *,
    piece: Piece | str = "knight",
    wrap: Wrap | None = None,
    method: str | None = None,
    threads: int | None = None,
    watch: Watch | None = None,
) -> Formula:
    """Find the polynomial that counts the placements of `k` non-attacking leapers on a board such as "6xn" or "nxm".

    It is proved, not fitted, and `valid_from` is the least size from which it is right. Without `k`, find the
    generating function of the totals on a strip such as "4xn". `method` is "clusters" or "heaps" for a polynomial;
    the two count in unrelated ways, so each can confirm the other.

    >>> formula = placement_formula("nxn", 2)
    >>> str(formula), formula.valid_from, formula.at(8)
    ('(n^4 - 9*n^2 + 24*n - 16)/2', 1, 1848)
    >>> placement_formula("2xn", piece="king")
    <Formula (1 + 2*x)/(1 - x - 2*x^2)>
    """
    k = None if k is None else whole_number(k, "k", least=0)
    reckoner = Reckoner(Job(watch, threads), checked_name(method))
    return formula_for(parse_shape(board, wrap), as_piece(piece), k, reckoner)


def formula_for(shape: Shape, piece: Piece, k: int | None, reckoner: Reckoner) -> Formula:
    if piece.rides:
        raise InvalidInput(
            "There is no formula here for the {piece}, which moves any distance. In general such a count is no "
            "polynomial: for three queens it depends on whether n is odd.\n"
            "List its values instead, as in: caracole count nxn -k 3 --piece queen --n 1..10",
            piece=piece.name,
        )
    if k is None:
        from caracole.placements.formulas.generating import of_totals

        return of_totals(shape, piece, reckoner)
    from caracole.placements.formulas.polynomials import polynomial

    return polynomial(shape, piece, k, reckoner)
