"""The verdict on a list of squares, which may leave its board and its counting unsaid."""

import re
from collections.abc import Iterator
from itertools import chain

from caracole.board import Board
from caracole.errors import InvalidInput
from caracole.messages import Message
from caracole.runtime import Watch
from caracole.tours.verifying import faults
from caracole.tours.verifying.faults import Counting
from caracole.tours.verifying.survey import Survey
from caracole.tours.verifying.tables import Listing, nothing_to_check
from caracole.tours.verifying.verdict import Fault, Verdict

_SIZE_IN_TITLE = re.compile(r"(?<![0-9])([0-9]{1,18}) *(?:[xX×*]|by) *([0-9]{1,18})|^ *([0-9]{1,9}) +([0-9]{1,9}) *$")


def judge_list(listing: Listing, given: Board | None, watch: Watch) -> Verdict:
    known, algebraic = given or listing.board, listing.notation == "algebraic"
    survey = Survey(listing.chunks, known, (1, 0) if listing.notation == "squares" else (1,), algebraic, watch)
    if not survey.walk.length:
        raise nothing_to_check()
    first_step = survey.origin if listing.first_step is None else listing.first_step
    counting = Counting(known or survey.smallest_board(), survey.origin, first_step, algebraic)
    fault = survey.wrong_step(counting) or survey.shortfall(counting) or _false_claim(listing, survey, counting)
    if known is None and fault is None:
        _distrust_guess(listing, counting)
    advice = _on_guess(counting, fault) if known is None else _on_swapped_sides(known, survey, fault)
    remarks = tuple(chain(_reading(listing, survey, counting), advice))
    closed = None if fault else survey.walk.closes
    return Verdict(closed, fault, counting.board, known is None, listing.notation, survey.origin, remarks)


def _false_claim(listing: Listing, survey: Survey, counting: Counting) -> Fault | None:
    walk = survey.walk
    if listing.claims_closed in (None, walk.closes):
        return None
    return faults.wrong_kind(counting, walk.closes, walk.first, walk.last)


def _distrust_guess(listing: Listing, counting: Counting) -> None:
    """Refuse to call it a tour of the board that happens to fit, if the input points to another."""
    board = counting.board
    named = [sorted(int(side) for side in sides if side) for sides in _SIZE_IN_TITLE.findall(listing.title)]
    if named and sorted((board.rows, board.cols)) not in named:
        raise InvalidInput(
            "The squares fill a {size} board, but the title names another size.\nAdd --board SIZE to say which it is.",
            size=str(board),
        )
    if listing.from_npy and counting.origin == 1:
        raise InvalidInput(
            "A .npy file counts from 0, but this one uses neither row 0 nor column 0.\n"
            "Add --board {size} if it counts from 1, or --map FILE if those squares are holes.",
            size=str(board),
        )


def _reading(listing: Listing, survey: Survey, counting: Counting) -> Iterator[Message]:
    count = survey.walk.length
    if counting.algebraic:
        yield Message("Read {count:# square|# squares} in algebraic notation, with a1 at the bottom left.", count=count)
    elif listing.notation == "json":
        yield Message("Read {count:# square|# squares} from Caracole's JSON, counting from 1.", count=count)
    else:
        yield Message(
            "Read {count:# square|# squares} as (row,column), counting from {origin}.",
            count=count,
            origin=counting.origin,
        )
    if listing.column_first:
        yield Message("The heading puts the column first, so each pair is turned round.")
    if listing.by_moves:
        yield Message("It is a list of moves, so a square that ends one move and starts the next counts once.")
    if survey.walk.comes_home:
        yield Message("The last square repeats the first, and is taken as the move home.")


def _on_guess(counting: Counting, fault: Fault | None) -> Iterator[Message]:
    board = counting.board
    yield Message(
        "The board is taken to be {size}, the smallest that holds them. Add --board SIZE if it is another.",
        size=str(board),
    )
    if fault is None or fault.reason != "missing_square":
        return
    if fault.squares == ((0, 0),) and fault.step == board.area - 1:
        yield Message("If the corner is left out on purpose, add --board {size} --skip-corner.", size=str(board))
    else:
        yield Message("If the board has holes, add --map FILE.")


def _on_swapped_sides(board: Board, survey: Survey, fault: Fault | None) -> Iterator[Message]:
    spanned = survey.smallest_board()
    if fault and board.rows != board.cols and (spanned.rows, spanned.cols) == (board.cols, board.rows):
        yield Message("The squares span a {size} board. Are rows and columns swapped?", size=str(spanned))
