"""What a worksheet calls itself, and the rules that it states."""

from collections.abc import Iterator

from caracole.messages import Message
from caracole.worksheet import Exercise, Worksheet

TITLES = {
    "blanks": Message("Missing digits"),
    "add": Message("Addition puzzles"),
    "subtract": Message("Subtraction puzzles"),
    "multiply": Message("Multiplication puzzles"),
    "divide": Message("Division puzzles"),
    "words": Message("Word puzzles"),
    "24": Message("The 24 game"),
}
LEVEL_NAMES = {"easy": Message("Easy"), "medium": Message("Medium"), "hard": Message("Hard")}
LABELS = {
    "name": Message("Name:"),
    "date": Message("Date:"),
    "key": Message("Answer key"),
    "solutions": Message("Worked solutions"),
    "named": Message("Each box has a small letter for a name. Two boxes may hold the same digit."),
    "any_way": Message("One way is shown for each hand. Any other way to make 24 is right too."),
    "remainder": Message("R"),
}


def sheet_rules(sheet: Worksheet) -> list[Message]:
    """State every rule that some puzzle of the sheet relies on."""
    return list(_hand_rules(sheet) if sheet.kind == "24" else _digit_rules(sheet))


def digits_to_use(puzzle: Exercise) -> Message | None:
    return None if puzzle.use is None else Message("Use each once: {digits}", digits=puzzle.use)


def _hand_rules(sheet: Worksheet) -> Iterator[Message]:
    yield Message("Make 24 from the four cards. Use each card exactly once, in any order, with + − × ÷ and brackets.")
    if sheet.level == "hard":
        yield Message("You will need a large number or a fraction on the way.")


def _digit_rules(sheet: Worksheet) -> Iterator[Message]:
    texts = [puzzle.text for puzzle in sheet.puzzles]
    if any("□" in text for text in texts):
        yield Message("Write one digit in each box to make the calculation right.")
    if any("□" in puzzle.text and puzzle.use is None for puzzle in sheet.puzzles):
        yield Message("Boxes may hold the same digit.")
    if any(puzzle.use for puzzle in sheet.puzzles):
        yield Message("Where digits are listed, use just those, each once.")
    if sheet.kind == "words":
        yield Message(
            "Each letter or character stands for a digit. Within a puzzle, the same one is always the same digit, "
            "and different ones are different digits."
        )
        if any(";" in text for text in texts):
            yield Message("Some digits are given to start you off.")
    elif any("□" not in text for text in texts):
        yield Message(
            "Each shape or letter stands for a digit. Within a puzzle, the same one is always the same digit, "
            "and different ones are different digits."
        )
    if any("……" in text for text in texts):
        yield Message("A remainder is more than 0 and less than the divisor.")
    yield Message("No number of two or more digits starts with 0.")
    yield Message("Each puzzle has exactly one answer.")
