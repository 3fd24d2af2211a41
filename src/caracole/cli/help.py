"""The pages of --help, in the reader's language.

Click's own layout counts a Chinese character as one column and breaks lines only at spaces, so it is not used. Each
paragraph of a command's docstring, and each option's help, is looked up in the translations as a whole. The examples,
which are indented, stay as they are.
"""

import inspect
import re
import textwrap
from collections.abc import Iterator, Mapping

import click

from caracole.errors import display_width
from caracole.messages import Message, Wording

_WIDEST_TERM = 30
_NARROWEST_TEXT = 24
# What a line is never broken inside: a Chinese character or a run of other signs, with the punctuation round it.
_WORD = re.compile(r" *[（“]*(?:[一-鿿]|[^ 一-鿿，。；：、（）“”]+)[，。；：、）”]*")


def help_page(context: click.Context, commands: Mapping[str, str], wording: Wording, width: int) -> str:
    """Write the help of a context's command. `commands` has a summary of each that may follow its name."""
    arguments = [param.make_metavar(context) for param in context.command.params if isinstance(param, click.Argument)]
    usage = " ".join([context.command_path, *(["COMMAND"] if commands else arguments)])
    parts = [wording.say(Message("Usage: {usage} [OPTIONS]", usage=usage))]
    for paragraph in _paragraphs(context.command):
        lines = paragraph.split("\n") if _is_example(paragraph) else _wrapped(_said(paragraph, wording), width - 2)
        parts.append(textwrap.indent("\n".join(lines), "  "))
    options = {_term(option, context): option.help or "" for option in _options(context.command)}
    for heading, rows in (Message("Commands:"), commands), (Message("Options:"), options):
        if rows:
            parts.append("\n".join([wording.say(heading), *_table(rows, wording, width)]))
    return "\n\n".join(parts)


def help_texts(command: click.Command) -> list[str]:
    """List the texts of a command's help that need a translation."""
    prose = [paragraph for paragraph in _paragraphs(command) if not _is_example(paragraph)]
    return prose + [option.help or "" for option in _options(command)]


def _paragraphs(command: click.Command) -> list[str]:
    paragraphs = inspect.cleandoc(command.help or "").split("\n\n")
    return [paragraph if _is_example(paragraph) else paragraph.replace("\n", " ") for paragraph in paragraphs]


def _is_example(paragraph: str) -> bool:
    return paragraph.startswith(" ")


def _options(command: click.Command) -> list[click.Option]:
    return [param for param in command.params if isinstance(param, click.Option)]


def _term(option: click.Option, context: click.Context) -> str:
    names = ", ".join(option.opts)
    return names if option.is_flag else f"{names} {option.make_metavar(context).strip('[]')}"


def _said(text: str, wording: Wording) -> str:
    return wording.translations.get(text, text)


def _table(rows: Mapping[str, str], wording: Wording, width: int) -> Iterator[str]:
    """Put each text beside its term, or under one that is too long for that."""
    column = 4 + max(len(term) for term in rows if len(term) <= _WIDEST_TERM)
    for term, text in rows.items():
        if len(term) > _WIDEST_TERM:
            yield f"  {term}"
            term = ""
        for line in _wrapped(_said(text, wording), max(_NARROWEST_TEXT, width - column)):
            yield f"  {term}".ljust(column) + line
            term = ""


def _wrapped(text: str, width: int) -> list[str]:
    """Break a text into lines of at most so many columns.

    >>> _wrapped("用 --map 给出棋盘，或者写大小。", 14)
    ['用 --map 给出', '棋盘，或者写大', '小。']
    """
    lines = [""]
    for word in _WORD.findall(text):
        if lines[-1] and display_width(lines[-1] + word) > width:
            lines.append(word.lstrip())
        else:
            lines[-1] += word
    return lines
