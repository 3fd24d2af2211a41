"""Pictures of boards.

A subject describes a `scene.Scene`, on a `layout.Layout` with `board.draw_board` beneath it. `vector` writes a scene as
SVG and `raster` as PNG; `animation` writes a series of them as a GIF. Only the last two import Pillow.
"""
