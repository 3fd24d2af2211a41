"""The picture of a search tree: `words` says how each branch ends, `shapes` has the parts, and `picture` places them."""

from caracole.render.search_tree.picture import tree_svg

__all__ = ["tree_svg"]
