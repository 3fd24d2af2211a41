"""Alphametics from a list of words.

The best kind is a sum of words alone, such as SEND + MORE = MONEY. A short list has few or none of those at a given
level, so the rest of a sheet gives away a letter or two (`...; E = 5`), or has a number in it (`数学 + 学习 = 121`).
"""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice

from caracole.digits.generating.proof import Proved, Riddle, first_answers, prove
from caracole.digits.reasoning import Level, difficulty_of
from caracole.runtime import Watch
from caracole.runtime.chance import Chance

_BASE = 10
_DRAWS_FOR_A_SUM = 300
_SUMS_SEARCHED_FIRST = 60
_MOST_GIVEN = 3
_TRIES_BEFORE_GIVING_UP = 400

Digits = dict[str, int]


def word_puzzles(words: Sequence[str], level: Level, chance: Chance, watch: Watch) -> Iterator[Proved]:
    """Yield puzzles, no two with the same words and signs, until new ones are too hard to come by."""
    shelf = _Shelf(words, chance)
    used: set[str] = set()
    failures = 0
    for proved in _attempts(shelf, used, level, chance, watch):
        watch.check()
        if proved:
            used.add(_outline(proved.riddle.text))
            failures = 0
            yield proved
        elif (failures := failures + 1) == _TRIES_BEFORE_GIVING_UP:
            return


class _Shelf:
    """Draws words that can stand in one puzzle: they are in one script, and have at most ten letters between them."""

    def __init__(self, words: Sequence[str], chance: Chance) -> None:
        self._words, self._chance = words, chance
        self._alike: dict[tuple[bool, int], list[str]] = {}
        for word in words:
            self._alike.setdefault((_is_wide(word), len(word)), []).append(word)

    def draw(self, count: int) -> list[str] | None:
        """Return words, the longest first. Later ones are no more than two letters shorter."""
        drawn = [self._chance.pick(self._words)]
        wide, longest = _is_wide(drawn[0]), len(drawn[0])
        shelves = [self._alike[key] for less in (0, 1, 1, 2) if (key := (wide, longest - less)) in self._alike]
        for _ in range(count - 1):
            choices = [self._chance.pick(self._chance.pick(shelves)) for _ in range(3)]
            # Shared letters are what makes a puzzle, but the same word again makes a dull one.
            drawn.append(min(choices, key=lambda word: (word in drawn, len(set(word).difference(*drawn)))))
        return sorted(drawn, key=len, reverse=True) if len(set().union(*drawn)) <= _BASE else None

    def sums(self) -> Iterator[str]:
        """Yield different sums of two or three words whose total is a word."""
        seen: set[str] = set()
        draws = 0
        while (draws := draws + 1) < _DRAWS_FOR_A_SUM:
            total, *addends = self.draw(self._chance.pick([3, 3, 4])) or [""]
            if addends and total not in addends and len(total) - len(addends[0]) <= 1:
                text = f"{' + '.join(sorted(addends, key=lambda word: (-len(word), word)))} = {total}"
                if text not in seen:
                    seen.add(text)
                    draws = 0
                    yield text


def _attempts(shelf: _Shelf, used: set[str], level: Level, chance: Chance, watch: Watch) -> Iterator[Proved | None]:
    """Try sums of words alone, and then by turns sums with letters given and calculations with a number."""
    sums = _solvable(shelf.sums(), watch)
    spare: list[tuple[str, Digits]] = []
    for text, digits, is_unique in filter(None, islice(sums, _SUMS_SEARCHED_FIRST)):
        proved = _proved(text, level, watch) if is_unique else None
        spare += [] if proved else [(text, digits)]
        yield proved
    while True:
        for _ in range(2):
            if found := spare.pop() if spare else next(sums, None):
                yield _with_letters_given(found[0], found[1], level, chance, watch)
        made = _with_a_number(shelf, chance)
        yield _with_letters_given(*made, level, chance, watch) if made and _outline(made[0]) not in used else None


def _solvable(sums: Iterator[str], watch: Watch) -> Iterator[tuple[str, Digits, bool] | None]:
    """Yield for each sum an answer and whether it is the only one, or None if it has none."""
    for text in sums:
        watch.check()
        problem = Riddle(text).problem()
        answers = first_answers(problem, watch) if problem else []
        names = [unknown.name or "" for unknown in problem.puzzle.unknowns] if problem else []
        yield (text, dict(zip(names, answers[0], strict=True)), len(answers) == 1) if answers else None


def _with_a_number(shelf: _Shelf, chance: Chance) -> tuple[str, Digits] | None:
    """Give digits to the letters of some words, and write out their sum or difference."""
    words = shelf.draw(chance.pick([2, 2, 3]))
    if not words:
        return None
    digits = dict(zip(dict.fromkeys("".join(words)), chance.shuffled(range(_BASE)), strict=False))
    if not all(digits[word[0]] for word in words):
        return None
    values = [int("".join(str(digits[letter]) for letter in word)) for word in words]
    if len(words) == 2 and values[0] > values[1] and chance.between(0, 1):
        return f"{words[0]} - {words[1]} = {values[0] - values[1]}", digits
    return f"{' + '.join(words)} = {sum(values)}", digits


def _with_letters_given(text: str, digits: Digits, level: Level, chance: Chance, watch: Watch) -> Proved | None:
    """Give away letters until the rest can be reasoned out, and then take back those that were not needed."""

    def giving(letters: Sequence[str]) -> str:
        return "; ".join([text, *(f"{letter} = {digits[letter]}" for letter in digits if letter in letters)])

    given = chance.shuffled(digits)[: min(_MOST_GIVEN, (len(digits) - 1) // 2)]
    if not _can_be_reasoned(giving(given), level, watch):
        return None
    for letter in list(given):
        fewer = [other for other in given if other != letter]
        if _can_be_reasoned(giving(fewer), level, watch):
            given = fewer
    return _proved(giving(given), level, watch)


def _can_be_reasoned(text: str, level: Level, watch: Watch) -> bool:
    problem = Riddle(text).problem()
    if problem and level is Level.HARD:  # hard reasoning is slow, and left to the proof
        return len(first_answers(problem, watch)) == 1
    return bool(problem and difficulty_of(problem, level, watch))


def _proved(text: str, level: Level, watch: Watch) -> Proved | None:
    """Prove a puzzle, and that every letter was read as a digit: an X or R might be taken for a sign."""
    proved = prove(Riddle(text), level, watch) if Riddle(text).level(level, watch) is level else None
    return proved if proved and not any(map(str.isalpha, proved.answer)) else None


def _outline(text: str) -> str:
    """Return the words and signs of a puzzle in a fixed order, without its numbers."""
    return " ".join(sorted(part for part in text.partition(";")[0].split() if not part.isdigit()))


def _is_wide(word: str) -> bool:
    return unicodedata.east_asian_width(word[0]) == "W"
