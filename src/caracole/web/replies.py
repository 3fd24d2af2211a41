"""What goes back to the browser, and how each kind of failure is put."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from caracole.errors import CaracoleError, Impossible, InvalidInput, LimitExceeded, Place
from caracole.messages import Message
from caracole.render.languages import wording_for

Kind = Literal["invalid_input", "impossible", "limit_exceeded", "busy", "failed"]

STATUS: dict[Kind, int] = {"invalid_input": 400, "impossible": 409, "limit_exceeded": 422, "failed": 500, "busy": 503}
_EXCERPT_REACH = 30


class Reply(NamedTuple):
    body: bytes
    media_type: str = "application/json"
    status: int = 200


class Excerpt(BaseModel):
    """A piece of the input, with what stands beside it on its line."""

    before: str
    text: str
    after: str

    @classmethod
    def at(cls, place: Place) -> "Excerpt":
        before = place.text[: place.start].rpartition("\n")[2]
        text, line_end, _ = place.text[place.start : place.end].partition("\n")
        after = "" if line_end else place.text[place.end :].partition("\n")[0]
        return cls(before=before[-_EXCERPT_REACH:], text=text, after=after[:_EXCERPT_REACH])


class Failure(BaseModel):
    """Why there is no answer."""

    error: Kind
    message: str = Field(description="The cause, and on a second line the mend, in the language that was asked for.")
    reason: str | None = Field(default=None, description="For `impossible`, the name of the proof.")
    field: str | None = Field(default=None, description="The field of the request that is at fault.")
    place: Excerpt | None = None

    def reply(self, status: int | None = None) -> Reply:
        return Reply(self.model_dump_json(exclude_none=True).encode(), status=status or STATUS[self.error])


class Refusal(Exception):
    """The server's own reason to give no answer."""

    def __init__(self, kind: Kind, message: Message, *, field: str | None = None, status: int | None = None) -> None:
        self.kind, self.message, self.field, self.status = kind, message, field, status

    def reply(self, language: str) -> Reply:
        words = wording_for(language).say(self.message)
        return Failure(error=self.kind, message=words, field=self.field).reply(self.status)


class FieldError(Exception):
    """Bad input, and the field that holds it."""

    def __init__(self, field: str, error: InvalidInput) -> None:
        self.field, self.error = field, error


@contextmanager
def reading(field: str) -> Iterator[None]:
    """Blame a field for the bad input that is found inside."""
    try:
        yield
    except InvalidInput as error:
        raise FieldError(field, error) from error


class BoardTooLarge(Exception):
    """The library's refusal, whose own words tell of the whole computer and of days of work, and not of our limits."""


@contextmanager
def sizing_board() -> Iterator[None]:
    """Blame the size of the board for a limit that is met inside."""
    try:
        yield
    except LimitExceeded as error:
        raise BoardTooLarge from error


def error_reply(error: CaracoleError, language: str, field: str | None = None) -> Reply:
    """Report an error of the library."""
    failure = Failure(error="limit_exceeded", message=wording_for(language).say(error.message), field=field)
    if isinstance(error, InvalidInput):
        failure.error, failure.place = "invalid_input", Excerpt.at(error.place) if error.place else None
    elif isinstance(error, Impossible):
        failure.error, failure.reason = "impossible", error.reason
    return failure.reply()


def out_of_time(seconds: float) -> Refusal:
    message = Message(
        "This takes more than {seconds:g} s, which is the limit here.\n"
        "Try a smaller one, or use the caracole command, which has no limit.",
        seconds=seconds,
    )
    return Refusal("limit_exceeded", message)


def out_of_memory() -> Refusal:
    message = Message("This takes more memory than is allowed here.\nTry a smaller one, or use the caracole command.")
    return Refusal("limit_exceeded", message)


def too_large(seconds: float, memory: int) -> Refusal:
    message = Message(
        "This is too large for the page, where a job gets {seconds:g} s and {memory:bytes} of memory.\n"
        "Try a smaller board or fewer pieces, or use the caracole command, which can take more.",
        seconds=seconds,
        memory=memory,
    )
    return Refusal("limit_exceeded", message)


def failed() -> Refusal:
    return Refusal("failed", Message("Something went wrong in Caracole, so there is no answer.\nPlease try again."))
