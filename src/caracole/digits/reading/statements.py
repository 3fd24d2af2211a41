"""Where one equation ends and the next begins."""

import re
from itertools import groupby

from caracole.digits.reading.draft import Draft
from caracole.digits.reading.spellings import CELLS, OPERATORS, Kind
from caracole.digits.reading.tokens import Token
from caracole.messages import Message

_JOINING = OPERATORS | {Kind.COMPARISON, Kind.REMAINDER}
# A title may well hold a hyphen, a colon or a slash.
_NOT_IN_A_TITLE = {Kind.COMPARISON, Kind.PLUS, Kind.TIMES, Kind.POWER}
# What a worksheet puts before a puzzle on the same line: `1. `, `(2)`, `3、`, `第4题：`, `Puzzle 5:`.
_LABEL = re.compile(
    r"""\d{1,3}(?:[.．](?=\s)|[、)）]) | [(（]\d{1,3}[)）]
    | (?:第\s*\w{1,3}\s*[题題]|[例问問]?[题題]目?|例|算式
        | puzzle|problem|question|example|exercise|solve)\s*\d*\s*[:：]""",
    re.IGNORECASE | re.VERBOSE,
)


def split_statements(tokens: list[Token], draft: Draft) -> list[list[Token]]:
    """Cut tokens into equations, at separators and at the ends of lines that don't run on. None is empty."""
    statements: list[list[Token]] = []
    for line in _without_title(_split(tokens, Kind.LINE_END), draft):
        if not (statements and _runs_on(statements[-1], line)):
            line = _without_label(line, draft)
        pieces = _split(line[:-1] if _ends_in_full_stop(line) else line, Kind.SEPARATOR)
        if statements and pieces and _runs_on(statements[-1], pieces[0]):
            statements[-1] += pieces.pop(0)
        statements += pieces
    return statements


def _split(tokens: list[Token], kind: Kind) -> list[list[Token]]:
    return [list(run) for is_gap, run in groupby(tokens, lambda token: token.kind is kind) if not is_gap]


def _ends_in_full_stop(line: list[Token]) -> bool:
    return len(line) > 1 and line[-1].kind is Kind.POINT and line[-2].kind is not Kind.POINT


def _runs_on(before: list[Token], after: list[Token]) -> bool:
    if before[-1].kind in _JOINING or before[-1].kind is Kind.OPEN:
        return True
    if after[0].kind is Kind.MINUS:  # it may also begin an equation
        return not (_compares(after) and _compares(before))
    return after[0].kind in _JOINING or after[0].kind is Kind.CLOSE


def _compares(tokens: list[Token]) -> bool:
    return any(token.kind is Kind.COMPARISON for token in tokens)


def _without_label(line: list[Token], draft: Draft) -> list[Token]:
    label = _LABEL.match(draft.text, line[0].span.start)
    rest = [token for token in line if label and token.span.start >= label.end()]
    if label and rest and rest[0].kind in CELLS | {Kind.OPEN} and rest[0].text not in ("x", "X", "○"):
        draft.remark(Message("{label} is read as a label, and left out.", label=label[0]))
        return rest
    if next((token.text for token in line if token.kind not in CELLS), "") == ":" and line[0].text.isalpha():
        draft.remark(Message("A colon is read as division. A title needs a line of its own."))
    return line


def _without_title(lines: list[list[Token]], draft: Draft) -> list[list[Token]]:
    """Drop the lines of words above the first equation."""
    count = 0
    while count + 1 < len(lines) and _is_title(lines[count], lines[count + 1]):
        count += 1
    if not count or not any(map(_compares, lines[count:])):
        return lines
    draft.remark(Message("The text above line {line} is read as a title.", line=draft.place(lines[count][0].span).line))
    return lines[count:]


def _is_title(line: list[Token], following: list[Token]) -> bool:
    runs_on = following[0].kind in _JOINING or (line[-1].kind in OPERATORS and line[-1].text != ":")
    return not runs_on and not any(token.kind in _NOT_IN_A_TITLE for token in line)
