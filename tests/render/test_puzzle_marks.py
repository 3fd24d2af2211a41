import pytest

from caracole.digits.question import read_question
from caracole.render.puzzle_marks import puzzle_marks


@pytest.mark.parametrize(
    "text, options, lines",
    [
        ("数( ) + 数 = 1□", {}, ["[0][1]+[0]=1[2]"]),
        ("Puzzle 1:\n 1□\n+□3\n————\n 57", {}, ["1[0]", "+[1]3", "rule", "57"]),
        ("A ○ 2○( ) = A", {"signs": "+-"}, ["[0][2]2[3][1]=[0]"]),
        ("123=15", {"signs": "+"}, ["1[0]2[1]3=15"]),
    ],
)
def test_marks(text, options, lines):
    def written(mark):
        return f"[{mark.box}]" if mark.kind == "box" else mark.text or mark.kind

    assert ["".join(map(written, line)) for line in puzzle_marks(read_question(text, **options))] == lines
