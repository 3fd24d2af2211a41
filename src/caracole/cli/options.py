"""The options and kinds of argument that the commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from caracole.cli.console import Console
from caracole.errors import InvalidInput, Place, whole_number
from caracole.integers import MOST_DIGITS, integer_in
from caracole.render.languages import LANGUAGES


class WholeNumber(click.ParamType):  # type: ignore[type-arg]
    """An exact integer, which may be written 1e18 or 10^9+7."""

    name = "integer"

    def __init__(self, least: int | None = None) -> None:
        self.least = least

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        name = param.opts[-1] if param else self.name
        number = value if isinstance(value, int) else integer_in(value)
        if number is None:
            raise InvalidInput(
                "{name} must be a whole number.\nWrite it as 20, 1e18 or 10^9+7, with at most {most:,} digits.",
                name=name,
                most=MOST_DIGITS,
                place=Place(value, 0, len(value)),
            )
        return whole_number(number, name, self.least)


def with_console(command: Callable[..., None]) -> Callable[..., None]:
    """Add --json, --lang and --time-limit to a command, and pass it the `Console` as its first argument."""

    @click.option("--time-limit", type=float, metavar="SECONDS", help="Stop after this long, with exit code 3.")
    @click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
    @click.option(
        "--lang",
        type=click.Choice(LANGUAGES, case_sensitive=False),
        is_eager=True,  # so that an error in another option comes in this language
        expose_value=False,
        callback=_set_language,
        help="English or Chinese (中文). Default: your locale's.",
    )
    @click.pass_obj
    @wraps(command)
    def run(console: Console, /, time_limit: float | None, as_json: bool, **options: object) -> None:
        console.json = as_json
        console.start(time_limit)
        command(console, **options)

    return run


def _set_language(context: click.Context, _option: click.Parameter, language: str | None) -> None:
    if language:
        context.obj.speak(language)
