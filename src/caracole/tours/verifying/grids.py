"""The verdict on a grid of step numbers."""

from collections.abc import Iterator

import numpy as np

from caracole.board import Board, Square
from caracole.messages import Message
from caracole.runtime import Watch
from caracole.tours.verifying import faults
from caracole.tours.verifying.faults import Counting
from caracole.tours.verifying.survey import Survey
from caracole.tours.verifying.tables import BLANK, CHUNK, HOLE, Cells, Grid, Numbers, nothing_to_check
from caracole.tours.verifying.verdict import Fault, Verdict


def judge_grid(grid: Grid, given: Board | None, watch: Watch) -> Verdict:
    rows, cols = grid.cells.shape
    drawn = Board(rows, cols, holes=frozenset((row, col) for row, col in np.argwhere(grid.cells == HOLE).tolist()))
    board = given or drawn
    fits = (board.rows, board.cols) == (rows, cols)
    cells = _without_zeros_on_holes(grid.cells, board) if fits else grid.cells
    origin = _first_step(cells)
    counting = Counting(board, origin, origin)
    closed, fault = _judge(cells, counting, watch) if fits else (None, faults.wrong_size(drawn, board))
    remarks = tuple(_reading(drawn, given, origin, fault))
    return Verdict(closed, fault, board, False, "grid", origin, remarks)


def _judge(cells: Cells, counting: Counting, watch: Watch) -> tuple[bool | None, Fault | None]:
    """Follow the steps for as long as each stands on just one square."""
    places = _places_by_step(cells, counting.origin, watch)
    lacking = int(places.argmin()) if places.min() < 0 else len(places)
    twice = _first_repeated_step(cells, places, counting, watch)
    sound = lacking if twice is None or twice.step is None else min(lacking, twice.step)
    survey = Survey(_squares(places[:sound], counting), counting.board, [counting.origin], False, watch)
    if fault := survey.wrong_step(counting):
        return None, fault
    if sound < lacking:
        return None, twice
    largest = int(cells.max())
    if twice is None and largest >= counting.board.area + counting.origin > lacking + counting.origin:
        return None, faults.step_past_the_end(counting, lacking, largest, _written(int(cells.argmax()), counting))
    if largest >= lacking + counting.origin:
        return None, faults.missing_step(counting, lacking, twice)
    fault = survey.shortfall(counting)
    return None if fault else survey.walk.closes, fault


def _without_zeros_on_holes(cells: Cells, board: Board) -> Cells:
    if board.holes:
        holes = tuple(np.array(list(board.holes)).T)
        cells[holes] = np.where(cells[holes] == 0, BLANK, cells[holes])
    if cells.max() < 0:
        raise nothing_to_check()
    return cells


def _first_step(cells: Cells) -> int:
    """One 0 is the start. Several, beside the steps 1 to n, are squares that a program never reached."""
    zeros = np.count_nonzero(cells == 0)
    return int(zeros == 0 or (zeros > 1 and 0 < cells.max() == np.count_nonzero(cells > 0)))


def _numbered(cells: Cells, origin: int, watch: Watch) -> Iterator[tuple[Cells, Cells]]:
    """Yield steps from 0 beside their places in the flattened grid, leaving out numbers that no step could have."""
    flat = cells.ravel()
    for start in range(0, len(flat), CHUNK):
        watch.progress(Message("Sorting the steps"), start, len(flat))
        steps = flat[start : start + CHUNK] - origin
        places = np.flatnonzero((steps >= 0) & (steps < len(flat)))
        yield steps[places], places + start


def _places_by_step(cells: Cells, origin: int, watch: Watch) -> Cells:
    by_step: Cells = np.full(cells.size, -1, np.int32 if cells.size < 2**31 else np.int64)
    for steps, places in _numbered(cells, origin, watch):
        by_step[steps] = places
    return by_step


def _first_repeated_step(cells: Cells, by_step: Cells, counting: Counting, watch: Watch) -> Fault | None:
    """A step that is written twice has lost one of its places to the other."""
    losers = (steps[by_step[steps] != places] for steps, places in _numbered(cells, counting.origin, watch))
    step = min((int(steps.min()) for steps in losers if steps.size), default=None)
    if step is None:
        return None
    one, other = (_written(int(place), counting) for place in np.flatnonzero(cells == step + counting.origin)[:2])
    return faults.repeated_step(counting, step, one, other)


def _written(place: int, counting: Counting) -> Square:
    row, col = divmod(place, counting.board.cols)
    return row + counting.origin, col + counting.origin


def _squares(places: Cells, counting: Counting) -> Iterator[Numbers]:
    for start in range(0, len(places), CHUNK):
        rows_and_cols = np.divmod(places[start : start + CHUNK], counting.board.cols)
        yield np.stack(rows_and_cols, axis=1, dtype=np.int64) + counting.origin


def _reading(drawn: Board, given: Board | None, origin: int, fault: Fault | None) -> Iterator[Message]:
    yield Message(
        "Read a {size} grid of steps, counting from {origin}. Its top left square is ({origin},{origin}).",
        size=str(drawn),
        origin=origin,
    )
    if given is None and drawn.holes:
        yield Message(
            "Squares with no number are taken as holes. Add --board {size} if the route should visit them.",
            size=str(drawn),
        )
    elif fault and fault.reason == "missing_square" and not (given and given.holes):
        yield Message("If the board has holes, add --map FILE.")
