"""The 24 game by brute force: every order of the numbers, every tree and every sign, compared by symbolic algebra."""

import ast
import operator
import re
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product

from flint import fmpz_mpoly_ctx

OPERATIONS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


@cache
def trees(numbers, allowed):
    """List each syntax tree over the numbers in this order, with its value."""
    if len(numbers) == 1:
        return [(ast.Constant(numbers[0]), Fraction(numbers[0]))]
    return [
        (ast.BinOp(left, sign(), right), value)
        for cut in range(1, len(numbers))
        for (left, a), (right, b) in product(trees(numbers[:cut], allowed), trees(numbers[cut:], allowed))
        for sign, operation in OPERATIONS.items()
        if (b or sign is not ast.Div) and allowed(value := operation(a, b))
    ]


def function_of(tree, numbers):
    """Return a tree's rational function in lowest terms, with a variable for each different number."""
    names = sorted(set(numbers))
    ring = fmpz_mpoly_ctx.get(("x", len(names)), "lex")

    def quotient(node):
        if isinstance(node, ast.Constant):
            return ring.gen(names.index(node.value)), ring.constant(1)
        (p, q), (r, s) = quotient(node.left), quotient(node.right)
        tops = {ast.Add: p * s + r * q, ast.Sub: p * s - r * q, ast.Mult: p * r, ast.Div: p * s}
        return tops[type(node.op)], q * r if isinstance(node.op, ast.Div) else q * s

    top, bottom = quotient(tree)
    common = top.gcd(bottom) * (1 if bottom.leading_coefficient() > 0 else -1)
    return str(top / common), str(bottom / common)


def cost(tree):
    """Count a tree's numbers, then the brackets that Python needs to write it."""
    text = ast.unparse(tree)
    return len(re.findall(" [-+*/] ", text)) + 1, text.count("(") - text.count("Fraction(")


def all_ways(numbers, target, allowed=lambda value: True, countdown=False):
    """Map the rational function of each way to the least cost at which it can be written."""
    sizes = range(1, len(numbers) + 1) if countdown else [len(numbers)]
    orders = {order for size in sizes for part in combinations(numbers, size) for order in permutations(part)}
    made = [pair for order in orders for pair in trees(order, allowed)]
    trees.cache_clear()
    miss = min(abs(value - target) for value in {value for _, value in made}) if countdown else 0
    goals = target - miss, target + miss
    ways = {}
    for tree, value in made:
        if value in goals:
            function, price = function_of(tree, numbers), cost(tree)
            ways[function] = min(ways.get(function, price), price)
    return ways


def read(text):
    """Parse printed infix, where (-3) and (1/2) are single numbers, into a tree and the value of every step."""
    source = text.replace(" / ", " // ")  # tells a step from a fraction line
    steps = []

    def walk(node):
        if not isinstance(node, ast.BinOp) or isinstance(node.op, ast.Div):
            value = Fraction(ast.get_source_segment(source, node))
            return ast.Constant(value), value
        sign = ast.Div if isinstance(node.op, ast.FloorDiv) else type(node.op)
        (left, a), (right, b) = walk(node.left), walk(node.right)
        steps.append(OPERATIONS[sign](a, b))
        return ast.BinOp(left, sign(), right), steps[-1]

    tree, value = walk(ast.parse(source, mode="eval").body)
    return tree, value, steps
