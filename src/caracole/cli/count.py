"""`caracole count`: the number of ways to place non-attacking knights."""

import re
import sys
from collections.abc import Iterable

import click

from caracole.board import Board, as_board
from caracole.cli.console import Console
from caracole.cli.options import WholeNumber, at_most_one, with_console
from caracole.errors import InvalidInput, Place
from caracole.integers import decimal_text, integer_in, plain_characters
from caracole.messages import Message
from caracole.placements import METHODS, count_placements, largest_placements, placement_counts
from caracole.runtime.files import decode, read_text

CONTEST_MODULUS = 1_000_000_007
_MOST_CONTEST_BYTES = 10_000
_CONTEST_WORD = re.compile(r"[^\s,;、\"']+")


@click.command()
@click.argument("size", metavar="BOARD", required=False)
@click.option("-k", type=WholeNumber(least=0), metavar="K", help="The number of knights. Default: any, 0 included.")
@click.option("--mod", type=WholeNumber(least=1), metavar="M", help="Give counts modulo M, such as 1e9+7.")
@click.option("--by-k", is_flag=True, help="Print a line K COUNT for each number of knights.")
@click.option("--max", "largest", is_flag=True, help="Print K COUNT for the most knights that fit.")
@click.option("--contest", is_flag=True, help="Read N M K from standard input and count modulo 1000000007.")
@click.option("--method", type=click.Choice(list(METHODS), case_sensitive=False), help="Force a method.")
@with_console
def count(
    console: Console,
    size: str | None,
    k: int | None,
    mod: int | None,
    by_k: bool,
    largest: bool,
    contest: bool,
    method: str | None,
) -> None:
    """Count the ways to place knights on a BOARD of ROWSxCOLS so that none attacks another.

    \b
      caracole count 8x8 -k 8
      caracole count 6x100 -k 20 --mod 1e9+7
      caracole count 12
      caracole count 5x5 --by-k
      echo 4 4 3 | caracole count --contest
    """
    at_most_one({"-k": k is not None, "--by-k": by_k, "--max": largest, "--contest": contest})
    at_most_one({"BOARD": size is not None, "--contest": contest})
    if contest:
        board, k = _contest_case(_contest_input(console))
        mod = mod or CONTEST_MODULUS
    elif size is None:
        raise InvalidInput("The board is missing.\nGive its size, as in: caracole count 8x8 -k 8")
    else:
        board = as_board(size)
    if by_k:
        _show_each(console, board, mod, placement_counts(board, method=method, watch=console.watch))
    elif largest:
        k, ways = largest_placements(board, method=method, watch=console.watch)
        _show(console, board, k, mod, ways, prefix=f"{k} ")
    else:
        _show(console, board, k, mod, count_placements(board, k, mod=mod, method=method, watch=console.watch))


def _contest_input(console: Console) -> str:
    """Read standard input: all of a file or pipe, but from a keyboard only as far as the third number."""
    if not sys.stdin.isatty():
        return read_text("-", _MOST_CONTEST_BYTES)
    console.tell(Message("Type N M K: the rows, the columns and the number of knights."))
    text = ""
    while len(_CONTEST_WORD.findall(plain_characters(text))) < 3 and (line := sys.stdin.buffer.readline()):
        text += decode(line)
    return text


def _contest_case(text: str) -> tuple[Board, int]:
    text = plain_characters(text).rstrip()
    words = [Place(text, *word.span()) for word in _CONTEST_WORD.finditer(text)]
    numbers = [_contest_number(*named) for named in zip(words, "NMK", (1, 1, 0), strict=False)]
    if len(words) != 3:
        raise InvalidInput(
            "The input must be three numbers, N M K, and it has {count}.\nWrite one case, such as: 4 4 3",
            count=len(words),
            place=words[3] if words[3:] else None,
        )
    rows, cols, k = numbers
    return as_board(f"{decimal_text(rows)}x{decimal_text(cols)}"), k


def _contest_number(word: Place, name: str, least: int) -> int:
    number = integer_in(word.text[word.start : word.end])
    if number is None or number < least:
        raise InvalidInput(
            "{name} must be a whole number from {least} up.\nWrite the rows, columns and knights, such as: 4 4 3",
            name=name,
            least=least,
            place=word,
        )
    return number


def _show(console: Console, board: Board, k: int | None, mod: int | None, ways: int, prefix: str = "") -> None:
    (text,) = _written(console, [ways], mod)
    if console.json:
        # Past this, a reader of JSON may round a number.
        pieces = k if k is None or k < 2**53 else decimal_text(k)
        console.answer_json({**_asked(board, mod), "k": pieces, "count": text})
    else:
        console.answer(prefix + text)


def _show_each(console: Console, board: Board, mod: int | None, counts: list[int]) -> None:
    if console.json:
        console.answer_json({**_asked(board, mod), "counts": list(_written(console, counts, mod))})
    else:
        for k, text in enumerate(_written(console, counts, mod)):
            console.answer(f"{k} {text}")


def _written(console: Console, counts: list[int], mod: int | None) -> Iterable[str]:
    for ways in counts:
        console.watch.check()
        yield decimal_text(ways % mod if mod else ways)


def _asked(board: Board, mod: int | None) -> dict[str, object]:
    return {"board": str(board), "piece": "knight", "mod": mod and decimal_text(mod)}
