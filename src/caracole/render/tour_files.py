"""Saving a tour, in the format that a file's ending names."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from caracole.errors import InvalidInput, LimitExceeded
from caracole.render.tour_text import Layout, json_pieces, npy_pieces, text_pieces
from caracole.runtime import Watch
from caracole.runtime.files import open_output
from caracole.tours import Tour

TEXT_ENDINGS = (".txt", ".csv")
ENDINGS = (*TEXT_ENDINGS, ".json", ".npy")


def ending_of(name: str | os.PathLike[str]) -> str:
    """Return the ending that picks a file's format. A name with none, such as a device's, is text."""
    ending = Path(name).suffix.lower() or ".txt"
    if ending not in ENDINGS:
        raise InvalidInput(
            "A tour can't be saved as {ending}.\nEnd the file's name in {known:or}.", ending=ending, known=ENDINGS
        )
    return ending


def save_tour(tour: Tour, name: str | os.PathLike[str], *, layout: Layout, threads: int, watch: Watch) -> None:
    """Write a file whole or not at all. `layout` is for the text formats."""
    ending = ending_of(name)
    _check_room(Path(name), least=tour.board.area * (8 if ending == ".npy" else 2))
    pieces: Iterable[bytes | memoryview]
    if ending == ".npy":
        pieces = npy_pieces(tour, threads, watch)
    elif ending == ".json":
        pieces = json_pieces(tour, watch)
    else:
        pieces = text_pieces(tour, layout, watch, csv=ending == ".csv")
    with open_output(name) as file:
        for piece in pieces:
            file.write(piece)


def _check_room(path: Path, least: int) -> None:
    """Refuse at once a file that would only fill the disk."""
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        return
    if least > (free := shutil.disk_usage(path.parent).free):
        raise LimitExceeded(
            "The file would take at least {needed:bytes}, and the disk has {free:bytes} free.\n"
            "Use --at STEP for single steps, or --format squares with no file to stream the tour.",
            needed=least,
            free=free,
        )
