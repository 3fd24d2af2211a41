"""The lesson on clever enumeration: four ways to try fillings, each run for real and counted.

    Problem, Strategy --planning--> Plan --program--> Program --walk--> Run (`running`) or Tree (`tree`)

For `planning`, `derivations` finds which unknowns follow from the others, and `bounds` how large a half-filled
expression can be; `plan` has the steps that it writes. `walker` drives `walk`, as Python or as machine code. It asks
`sizes` how many fillings lie ahead, and `needs` whether the numbers fit in 64 bits.
"""

from caracole.digits.strategies.plan import Fault, Strategy
from caracole.digits.strategies.running import DEFAULT_BUDGET, Run, Status, compare_strategies, run_strategy
from caracole.digits.strategies.tree import Tree, search_tree
from caracole.digits.strategies.walker import Tally

__all__ = [
    "DEFAULT_BUDGET",
    "Fault",
    "Run",
    "Status",
    "Strategy",
    "Tally",
    "Tree",
    "compare_strategies",
    "run_strategy",
    "search_tree",
]
