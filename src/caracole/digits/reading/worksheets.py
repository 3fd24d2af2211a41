"""Leaving out what a worksheet prints round its equations: titles, rules, labels, opening words and units."""

import re

from caracole.digits.reading.draft import Draft
from caracole.digits.reading.spellings import CELLS, JOINING, OPERATORS, Kind, is_chinese
from caracole.digits.reading.tokens import Token, compares
from caracole.messages import Message

# A title may well hold a hyphen, a colon or a slash.
_NOT_IN_A_TITLE = {Kind.COMPARISON, Kind.PLUS, Kind.TIMES, Kind.POWER}
_RULE = re.compile(r"[-=~*−–—―－＝～─━═]{3,}|——")
_BOLD = re.compile(r"\*\*[^*=<>]+\*\*")
_NUMBERING = r"""\d{1,3}(?:[.．](?=\s)|[、)）]) | [(（](?:\d{1,3}|[a-h])[)）] | [a-h][)）] | [①-⑳](?=\s+\d|\s+□)
    | Q\d{1,3}[.):](?=\s)"""
_HEADING = r"""(?i: 第\s*\w{1,3}\s*[题題] | [例问問]?[题題]目? | 例 | 算式 | 计算 | 填空 | 填一填 | 算一算 | 已知 | 提示
    | puzzle | problem | question | example | exercise | solve | calculate | given | hint | find\s+\w )\s*\d*\s*[:：]"""
_TASK_WORD = r"(?i: 填[上入出写进数在] | 算式 | 等式 | 成立 | 代表 | 表示 | fill\ in | stands?\ for )"
_INSTRUCTION = rf"[^:：=＝<>\n]{{0,60}}? {_TASK_WORD} [^:：=＝<>\n]{{0,60}} [:：]"
_DIGIT_RANGE = re.compile(r"(?<![\d+×])([0-8])\s*(?:[~～〜至到]|to|[-—–－]+)\s*([1-9])(?!\d)")
# Characters could be a puzzle's own, so they are opening words only before something else.
_OPENING = r"(?:[Ii]f|[Gg]iven|[Ss]olve|[Ww]here|and|[Ff]ind)(?=\s) | (?:已知|如果|其中|那么|[若求则且])(?![一-鿿])"
_LABEL = re.compile(f"{_NUMBERING} | {_HEADING} | {_INSTRUCTION} | {_OPENING}", re.VERBOSE)
_MOST_LABELS = 3  # as in `1. (a) Given`
_UNIT = re.compile(r"[(（](?:\d+\s*(?:marks?|分)|[个只本人元张块组盒袋条米天支朵棵辆份箱排根次])[)）]")


def without_title(lines: list[list[Token]], draft: Draft) -> list[list[Token]]:
    """Drop the lines of words above the first equation, and any rule that frames the equations."""
    while len(lines) > 1 and _is_rule(lines[-1], draft):
        lines = lines[:-1]
    count = 0
    while count + 1 < len(lines) and _is_title(lines[count], lines[count + 1 : count + 3], draft):
        count += 1
    if not count or not any(map(compares, lines[count:])):
        return lines
    draft.remark_title(draft.place(lines[count][0].span).line)
    _remark_on_digits(draft.text[: lines[count][0].span.start], draft)
    return lines[count:]


def without_label(tokens: list[Token], draft: Draft) -> list[Token]:
    """Drop what stands before an equation on its line: `1. `, `(b)`, `第4题：`, `Given`."""
    for _ in range(_MOST_LABELS):
        if not (label := _LABEL.match(draft.text, tokens[0].span.start)):
            break
        rest = [token for token in tokens if token.span.start >= label.end()]
        if not rest or rest[0].kind not in CELLS | {Kind.OPEN} or _could_be_a_sign(rest[0], label[0]):
            break
        draft.remark(Message("{label} is read as a label, and left out.", label=label[0]))
        _remark_on_digits(label[0], draft)
        tokens = rest
    if next((token.text for token in tokens if token.kind not in CELLS), "") == ":" and tokens[0].text.isalpha():
        draft.remark(Message("A colon is read as division. A title needs a line of its own."))
    return tokens


def without_units(tokens: list[Token], draft: Draft) -> list[Token]:
    """Drop a unit or a mark in brackets after a number, as in `7（个）` and `81 (2 marks)`."""
    kept: list[Token] = []
    position = 0
    for token in tokens:
        follows_a_number = token.kind is Kind.OPEN and kept and kept[-1].kind in CELLS
        if follows_a_number and (unit := _UNIT.match(draft.text, token.span.start)):
            draft.remark(Message("{note} is read as a note, and left out.", note=unit[0]))
            position = unit.end()
        if token.span.start >= position:
            kept.append(token)
    return kept


def _remark_on_digits(left_out: str, draft: Draft) -> None:
    """Warn of a rule that goes unread, as in `把1～9填入□中`."""
    if (found := _DIGIT_RANGE.search(left_out)) and found[1] < found[2]:
        digits = f"{found[1]}-{found[2]}"
        draft.remark(Message("Words set no rule. To use each of {digits} once, give them to --use.", digits=digits))


def _could_be_a_sign(token: Token, label: str) -> bool:
    """In `(2)x3` the brackets hold a number."""
    return token.text in ("x", "X", "○") and not label[0].isalpha()


def _written(line: list[Token], draft: Draft) -> str:
    return draft.text[line[0].span.start : line[-1].span.end]


def _is_rule(line: list[Token], draft: Draft) -> bool:
    return bool(_RULE.fullmatch(_written(line, draft)))


def _is_title(line: list[Token], below: list[list[Token]], draft: Draft) -> bool:
    if _is_rule(line, draft) or _BOLD.fullmatch(_written(line, draft)):
        return True
    if any(token.kind in _NOT_IN_A_TITLE for token in line):
        return False
    if _is_rule(below[0], draft):
        return not _is_fraction(line, below[-1])
    return not (below[0][0].kind in JOINING or (line[-1].kind in OPERATORS and line[-1].text != ":"))


def _is_fraction(above: list[Token], below: list[Token]) -> bool:
    """Tell whether the lines on both sides of a rule could be a numerator and a denominator."""
    is_word = any(token.text.islower() or is_chinese(token.text) for token in above if token.text != "口")
    starts_as_a_sum = next((token.kind for token in below if token.kind not in CELLS), None) in OPERATORS
    return not is_word and not (starts_as_a_sum and all(token.text.isalpha() for token in above[:4]))
