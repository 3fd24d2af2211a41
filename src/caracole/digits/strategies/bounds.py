"""How small or large an expression can be while some of its unknowns have no digit yet."""

from collections.abc import Container
from dataclasses import replace

from caracole.digits.model import Cell, Expression, Factor, Numeral, Power, Product, Sum, Term, Unknown, operands
from caracole.digits.rules import Problem


def has_bounds(expression: Expression) -> bool:
    """Tell whether an expression only ever rises, or only ever falls, as any one of its numerals grows."""
    if isinstance(expression, Sum):
        return all(map(has_bounds, operands(expression)))
    return _never_negative(expression)


def bound(expression: Expression, known: Container[Unknown], problem: Problem, *, upper: bool) -> Expression:
    """Fill the unknowns that are not known with the digits that make an expression least, or greatest.

    The expression must have bounds. If the result divides by 0, nothing is claimed.
    """

    def extreme(cell: Cell) -> Cell:
        if isinstance(cell.content, int) or cell.content in known:
            return cell
        return Cell((max if upper else min)(problem.domains[cell.content.index], default=0), cell.span)

    def inner(operand: Expression, opposes: bool) -> Expression:
        return bound(operand, known, problem, upper=upper != opposes)

    if isinstance(expression, Numeral):
        return replace(expression, cells=tuple(map(extreme, expression.cells)))
    if isinstance(expression, Sum):
        return replace(expression, terms=tuple(Term(inner(*term), term.subtracted) for term in expression.terms))
    assert isinstance(expression, Product)
    return replace(expression, factors=tuple(Factor(inner(*factor), factor.divides) for factor in expression.factors))


def _never_negative(expression: Expression) -> bool:
    subtracts = isinstance(expression, Sum) and any(term.subtracted for term in expression.terms)
    return not subtracts and not isinstance(expression, Power) and all(map(_never_negative, operands(expression)))
