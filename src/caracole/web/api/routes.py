"""The routes of the API. Each is a promise to its users, so none is added lightly."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from caracole.runtime import Watch
from caracole.web.api import digits, game, placements, strategies, tours, worksheet
from caracole.web.replies import Reply

DESCRIPTION = "Exact mathematics of board and digit puzzles. Squares count from 1, and counts are decimal strings."


class Route(NamedTuple):
    """A job that gives a file and not a form lists the file's `media_types`."""

    path: str
    job: Callable[[Any, Watch], BaseModel | Reply]
    media_types: tuple[str, ...] = ()
    method: Literal["GET", "POST"] = "POST"


ROUTES = (
    Route("/api/digits/read", digits.read),
    Route("/api/digits/solve", digits.solve),
    Route("/api/digits/check", digits.check),
    Route("/api/digits/hint", digits.hint),
    Route("/api/digits/explain", digits.explain),
    Route("/api/digits/compare", strategies.compare),
    Route("/api/digits/tree", strategies.tree, ("image/svg+xml",)),
    Route("/api/24/deal", game.deal),
    Route("/api/24/check", game.check),
    Route("/api/24/ways", game.ways),
    Route("/api/tours/find", tours.find),
    Route("/api/tours/file", tours.file, tuple(tours.MEDIA_TYPES.values())),
    Route("/api/placements/count", placements.count),
    Route("/api/placements/by-k", placements.by_k),
    Route("/api/placements/random", placements.random),
    Route("/api/worksheet", worksheet.worksheet, ("text/html",), "GET"),
)
