"""Telling a title from the first number of a sum, which may be a word too."""

from collections.abc import Sequence
from itertools import pairwise

from caracole.digits.reading.draft import Draft
from caracole.digits.reading.drawings.grid import Grid
from caracole.digits.reading.drawings.lines import Line, Role, can_be_digit, is_cross, is_letter
from caracole.digits.reading.spellings import Kind
from caracole.errors import InvalidInput

_A_LITTLE = 2  # columns by which a number may be out of line
_CASELESS = (False, False)


def first_addend(lines: Sequence[Line], last: int, result: Line, draft: Draft) -> int:
    """Climb from the last two operands to the first line that belongs to the sum."""
    grid = Grid.fitting(lines, draft.text)
    spacing = lines[last].number - lines[last - 1].number
    known = [lines[last - 1], lines[last], result]
    for index in range(last - 2, -1, -1):
        line = lines[index]
        set_apart = lines[index + 1].number - line.number > spacing
        is_plain_number = _is_figure(line) and grid.step(line.tokens[-1], result.tokens[-1]) == 0
        if not line.sign and ((set_apart and not is_plain_number) or _is_title(line, known, grid, draft)):
            return index + 1
        known = [line, *known[-4:]]
    return 0


def is_sentence(line: Line) -> bool:
    """Tell whether a line is written as no number is: as a Capitalised word, or as several words."""
    for number in line.numbers:
        letters = "".join(mark.text for mark in number if is_letter(mark) and not is_cross(mark))
        touching = [left.touches(right) for left, right in pairwise(number) if is_letter(left) or is_letter(right)]
        if letters.isascii() and len(letters) > 2 and letters.istitle():
            return True
        if len(letters) > 3 and not all(touching) and 2 * sum(touching) > len(touching):
            return True
    return False


def _is_figure(line: Line) -> bool:
    return line.role is Role.ROW and not any(map(is_letter, line.marks))


def _is_title(line: Line, known: Sequence[Line], grid: Grid, draft: Draft) -> bool:
    """Judge a line by the `known` rows under it, of which the last is the result."""
    offset = min(abs(grid.step(line.tokens[-1], row.tokens[-1])) for row in known)
    if line.role is not Role.ROW:
        return not (offset == 0 and _is_mistyped_row(line))
    if _is_row_of_carries(line, known, grid):
        raise InvalidInput(
            "This line could be carries or a number to add.\nLeave carries out, or write + before a number.",
            place=draft.place(line.ink),
        )
    if _is_figure(line):
        return _is_question_number(line, known)
    verdict = _word_is_title(line, known, grid, offset)
    if verdict is None:
        raise InvalidInput(
            "This line could be a title or a number to add.\n"
            "Leave an empty line under a title, or write + before a number.",
            place=draft.place(line.ink),
        )
    return verdict


def _word_is_title(line: Line, known: Sequence[Line], grid: Grid, offset: int) -> bool | None:
    """Judge a word that ends `offset` columns out of line. None means that both readings stand."""
    too_long = len(line.marks) > max(len(row.marks) for row in known) + (offset == 0)
    if too_long or (is_sentence(line) and not any(map(is_sentence, known))):
        return True
    if _scripts([line]) - _scripts(known) and sum(map(is_letter, line.marks)) > 1:
        return True if offset or known[0].number > line.number + 1 else None
    ends = [grid.column(row.tokens[-1]) for row in known]
    if offset <= _A_LITTLE or max(ends) - min(ends) > _A_LITTLE or _flush_left([line, *known], grid):
        return False
    # A word in letters at the margin may as well be an addend that lost its indentation in pasting.
    at_margin = grid.column(line.tokens[0]) <= min(grid.column(row.tokens[0]) for row in known)
    return True if at_margin and _scripts([line]) == {_CASELESS} else None


def _is_mistyped_row(line: Line) -> bool:
    strays = [token for token in line.tokens if not can_be_digit(token)]
    return line.role is Role.WORDS and len(strays) == 1 and strays[0].kind is Kind.OTHER


def _is_row_of_carries(line: Line, known: Sequence[Line], grid: Grid) -> bool:
    """Recognise 1s that stop short of the ones column, above rows that are neatly in line."""
    short_by = {grid.step(line.tokens[-1], row.tokens[-1]) for row in known}
    return all(mark.text == "1" for mark in line.marks) and len(short_by) == 1 and short_by.pop() > 0


def _is_question_number(line: Line, known: Sequence[Line]) -> bool:
    """Recognise `12.` above a drawing that has no dots for blanks."""
    *digits, dot = line.marks
    is_label = dot.kind is Kind.POINT and all(mark.kind is Kind.DIGIT for mark in digits)
    return is_label and not any(mark.kind is Kind.POINT for row in known for mark in row.marks)


def _flush_left(rows: Sequence[Line], grid: Grid) -> bool:
    """Tell whether the indentation is lost, so that it says nothing about a title."""
    return len({grid.column(row.tokens[0]) for row in rows}) == 1


def _scripts(lines: Sequence[Line]) -> set[tuple[bool, bool]]:
    """Return which of capitals, small letters and characters with no case the lines use."""
    return {(mark.text.isupper(), mark.text.islower()) for line in lines for mark in line.marks if is_letter(mark)}
