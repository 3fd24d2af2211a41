"""The 24 game and its relatives: making a target from a few numbers with + − × ÷.

    text --numbers--> hand and target --game, search--> Expression

`arithmetic` does exact steps under a game's rules, and `expression` writes them and tells when two ways are the same.
`checking` judges a player's answer, which `tokens` cuts up. `hands` deals and grades hands of four cards.
"""

from caracole.targets.expression import Expression
from caracole.targets.game import make_target

__all__ = ["Expression", "make_target"]
