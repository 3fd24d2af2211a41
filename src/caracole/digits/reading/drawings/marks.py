"""Deciding what the doubtful marks inside a drawing's numbers mean: `*`, `x` and `.`."""

from collections.abc import Sequence

from caracole.digits.reading.draft import Draft
from caracole.digits.reading.drawings.lines import is_cross, is_letter
from caracole.digits.reading.spellings import Kind
from caracole.digits.reading.tokens import Token
from caracole.errors import InvalidInput
from caracole.messages import Message

Numbers = Sequence[Sequence[Token]]

_NUMBERS_WITH_WORKING = 5  # the fewest in a long multiplication or division


def blank_spellings(numbers: Numbers, draft: Draft) -> set[str]:
    """Return the doubtful marks that are blanks in this drawing, and say how each was read."""
    marks = [mark for number in numbers for mark in number]
    blanks = {mark.text for mark in marks if mark.kind is Kind.TIMES}
    for cross in sorted({mark.text for mark in marks} & {"x", "X"}):
        if _cross_is_blank(cross, marks, has_working=len(numbers) >= _NUMBERS_WITH_WORKING):
            blanks.add(cross)
        else:
            draft.remark(Message("{mark} is read as a letter; a blank is □ or ?.", mark=cross))
    if any(mark.kind is Kind.POINT for mark in marks):
        if _dot_is_blank(numbers, blanks, draft):
            blanks.add(".")
        else:
            draft.remark(Message("A dot is read as a decimal point."))
    for blank in sorted(blanks):
        draft.remark(Message("Each {mark} in a number is read as a blank.", mark=blank))
    return blanks


def _cross_is_blank(cross: str, marks: Sequence[Token], *, has_working: bool) -> bool:
    if any(mark.kind in (Kind.BLANK, Kind.TIMES) for mark in marks):
        return False
    others = [mark.text for mark in marks if is_letter(mark) and not is_cross(mark)]
    alike = [letter for letter in others if (letter.islower() if cross == "x" else letter.lower() != letter.upper())]
    return not alike or (has_working and sum(mark.text == cross for mark in marks) > 2 * len(alike))


def _dot_is_blank(numbers: Numbers, blanks: set[str], draft: Draft) -> bool:
    dotted = [number for number in numbers if any(mark.kind is Kind.POINT for mark in number)]
    marks = [mark for number in numbers for mark in number]
    dots = [mark for mark in marks if mark.kind is Kind.POINT]
    could_be_points = len(dots) == len(dotted) and not any(Kind.POINT in (n[0].kind, n[-1].kind) for n in dotted)
    if blanks or any(mark.kind is Kind.BLANK for mark in marks):
        if could_be_points or len(dots) > len(dotted):
            return not could_be_points
    elif not could_be_points or len(dotted) == 1:
        return True
    elif any(mark.kind is Kind.SYMBOL for mark in marks):
        return False
    elif len({[mark.kind for mark in reversed(number)].index(Kind.POINT) for number in dotted}) > 1:
        return True
    raise InvalidInput(
        "The dots in this drawing could be blanks or decimal points.\n"
        "Write a blank as □ or ?, and a point with digits on both sides.",
        place=draft.place(dots[0].span),
    )
