"""Saving a scene or an animation, whole or not at all."""

from collections.abc import Sequence
from pathlib import Path

from caracole.render.pictures.scene import Frame, Scene
from caracole.render.pictures.vector import svg_text
from caracole.runtime import Watch
from caracole.runtime.files import FileName, open_output


def save_scene(scene: Scene, name: FileName, title: str, watch: Watch) -> None:
    """Save a PNG if the name ends in .png, and else an SVG."""
    with open_output(name) as file:
        if Path(name).suffix.lower() == ".png":
            from caracole.render.pictures.raster import write_png

            write_png(scene, file, watch)
        else:
            file.write(svg_text(scene, title, watch).encode())


def save_frames(frames: Sequence[Frame], name: FileName, watch: Watch) -> None:
    """Save a GIF."""
    from caracole.render.pictures.animation import write_gif

    with open_output(name) as file:
        write_gif(frames, file, watch)
