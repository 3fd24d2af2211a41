"""Making new digit puzzles.

`calculations` makes up something true, and `hiding` covers its digits for as long as the explainer can still find
them. `alphametics` starts from the other end, with a `word_list`. Either way the result is a `Riddle`, which `proof`
reads back from its text, solves and grades before anyone sees it. Work is counted in tries and never in seconds, so a
seed gives the same puzzles on any machine.
"""

from caracole.digits.generating.alphametics import word_puzzles
from caracole.digits.generating.hiding import hidden_digit_puzzles
from caracole.digits.generating.proof import Proved

__all__ = ["Proved", "hidden_digit_puzzles", "word_puzzles"]
