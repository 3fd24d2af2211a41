"""Joining the counts of parts of a board that do not attack each other."""

import math
from collections.abc import Sequence
from typing import Any

from caracole.runtime import Watch


def join(parts: Sequence[tuple[list[int], int]], most: int | None, mod: int | None, watch: Watch) -> list[int]:
    """Multiply polynomials, each raised to its number of copies, and drop the terms past `most`.

    >>> join([([1, 1], 3), ([1, 2], 1)], 2, None, Watch())
    [1, 5, 9]
    """
    if most is None:
        return [math.prod(pow(total, copies, mod) for (total,), copies in parts)]
    if len(parts) == 1 and parts[0][1] == 1:
        return parts[0][0]
    from flint import fmpz_poly

    def times(left: Any, right: Any) -> Any:
        watch.check()
        product = left.mul_low(right, most + 1)
        return fmpz_poly([term % mod for term in product.coeffs()]) if mod else product

    whole = fmpz_poly([1])
    for counts, copies in parts:
        factor = power = fmpz_poly(counts)
        for bit in f"{copies:b}"[1:]:
            power = times(power, power)
            power = times(power, factor) if bit == "1" else power
        whole = times(whole, power)
    return [int(term) for term in whole.coeffs()]
