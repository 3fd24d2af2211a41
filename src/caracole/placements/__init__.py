"""Counting the ways to place pieces so that none attacks another."""

from caracole.placements.counting import METHODS, count_placements, largest_placements, placement_counts

__all__ = ["METHODS", "count_placements", "largest_placements", "placement_counts"]
