"""What to say when equations don't follow the grammar."""

from caracole.digits.limits import DEEPEST_NESTING
from caracole.digits.model import Span
from caracole.digits.reading.draft import Draft
from caracole.digits.reading.spellings import BRACKETS, Kind
from caracole.digits.reading.tokens import Token
from caracole.errors import InvalidInput


def no_number(found: Token, draft: Draft) -> InvalidInput:
    """Something else stands where a number should."""
    if found.kind in (Kind.OTHER, Kind.POINT, Kind.REMAINDER):
        return out_of_place(found, draft)
    return InvalidInput(
        "A number is missing here.\nWrite digits, letters or blanks (□ or ?), or take out the extra sign.",
        place=draft.place(found.span),
    )


def out_of_place(found: Token, draft: Draft) -> InvalidInput:
    """Something else stands where a sign should."""
    place = draft.place(found.span)
    match found.kind:
        case Kind.OTHER:
            return InvalidInput(
                "{written} has no meaning in a puzzle.\nUse digits, letters, blanks (□ or ?) and + - × ÷ ^ ( ) = < >.",
                written=draft.text[found.span.start : found.span.end][:10],
                place=place,
            )
        case Kind.POINT:
            return InvalidInput(
                "A number may have one point, with digits on both sides.\nWrite a half as 0.5, and a blank as □ or ?.",
                place=place,
            )
        case Kind.REMAINDER:
            return stray_remainder(found, draft)
        case Kind.CLOSE:
            return InvalidInput("This bracket was never opened.\nTake it out, or add its partner.", place=place)
        case _:
            return InvalidInput(
                "A sign is missing here.\nPut a sign such as + or × between two numbers, and ; between two equations.",
                place=place,
            )


def unclosed(opening: Token, found: Token, draft: Draft) -> InvalidInput:
    """Something else stands where a bracket should close."""
    if found.kind not in (Kind.CLOSE, Kind.COMPARISON, Kind.LINE_END):
        return out_of_place(found, draft)
    return InvalidInput(
        "This bracket is never closed.\nClose it with {closing}, or take it out.",
        closing=BRACKETS[opening.text],
        place=draft.place(opening.span),
    )


def no_comparison(span: Span, draft: Draft) -> InvalidInput:
    return InvalidInput(
        "This is not an equation: it has no =, < or >.\nWrite both sides, as in A + B = 7, and numbers without commas.",
        place=draft.place(span),
    )


def stray_remainder(found: Token, draft: Draft) -> InvalidInput:
    return InvalidInput(
        "A remainder can only end a division, as one number after the quotient.\n"
        "Write it as in 17 ÷ 5 = 3 ... 2, and a blank as □ or ?.",
        place=draft.place(found.span),
    )


def too_deep(opening: Token, draft: Draft) -> InvalidInput:
    return InvalidInput(
        "Brackets and powers are nested more than {most} deep, which is the limit.\nTake out those that aren't needed.",
        most=DEEPEST_NESTING,
        place=draft.place(opening.span),
    )
