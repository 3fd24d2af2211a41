"""Reading Caracole's JSON. As `tour` writes it, the squares come last, and so they can be streamed."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from caracole.board import Board
from caracole.errors import InvalidInput, whole_number
from caracole.runtime import Watch
from caracole.tours.verifying.decoding import blocks_of, pieces_of
from caracole.tours.verifying.rows import RowReader
from caracole.tours.verifying.scanning import BRACKET, PAIRS
from caracole.tours.verifying.tables import Listing, rows_of, too_large

NEWEST_VERSION = 1
_FIELDS = {"format", "version", "rows", "cols", "holes", "closed"}
_OBJECT = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)
_LONGEST_TITLE = 2000  # characters
_SQUARES = re.compile(r'"squares"\s*:\s*\[')
_VERSION = re.compile(r'"version"\s*:\s*([0-9]{1,9})\b')
_BYTES_A_CHARACTER = 25  # when JSON is loaded whole
_SMALL = 1 << 20  # characters that are loaded without asking


def is_json_object(head: str) -> bool:
    return _OBJECT.search(head, 0, _LONGEST_TITLE) is not None


def read_json(head: str, rest: Iterator[str], watch: Watch) -> Listing:
    title, brace, head = head.partition("{")
    head = "\n" * title.count("\n") + brace + head  # so that lines keep their numbers
    if '"caracole-tour"' in head and (version := _VERSION.search(head)):
        _check_version(int(version[1]))  # at once, since nothing is known of a later version's layout
    text = _gathered(head, rest, watch, until=_SQUARES)
    squares = _SQUARES.search(text)
    if squares and (fields := _loaded(text[: squares.end()] + "]}")).keys() >= _FIELDS:
        blocks = _up_to_the_end(chain([text[squares.end() :]], rest))
        line = 1 + text.count("\n", 0, squares.end())
    else:  # another program has put the fields in another order
        fields, line = _loaded(_gathered(text, rest, watch)), 1
        blocks = blocks_of(pieces_of(json.dumps(fields.get("squares", []))))
    board = _board_of(fields)
    chunks = rows_of(2, RowReader(PAIRS, BRACKET, 2, line, watch).read(blocks))
    return Listing(chunks, "json", board=board, claims_closed=fields["closed"])


def _gathered(head: str, rest: Iterator[str], watch: Watch, until: re.Pattern[str] | None = None) -> str:
    blocks, length, allowed = [head], len(head), 0
    while not (until and until.search("".join(blocks[-2:]))) and (block := next(rest, None)) is not None:
        watch.check()
        blocks.append(block)
        length += len(block)
        if length > _SMALL and _BYTES_A_CHARACTER * length > (allowed := allowed or watch.memory_allowance()):
            raise too_large(allowed)
    return "".join(blocks)


def _up_to_the_end(blocks: Iterator[str]) -> Iterator[str]:
    """Yield the text of the squares, then see that the object ends properly."""
    for block in blocks:
        if ends := [at for at in map(block.find, '"}') if at >= 0]:
            yield block[: min(ends)]
            _loaded("{" + block[min(ends) :] + next(blocks, ""))
            return
        yield block
    raise _damaged()


def _loaded(text: str) -> dict[str, Any]:
    try:
        fields: dict[str, Any] = json.loads(text.rstrip("`\n "))  # the end of a Markdown block may follow
    except (ValueError, RecursionError):
        raise _damaged() from None
    return fields


def _board_of(fields: dict[str, Any]) -> Board:
    if fields.get("format") != "caracole-tour":
        raise InvalidInput("This JSON object is not a tour that Caracole saved.\nGive just the grid or the list in it.")
    _check_version(whole_number(fields.get("version"), "version", least=1))
    if not (isinstance(fields.get("closed"), bool) and _are_pairs(fields.get("holes"))):
        raise _damaged()
    rows, cols = (whole_number(fields.get(side), side, least=1) for side in ("rows", "cols"))
    return Board(rows, cols, holes=frozenset((row - 1, col - 1) for row, col in fields["holes"]))


def _are_pairs(holes: object) -> bool:
    return isinstance(holes, list) and all(type(hole) is list and list(map(type, hole)) == [int, int] for hole in holes)


def _check_version(version: int) -> None:
    if version > NEWEST_VERSION:
        raise InvalidInput(
            "The file has version {version} of the tour format, and this release reads up to version {newest}.\n"
            "Upgrade Caracole, or save the tour as a list of squares.",
            version=version,
            newest=NEWEST_VERSION,
        )


def _damaged() -> InvalidInput:
    return InvalidInput("The JSON is damaged or cut short.\nSave the tour again.")
