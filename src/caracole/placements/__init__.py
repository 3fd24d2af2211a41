"""Counting and finding placements of pieces that do not attack each other."""

from caracole.placements.counting import count_placements, placement_counts

__all__ = ["count_placements", "placement_counts"]
