"""Integer expressions in the unknown digits, with no division, and with their linear parts collected."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Piece(NamedTuple):
    """`scale × left × right`, or if `is_power`, `scale × left^max(right, 0)`."""

    scale: int
    left: "Form"
    right: "Form"
    is_power: bool = False


class Form:
    """A constant, plus a weight times each unknown, plus some pieces. Forms share their parts and never change.

    SEND + MORE - MONEY is one form with no pieces, in which E weighs 100 + 1 - 10 = 91.
    """

    def __init__(self, constant: int = 0, weights: Mapping[int, int] | None = None, pieces: Iterable[Piece] = ()):
        self.constant = constant
        self.weights = {unknown: weight for unknown, weight in (weights or {}).items() if weight}
        self.pieces = tuple(piece for piece in pieces if piece.scale)
        self.is_constant = not self.weights and not self.pieces
        self.never_negative: bool = min(constant, 0, *self.weights.values()) == 0 and all(
            piece.scale > 0 and piece.left.never_negative and (piece.is_power or piece.right.never_negative)
            for piece in self.pieces
        )

    def parts(self) -> list["Form"]:
        """Return each form inside this one once, inner ones first, and this one last."""
        done: dict[Form, None] = {}
        waiting = [self]
        while waiting:  # a long product is too deep for recursion
            inner = [form for piece in waiting[-1].pieces for form in (piece.left, piece.right) if form not in done]
            if inner:
                waiting += inner
            else:
                done[waiting.pop()] = None
        return list(done)


ONE = Form(1)


def combination(terms: Iterable[tuple[int, Form]]) -> Form:
    """Return the sum of some multiples of forms."""
    constant = 0
    weights: defaultdict[int, int] = defaultdict(int)
    pieces: list[Piece] = []
    for scale, form in terms:
        constant += scale * form.constant
        for unknown, weight in form.weights.items():
            weights[unknown] += scale * weight
        pieces += [Piece(scale * piece.scale, *piece[1:]) for piece in form.pieces]
    return Form(constant, weights, pieces)


def negative(form: Form) -> Form:
    return combination([(-1, form)])


def times(left: Form, right: Form) -> Form:
    for factor, other in (left, right), (right, left):
        if factor.is_constant:
            return other if factor.constant == 1 else combination([(factor.constant, other)])
    return Form(pieces=[Piece(1, left, right)])


def power(base: Form, exponent: Form) -> Form:
    """Return `base^max(exponent, 0)`."""
    if (base.is_constant and base.constant == 1) or negative(exponent).never_negative:
        return ONE
    if exponent.is_constant and exponent.constant == 1:
        return base
    if exponent.is_constant and base.is_constant:
        return Form(base.constant**exponent.constant)
    return Form(pieces=[Piece(1, base, exponent, is_power=True)])
