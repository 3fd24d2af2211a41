"""Checking a player's answer exactly: it must use each number once, and come to the target."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from caracole.errors import InvalidInput
from caracole.messages import Message
from caracole.runtime.files import tidy
from caracole.targets.arithmetic import Rules, Value, apply
from caracole.targets.numbers import Number
from caracole.targets.tokens import END, tokenize

MOST_CHARACTERS = 200


class Judgement(NamedTuple):
    is_right: bool
    message: Message


def check_answer(text: str, hand: Sequence[Number], target: Number, rules: Rules = Rules.FRACTIONS) -> Judgement:
    """Judge an expression, which may end in `= 24`. One that can't be read raises `InvalidInput`.

    >>> from caracole.targets.numbers import read_hand, read_number
    >>> hand, target = read_hand("3 3 8 8"), read_number(24)
    >>> check_answer("8 ÷ (3 − 8 ÷ 3) = 24", hand, target).is_right
    True
    >>> print(check_answer("8 x 3", hand, target).message)
    3 and 8 are still to be used. Use each number exactly once.
    """
    if len(text) > MOST_CHARACTERS:
        raise InvalidInput("This is too long.\nUse at most {most:,} characters.", most=MOST_CHARACTERS)
    reader = _Reader(tidy(text), hand, target, rules)
    value = reader.whole()
    if fault := _misuse(reader.used, hand) or reader.fault:
        return Judgement(False, fault)
    if value != target.value:
        return Judgement(False, Message("That makes {value}, not {target}.", value=str(value), target=target.text))
    return Judgement(True, Message("Right! That makes exactly {target}.", target=target.text))


def _misuse(used: Sequence[Number], hand: Sequence[Number]) -> Message | None:
    texts = {number.value: number.text for number in (*used, *hand)}
    taken, dealt = (Counter(number.value for number in numbers) for numbers in (used, hand))
    for value in taken - dealt:
        if value in dealt:
            return Message("{number} is used too often. Use each number exactly once.", number=texts[value])
        return Message("{number} is not one of your numbers.", number=texts[value])
    if left := [texts[value] for value in (dealt - taken).elements()]:
        return Message(
            "{numbers:and} {count:is|are} still to be used. Use each number exactly once.",
            numbers=left,
            count=len(left),
        )
    return None


class _Reader:
    """Works an expression out as it reads it. `fault` is the first step that the rules forbid."""

    def __init__(self, text: str, hand: Sequence[Number], target: Number, rules: Rules) -> None:
        self._tokens = tokenize(text, hand, target)[::-1]
        self._rules = rules
        self.used: list[Number] = []
        self.fault: Message | None = None

    def whole(self) -> Value:
        value = self._sum()
        self._expect(END)
        return value

    def _sum(self) -> Value:
        value = self._product()
        while self._tokens[-1].sign in ("+", "-"):
            value = self._step(value, self._tokens.pop().sign, self._product())
        return value

    def _product(self) -> Value:
        value = self._operand()
        while self._tokens[-1].sign in ("*", "/"):
            value = self._step(value, self._tokens.pop().sign, self._operand())
        return value

    def _operand(self) -> Value:
        token = self._tokens.pop()
        if token.number:
            self.used.append(token.number)
            return token.number.value
        if token.sign != "(":
            raise InvalidInput("A number is missing here.\nEach sign goes between two numbers.", place=token.place)
        value = self._sum()
        if self._tokens[-1].sign == END:
            raise InvalidInput("This bracket is not closed.\nAdd a ) after what belongs in it.", place=token.place)
        self._expect(")")
        return value

    def _expect(self, sign: str) -> None:
        token = self._tokens.pop()
        if token.sign == sign:
            return
        if token.sign == ")":
            raise InvalidInput("This bracket was not opened.\nTake it out, or add a ( before it.", place=token.place)
        raise InvalidInput("A sign is missing before this.\nPut + − × or ÷ between numbers.", place=token.place)

    def _step(self, left: Value, sign: str, right: Value) -> Value:
        if sign == "/" and not right:
            self.fault = self.fault or Message("That divides by 0, which has no answer.")
            return 0
        result = apply(left, sign, right)
        if not self._rules.allow(result):
            self.fault = self.fault or Message(
                "One step gives {value}, and here no step may give a fraction or go below 0.", value=str(result)
            )
        return result
