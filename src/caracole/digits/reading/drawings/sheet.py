"""A drawing's rows as numerals, and the layout that writes them out again."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from caracole.digits.model import Cell, Layout, Numeral
from caracole.digits.reading.draft import Draft
from caracole.digits.reading.drawings.grid import Grid
from caracole.digits.reading.drawings.lines import Line, Role
from caracole.digits.reading.drawings.marks import blank_spellings
from caracole.digits.reading.spellings import Kind
from caracole.digits.reading.tokens import Token
from caracole.errors import InvalidInput, display_width


class Row(NamedTuple):
    """A number of the drawing, and where it stands."""

    numeral: Numeral
    line: Line
    end: int  # the column of its last digit

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.numeral.cells


class Sheet:
    """The numbers of a drawing as `rows`, in reading order. A house gives two or three."""

    def __init__(self, lines: Sequence[Line], draft: Draft) -> None:
        self.lines = lines
        self.draft = draft
        self.grid = Grid.fitting(lines, draft.text)
        self._blanks = blank_spellings([number for line in lines for number in line.numbers], draft)
        self._cells: dict[Token, Cell] = {}
        self.rows = [self._row(number, line) for line in lines for number in line.numbers]

    @property
    def is_flush_left(self) -> bool:
        """Whether the indentation was lost in pasting, so that columns say nothing."""
        return all(line.span.start == line.ink.start for line in self.lines)

    def layout(self) -> Layout:
        """Keep each character in its column, with spaces to make up for digits that are narrower than their blanks."""
        parts: list[str | Cell] = []
        for line in self.lines:
            is_rule = line.role is Role.RULE
            parts += [self.draft.text[line.span.start : line.span.end].expandtabs()] if is_rule else self._parts(line)
            parts.append("\n")
        return Layout(tuple(filter(None, parts[:-1])))

    def _row(self, marks: Sequence[Token], line: Line) -> Row:
        self._check_gaps(marks)
        decimals = 0
        for index, mark in enumerate(marks):
            if mark.text in self._blanks:
                self._cells[mark] = self.draft.cell(mark._replace(kind=Kind.BLANK))
            elif mark.kind is Kind.POINT:
                decimals = len(marks) - index - 1
            else:
                self._cells[mark] = self.draft.cell(mark)
        cells = tuple(self._cells[mark] for mark in marks if mark in self._cells)
        return Row(Numeral(cells, decimals), line, self.grid.column(marks[-1]))

    def _check_gaps(self, marks: Sequence[Token]) -> None:
        for left, right in pairwise(marks):
            if self.grid.step(left, right) > 2 * self.grid.pitch + 2 and not left.touches(right):
                raise InvalidInput(
                    "A wide gap comes before this, so the line could be one number or two.\n"
                    "Close the gap, or give one drawing at a time.",
                    place=self.draft.place(right.span),
                )

    def _parts(self, line: Line) -> Iterator[str | Cell]:
        position = 0
        for token in line.tokens:
            cell = self._cells.get(token)
            width = 1 if cell else display_width(token.text)
            gap = max(0, self.grid.column(token) - width // 2 - position)
            yield " " * gap
            yield token.text if cell is None else str(cell.content) if isinstance(cell.content, int) else cell
            position += gap + width
