"""The application: the pages, and a route for each job of the API."""

import asyncio
import inspect
from collections.abc import Awaitable
from importlib.metadata import version
from typing import Annotated, Any, get_type_hints

from fastapi import Body, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from caracole.messages import Message
from caracole.render.languages import LANGUAGES
from caracole.web.api.forms import Ask
from caracole.web.api.routes import DESCRIPTION, ROUTES, Route
from caracole.web.guard import Guard, language_of, response_for
from caracole.web.pages import add_pages
from caracole.web.replies import STATUS, Failure, Refusal, Reply
from caracole.web.sharing import SharedAnswers
from caracole.web.validation import refusal_for
from caracole.web.worker import Task

_FAILURES: dict[int | str, dict[str, Any]] = {
    status: {"model": Failure, "description": kind} for kind, status in STATUS.items()
}
_NOBODY_LISTENS = Reply(b"", status=499)


def create_app(answers: SharedAnswers, host: str) -> ASGIApp:
    # FastAPI's own pages on the API load their scripts from the internet, so /api is a page of ours.
    app = FastAPI(
        title="Caracole",
        version=version("caracole"),
        description=DESCRIPTION,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        exception_handlers={RequestValidationError: _refuse_form, HTTPException: _refuse_route},
    )
    for route in ROUTES:
        _add_route(app, route, answers)
    add_pages(app)
    return Guard(app, host)


def _add_route(app: FastAPI, route: Route, answers: SharedAnswers) -> None:
    """Take the forms of the request and the answer from the job's annotations, and the text from its docstring."""

    async def endpoint(ask: Ask, request: Request) -> Response:
        return response_for(await _unless_left(request, answers.answer(Task(route.job, ask))))

    asked, answered = (get_type_hints(route.job)[name] for name in ("ask", "return"))
    endpoint.__annotations__["ask"] = Annotated[asked, Query() if route.method == "GET" else Body()]
    summary, _, description = (inspect.getdoc(route.job) or "").partition("\n\n")
    answer: dict[str, Any] = {"content": {kind: {} for kind in route.media_types}} if route.media_types else {}
    app.add_api_route(
        route.path,
        endpoint,
        methods=[route.method],
        operation_id=route.path.removeprefix("/api/").replace("/", "_"),
        summary=summary,
        description=description,
        response_model=None if route.media_types else answered,
        responses={200: answer, **_FAILURES},
    )


async def _unless_left(request: Request, answer: Awaitable[Reply]) -> Reply:
    """Wait for an answer, but cancel it if the asker hangs up: a browser does so on Stop, and on leaving the page."""

    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    answering, leaving = asyncio.ensure_future(answer), asyncio.ensure_future(hang_up())
    try:
        await asyncio.wait([answering, leaving], return_when=asyncio.FIRST_COMPLETED)
        return answering.result() if answering.done() else _NOBODY_LISTENS
    finally:
        answering.cancel()
        leaving.cancel()


async def _refuse_form(request: Request, error: RequestValidationError) -> Response:
    asked = error.body.get("lang") if isinstance(error.body, dict) else None
    return response_for(refusal_for(error.errors()[0]).reply(asked if asked in LANGUAGES else language_of(request)))


async def _refuse_route(request: Request, error: HTTPException) -> Response:
    message = Message("The server does not know this request.\nSee /api for those that it does.")
    response = response_for(Refusal("invalid_input", message, status=error.status_code).reply(language_of(request)))
    response.headers.update(error.headers or {})
    return response
