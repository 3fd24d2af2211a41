"""Showing placements: one, a largest, a uniformly random one, or all.

Every limit on effort here counts steps and never seconds, so that each machine gives the same placement.
"""

from caracole.placements.finding.placement import Placement
from caracole.placements.finding.public import all_placements, find_placement, random_placement

__all__ = ["Placement", "all_placements", "find_placement", "random_placement"]
