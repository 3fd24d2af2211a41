"""The picture of a search tree. `picture` places the captions of `words`, the `shapes`, and the puzzle in `boxes`."""

from caracole.render.search_tree.picture import tree_svg

__all__ = ["tree_svg"]
