"""The pruning search.

`constraints` clears a puzzle's fractions, which leaves integer `forms` to compare with 0. The search fills the unknowns
in a fixed order. A `level` tries each digit for one unknown in many partial fillings at once, as NumPy arrays, and its
`sieves` drop those whose size or last digits can't come right, helped in long sums by `columns`. `planning` picks the
order by trying a few on a sample, and `driver` walks the tree depth first, a batch at a time.
In a sum that uses nearly every digit of a large base, a `meeting` in the middle spares it most of the last levels.

Two short cuts stand apart: `tally` counts the solutions of one sum by value, and `signs` sifts the blanks for signs.
"""

from caracole.digits.search.driver import count_solutions, solution_batches

__all__ = ["count_solutions", "solution_batches"]
