"""The picture of a search tree: `words` has its captions, `shapes` its parts, and `picture` places them."""

from caracole.render.search_tree.picture import tree_svg

__all__ = ["tree_svg"]
