"""Turning a true calculation into a puzzle, by covering digits for as long as they can be reasoned out."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from caracole.digits.generating import calculations
from caracole.digits.generating.calculations import EASY, HARD, MEDIUM
from caracole.digits.generating.proof import Proved, Riddle, prove
from caracole.digits.reasoning import Level
from caracole.runtime import Watch
from caracole.runtime.chance import Chance

Cover: TypeAlias = tuple[int, ...]
"""The places in a text that one unknown hides."""


class Style(Enum):
    BOXES = auto()  # each box is any digit
    CARDS = auto()  # the digits for the boxes are listed, and each is used once
    SYMBOLS = auto()  # a shape or letter stands for a digit wherever it occurs


BOXES, CARDS, SYMBOLS = Style
_CALCULATIONS = {
    "blanks": calculations.equations,
    "add": calculations.addition,
    "subtract": calculations.subtraction,
    "multiply": calculations.multiplication,
    "divide": calculations.division,
}
# With boxes alone, a sum or a short equation is seldom more than easy.
_SUM_STYLES = {EASY: [BOXES], MEDIUM: [BOXES, SYMBOLS, SYMBOLS, CARDS], HARD: [SYMBOLS, SYMBOLS, CARDS]}
_STYLES = {
    "blanks": {EASY: [BOXES], MEDIUM: [BOXES, BOXES, CARDS, SYMBOLS], HARD: [CARDS]},
    "add": _SUM_STYLES,
    "subtract": _SUM_STYLES,
}
_ALPHABETS = ("△○☆◇♡▽", "ABCDEF")
_PERCENT_HIDDEN = {EASY: 35, MEDIUM: 45, HARD: 55}
_FEWEST_UNKNOWNS = {EASY: 2, MEDIUM: 3, HARD: 4}
_SPARSE_CHOICES = 6
_TRIES_IN_ONE_STYLE = 40
_STYLES_BEFORE_GIVING_UP = 50


class Draft(NamedTuple):
    """A calculation, some of it covered."""

    calculation: str
    style: Style
    alphabet: str
    covers: tuple[Cover, ...] = ()

    def covering(self, *more: Cover) -> "Draft":
        return self._replace(covers=tuple(sorted((*self.covers, *more))))

    def riddle(self) -> Riddle:
        characters = list(self.calculation)
        for index, cover in enumerate(self.covers):
            for place in cover:
                characters[place] = self.alphabet[index] if self.style is SYMBOLS else "□"
        hidden = sorted(int(self.calculation[cover[0]]) for cover in self.covers)
        return Riddle("".join(characters), tuple(hidden) if self.style is CARDS else None)

    def hides_enough(self, level: Level) -> bool:
        hidden, digits = sum(map(len, self.covers)), sum(map(str.isdigit, self.calculation))
        return len(self.covers) >= _FEWEST_UNKNOWNS[level] and 100 * hidden >= _PERCENT_HIDDEN[level] * digits


def hidden_digit_puzzles(kind: str, level: Level, chance: Chance, watch: Watch) -> Iterator[Proved]:
    """Yield puzzles, no two with the same text or answer, until new ones are too hard to come by."""
    seen: set[str] = set()
    failures = 0
    puzzle_from = _sparse_puzzle_from if level is HARD and kind in ("multiply", "divide") else _puzzle_from
    for style in chance.rounds(_STYLES.get(kind, {}).get(level, [BOXES])):
        for _ in range(_TRIES_IN_ONE_STYLE):
            draft = Draft(_calculation(kind, level, style, chance), style, chance.pick(_ALPHABETS))
            proved = puzzle_from(draft, level, chance, watch)
            if proved and seen.isdisjoint(texts := (proved.riddle.text, proved.answer)):
                seen.update(texts)
                failures = 0
                yield proved
                break
        else:
            failures += 1
            if failures == _STYLES_BEFORE_GIVING_UP:
                return


def _calculation(kind: str, level: Level, style: Style, chance: Chance) -> str:
    """Make up one that suits a style. Symbols need digits that repeat, and cards digits that differ."""
    while True:
        calculation = _CALCULATIONS[kind](level, chance)
        numbers = re.findall("[0-9]+", calculation)
        lengths, different = sorted(map(len, numbers)), len(set("".join(numbers)))
        suits = {
            # Boxes in a sum ask for more than one column at a time mostly where a carry makes a new first digit.
            BOXES: level is EASY or _STYLES.get(kind) is not _SUM_STYLES or lengths[-1] > lengths[-2],
            CARDS: different >= min(sum(lengths) - 2, 9 if level is HARD else 8),
            SYMBOLS: _FEWEST_UNKNOWNS[level] <= different <= min(sum(lengths) - 3, len(_ALPHABETS[0])),
        }
        if suits[style]:
            return calculation


def _puzzle_from(draft: Draft, level: Level, chance: Chance, watch: Watch) -> Proved | None:
    """Cover one thing after another, leaving alone what can't be spared, until the puzzle is full and hard enough."""
    for cover in _covers(draft, chance):
        trial = draft.covering(cover)
        reached = trial.riddle().level(level, watch)
        if reached is None:
            continue
        draft = trial
        if reached is level and draft.hides_enough(level):
            return prove(draft.riddle(), level, watch) if _needs_thought(draft) else None
    return None


def _sparse_puzzle_from(draft: Draft, level: Level, chance: Chance, watch: Watch) -> Proved | None:
    """Show only a few digits that fix the rest, and none of the two numbers that all the others follow from."""
    from caracole.digits.generating.rivals import Rivals  # it loads NumPy

    watch.check()
    rivals, places = Rivals(draft.calculation), [place for (place,) in _covers(draft, chance)]
    operands_end = list(re.finditer("[0-9]+", draft.calculation))[1].end()
    working = [place for place in places if place >= operands_end]
    if not rivals.are_ruled_out_by(working):
        return None
    choices = [rivals.fewest_of(chance.shuffled(working)) for _ in range(_SPARSE_CHOICES)]
    shown = min(choices, key=len)
    return prove(draft.covering(*((place,) for place in places if place not in shown)).riddle(), level, watch)


def _covers(draft: Draft, chance: Chance) -> list[Cover]:
    """List what could be covered, in the order in which to try it."""
    text = draft.calculation
    places = chance.shuffled(place for place, character in enumerate(text) if character.isdigit())
    if text.endswith(" 0") and ")" in text:
        places.remove(len(text) - 1)  # a workbook shows that a division comes out exactly
    if draft.style is BOXES:
        return [(place,) for place in places]
    by_digit: dict[str, list[int]] = {}
    for place in places:
        by_digit.setdefault(text[place], []).append(place)
    if draft.style is CARDS:
        return [(same[0],) for same in by_digit.values()]
    return sorted((tuple(sorted(same)) for same in by_digit.values()), key=len, reverse=True)


def _needs_thought(draft: Draft) -> bool:
    """Tell whether digits are missing from the numbers put in. If not, the puzzle is only a sum to work out."""
    return any(place in _inputs(draft.calculation) for cover in draft.covers for place in cover)


def _inputs(calculation: str) -> Sequence[int]:
    """Return the places before the first equals sign or rule; in a long division, down to the dividend's line."""
    if "\n" not in calculation:
        return range(calculation.index("="))
    if ")" in calculation:
        return range(calculation.index("\n", calculation.index(")")))
    return range(calculation.index("--"))
