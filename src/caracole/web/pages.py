"""The pages and their assets. All are in memory, so a request never names a file."""

from collections.abc import Awaitable, Callable
from functools import cache
from pathlib import Path

from fastapi import FastAPI, Request, Response
from jinja2 import Environment, PackageLoader, StrictUndefined

from caracole.board.pieces import NAMED, as_piece
from caracole.render.languages import wording_for
from caracole.render.pictures.figures import figure
from caracole.render.pictures.scene import Scene
from caracole.render.pictures.vector import svg_text
from caracole.runtime import Watch
from caracole.web.api.forms import LONGEST_SIDE
from caracole.web.api.worksheet import MOST_PUZZLES
from caracole.web.guard import language_of
from caracole.web.words import WORDS

PAGES = {
    "/": "digits",
    "/24": "game",
    "/tours": "tours",
    "/placements": "placements",
    "/worksheet": "worksheet",
    "/api": "api",
}
# Not from `mimetypes`, which on some Windows machines calls a script plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
_FIGURE_SIDE = 100

_Endpoint = Callable[[Request], Awaitable[Response]]


def add_pages(app: FastAPI) -> None:
    assets = _assets()

    async def asset(request: Request) -> Response:
        content, media_type = assets.get(request.path_params["name"], (None, None))
        return Response(content, 200 if content else 404, media_type=media_type)

    app.add_route("/static/{name:path}", asset, include_in_schema=False)
    for path, view in PAGES.items():
        app.add_route(path, _page_endpoint(view), include_in_schema=False)


def _page_endpoint(view: str) -> _Endpoint:
    async def endpoint(request: Request) -> Response:
        return Response(_page(view, language_of(request)), media_type="text/html")

    return endpoint


@cache
def _page(view: str, language: str) -> str:
    wording = wording_for(language)
    templates = Environment(loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined)
    templates.globals |= {"words": {key: wording.say(message) for key, message in WORDS.items()}, "pages": PAGES}
    return templates.get_template(f"{view}.html").render(
        view=view, language=language, pieces=list(NAMED), longest_side=LONGEST_SIDE, most_puzzles=MOST_PUZZLES
    )


def _assets() -> dict[str, tuple[bytes, str]]:
    folder = Path(__file__).parent / "static"
    files = {
        file.relative_to(folder).as_posix(): (file.read_bytes(), _MEDIA_TYPES[file.suffix])
        for file in folder.rglob("*")
        if file.suffix in _MEDIA_TYPES
    }
    return files | {f"pieces/{name}.svg": (_figure(name), "image/svg+xml") for name in NAMED}


def _figure(name: str) -> bytes:
    """Draw a piece as the pictures do."""
    shapes = figure(as_piece(name), (_FIGURE_SIDE / 2, _FIGURE_SIDE / 2), _FIGURE_SIDE)
    return svg_text(Scene(_FIGURE_SIDE, _FIGURE_SIDE, "none", shapes), name, Watch()).encode()
