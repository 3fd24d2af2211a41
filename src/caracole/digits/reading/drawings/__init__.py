"""The reader of puzzles drawn in columns: sums, long multiplication and long division.

`lines` sorts the lines into rows, rules and words, and `outline` finds the drawing among them, helped by `titles`.
A `sheet` turns its rows into numerals, once `marks` has settled what x, * and . mean and `grid` where each stands.
Then `sums`, `multiplication` or `division` states the relations. The last two share `working`. The lines
round the drawing may add `conditions`.
"""

from caracole.digits.model import Puzzle, Relation
from caracole.digits.reading.draft import Draft
from caracole.digits.reading.drawings.conditions import conditions_in
from caracole.digits.reading.drawings.division import division_relations
from caracole.digits.reading.drawings.lines import Line, read_lines
from caracole.digits.reading.drawings.multiplication import multiplication_relations
from caracole.digits.reading.drawings.outline import Operation, find_outline, is_drawing, notes_under
from caracole.digits.reading.drawings.sheet import Sheet
from caracole.digits.reading.drawings.sums import sum_relations
from caracole.messages import Message

_RELATIONS = {
    Operation.SUM: sum_relations,
    Operation.MULTIPLICATION: multiplication_relations,
    Operation.DIVISION: division_relations,
}


def read_drawing(text: str, base: int) -> Puzzle | None:
    r"""Read a column drawing, or return None if the text is not one.

    >>> print(read_drawing(" 1□\n+□3\n---\n 57", 10).filled([4, 4]))
     14
    +43
    ---
     57
    """
    if not (lines := drawn_lines(text)):
        return None
    draft = Draft(text, base)
    notes = notes_under(lines)
    outline = find_outline(lines[: len(lines) - len(notes)], draft)
    sheet = Sheet(outline.lines, draft)
    conditions = _conditions([line for line in lines if line.number < outline.lines[0].number], notes, sheet)
    relations = _RELATIONS[outline.operation](sheet)
    return draft.finish(relations, sheet.layout(), conditions)


def drawn_lines(text: str) -> list[Line]:
    """Return the lines of a column drawing, or nothing if the text is not one."""
    lines = read_lines(text) if "\n" in text.strip() else []
    return lines if is_drawing(lines) else []


def _conditions(above: list[Line], under: list[Line], sheet: Sheet) -> list[Relation]:
    """Return the conditions in the lines round a drawing, and say which lines are left out."""
    draft, relations = sheet.draft, []
    for line in *above, *under:
        if stated := conditions_in(line, draft):
            relations += stated
        elif line.number < sheet.lines[0].number:
            draft.remark_title(sheet.lines[0].number)
        else:
            draft.remark(Message("{note} is read as a note, and left out.", note=draft.text[slice(*line.ink)]))
    return relations
