"""The 24 game and its relatives: making a target from a few numbers with + − × ÷."""

from caracole.targets.expression import Expression
from caracole.targets.game import make_target

__all__ = ["Expression", "make_target"]
