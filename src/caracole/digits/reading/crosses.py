"""Deciding whether an `x` is a letter or a times sign."""

from caracole.digits.reading.draft import Draft
from caracole.digits.reading.spellings import CELLS, OPERATORS, Kind
from caracole.digits.reading.tokens import Token
from caracole.errors import InvalidInput
from caracole.messages import Message


def settle_crosses(statements: list[list[Token]], draft: Draft) -> list[list[Token]]:
    """Turn each `x` or `X` that means times into a TIMES token, and say how those between operands were read."""
    evidence = _Evidence(statements)
    return [_settled(statement, evidence, draft) for statement in statements]


class _Evidence:
    """What the rest of a puzzle shows about its crosses."""

    def __init__(self, statements: list[list[Token]]) -> None:
        tokens = [token for statement in statements for token in statement]
        others = [token for token in tokens if token.kind in (Kind.SYMBOL, Kind.BLANK) and not _is_cross(token)]
        self.has_other_unknowns = bool(others)
        self.other_letters = "".join(token.text for token in others if _is_letter(token))
        self.in_capitals = self.other_letters.isupper()
        self.sure_letters = {
            token.text
            for statement in statements
            for index, token in enumerate(statement)
            if _is_cross(token) and not _between_operands(statement, index)
        }


def _settled(statement: list[Token], evidence: _Evidence, draft: Draft) -> list[Token]:
    tokens = list(statement)
    lacks_a_sign = not any(token.kind in OPERATORS for token in tokens) and any(t.text in ("=", "==") for t in tokens)
    for index, cross in enumerate(statement):
        if not (_is_cross(cross) and _between_operands(tokens, index)):
            continue
        means_times = _means_times(tokens[index - 1], cross, tokens[index + 1], evidence, lacks_a_sign)
        if means_times is None:
            raise InvalidInput(
                "This {cross} could be a times sign or an unknown digit.\n"
                "Write × or * for times, or another letter for a digit.",
                cross=cross.text,
                place=draft.place(cross.span),
            )
        if means_times:
            tokens[index] = cross._replace(kind=Kind.TIMES)
            draft.remark(Message("{cross} between two numbers is read as times.", cross=cross.text))
        else:
            draft.remark(Message("{cross} inside a number is read as a letter; times is × or *.", cross=cross.text))
    return tokens


def _means_times(before: Token, cross: Token, after: Token, evidence: _Evidence, lacks_a_sign: bool) -> bool | None:
    """Judge a cross that stands between two operands. None means that both readings stand."""
    if not (before.touches(cross) and cross.touches(after) and {before.kind, after.kind} <= CELLS) or before.raised:
        return True  # AB x C, 2x(A+B)
    if cross.text in evidence.sure_letters or not evidence.has_other_unknowns:
        return False  # 1x3+x=130, 1x3+45=168
    if not evidence.other_letters or (cross.text == "x" and evidence.in_capitals) or lacks_a_sign:
        return True  # □3x7+1=4□2, ABxC+D=EF, abcdx4=dcba
    return False if _is_letter(before) and _is_letter(after) else None  # TEN+TEN+FORTY=SIXTY, or else ABX4+C=DEF


def _between_operands(tokens: list[Token], index: int) -> bool:
    if not 0 < index < len(tokens) - 1:
        return False
    return tokens[index - 1].kind in CELLS | {Kind.CLOSE} and tokens[index + 1].kind in CELLS | {Kind.OPEN}


def _is_cross(token: Token) -> bool:
    return token.kind is Kind.SYMBOL and token.text in ("x", "X")


def _is_letter(token: Token) -> bool:
    return token.kind is Kind.SYMBOL and token.text.lower() != token.text.upper()
