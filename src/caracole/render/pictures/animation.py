"""A series of scenes as a GIF that plays for ever."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import BinaryIO, cast

from PIL import Image

from caracole.messages import Message
from caracole.render.pictures.raster import painted, repaint
from caracole.render.pictures.scene import Area, Frame, Scene
from caracole.runtime import Watch

_COLOURS = 255  # and one that stands for "as in the frame before", which keeps the file small
_EXACT_COLOURS = 8


def write_gif(frames: Sequence[Frame], file: BinaryIO, watch: Watch) -> None:
    """Write frames of one size. Their colours are those of the first and the middle one."""
    images = _images([frame.scene for frame in frames], watch)
    durations = [frame.milliseconds for frame in frames]
    next(images).save(file, "GIF", save_all=True, append_images=images, duration=durations, loop=0)


def _images(scenes: Sequence[Scene], watch: Watch) -> Iterator[Image.Image]:
    image, shown = painted(scenes[0], watch), scenes[0]
    colours = _shared_colours(image, painted(scenes[len(scenes) // 2], watch))
    for index, scene in enumerate(scenes):
        watch.progress(Message("Drawing the frames"), index, len(scenes))
        if changed := set(shown.shapes).symmetric_difference(scene.shapes):
            corners = (corner for shape in changed for corner in (shape.bounds[:2], shape.bounds[2:]))
            repaint(image, scene, Area.around(corners).grown(2))
        shown = scene
        yield image.quantize(palette=colours, dither=Image.Dither.NONE)


def _shared_colours(first: Image.Image, second: Image.Image) -> Image.Image:
    """Choose one palette for all frames, so that nothing flickers."""
    both = Image.new("RGB", (first.width, 2 * first.height))
    both.paste(first)
    both.paste(second, (0, first.height))
    # Left to itself, the octree would merge the paper and the light squares.
    commonest = nlargest(_EXACT_COLOURS, both.getcolors(both.width * both.height) or [])
    others = both.quantize(_COLOURS - _EXACT_COLOURS, Image.Quantize.FASTOCTREE)
    exact = [channel for _, colour in commonest for channel in cast("tuple[int, ...]", colour)]
    others.putpalette(exact + (others.getpalette() or []))
    return others
