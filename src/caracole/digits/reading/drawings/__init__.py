"""The reader of puzzles drawn in columns: sums, long multiplication and long division.

`lines` sorts the lines into rows, rules and words, and `outline` finds the drawing among them, helped by `titles`.
A `sheet` turns its rows into numerals, once `marks` has settled what x, * and . mean and `grid` where each stands.
Then `sums`, `multiplication` or `division` states the relations. The last two share `working`.
"""

from caracole.digits.model import Puzzle
from caracole.digits.reading.draft import Draft
from caracole.digits.reading.drawings.division import division_relations
from caracole.digits.reading.drawings.lines import read_lines
from caracole.digits.reading.drawings.multiplication import multiplication_relations
from caracole.digits.reading.drawings.outline import Operation, find_outline, is_drawing
from caracole.digits.reading.drawings.sheet import Sheet
from caracole.digits.reading.drawings.sums import sum_relations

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
    lines = read_lines(text) if "\n" in text.strip() else []
    if not is_drawing(lines):
        return None
    draft = Draft(text, base)
    outline = find_outline(lines, draft)
    sheet = Sheet(outline.lines, draft)
    relations = _RELATIONS[outline.operation](sheet)
    return draft.finish(relations, sheet.layout())
