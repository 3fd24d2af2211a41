from pathlib import Path
from xml.etree import ElementTree

import pytest

from caracole.errors import display_width

SIX = ("solve", "□×□=□2=□□÷□", "--use", "0,1,3-6")
NINE = ("solve", "□×□÷□=□□; □+□-□=□", "--use", "1-9")
LONG = ("solve", "1+□□□□□□□□□□□□□□=12345678901235")
PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def words_in(file):
    return [part.text for part in ElementTree.parse(file).iter() if part.text]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_table_is_aligned(command, language):
    lines = command(*SIX, "--compare", "--lang", language).out.splitlines()
    assert len(lines) == 5 and len(set(map(display_width, lines))) == 1
    assert [line.split()[-4] for line in lines[1:]] == ["46,656", "720", "120", "2"]


def test_what_was_not_run_has_a_size_and_no_figures(command):
    naive, _, derive, _ = command(*LONG, "--compare", "--json").json["strategies"]
    unknown = dict.fromkeys(["checks", "nodes", "solutions", "seconds"])
    assert naive == {"name": "naive", "status": "not_run", "size": str(10**14), **unknown}
    assert (derive["status"], derive["checks"], derive["solutions"]) == ("finished", "1", "1")
    assert "naive was not run: its 100,000,000,000,000 checks" in command(*LONG, "--compare").out


def test_one_strategy_adds_to_the_usual_answer(command):
    done = command(*SIX, "--strategy", "derive")
    assert done.out == command(*SIX).out and "derive made 120 checks" in done.err
    for more in [], ["--count"]:
        answer = command(*SIX, "--strategy", "derive", "--json", *more).json
        assert (answer["count"], answer["strategies"][0]["checks"]) == ("2", "120")


def test_a_strategy_that_is_too_long_leaves_no_picture(command, tmp_path):
    done = command(*LONG, "--strategy", "naive", "--tree", tmp_path / "tree.svg")
    assert (done.code, done.out, list(tmp_path.iterdir())) == (3, "", [])


@pytest.mark.parametrize(
    "options", [("--tree", "tree.png"), ("--tree", ""), ("--compare", "--count"), ("--compare", "--strategy", "naive")]
)
def test_options_that_make_no_sense_are_refused(command, options):
    assert command(*SIX, *options).code == 2


@pytest.mark.parametrize("puzzle, option", [("1○2=3", "--signs=+-"), ("5+□=23", "--numbers=0-99")])
def test_other_unknowns_than_digits_are_refused(command, puzzle, option):
    done = command("solve", puzzle, option, "--compare")
    assert done.code == 2 and option.partition("=")[0] in done.err


@pytest.mark.parametrize(
    "puzzle, caption",
    [
        ("A+A=7", "A + A = 7 is false"),
        ("A×A=B7", "A × A does not end like B7"),
        ("1÷A=B", "1 ÷ A divides by 0"),
        ("3÷A=B", "3 ÷ A does not come out exactly"),
        ("A+A=B", "A + A makes B = 0, already used"),
        ("ABCD×4=DCBA", "ABCD × 4 = DCBA fails in the last digit"),
        ("A<B<2", "B < 2 is false"),
        ("1=2", "1 = 2 is false"),
    ],
)
def test_cuts_have_their_reasons(command, tmp_path, puzzle, caption):
    command("solve", puzzle, "--tree", tmp_path / "tree.svg")
    assert caption in words_in(tmp_path / "tree.svg")


def test_a_picture_needs_no_style_or_script(command, tmp_path):
    command(*NINE, "--tree", tmp_path / "tree.svg")
    parts = list(ElementTree.parse(tmp_path / "tree.svg").iter())
    assert {part.tag.partition("}")[2] for part in parts} == {"svg", "title", "g", "rect", "circle", "path", "text"}
    assert not any("style" in part.attrib for part in parts)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    "name, args", [("six-prune", SIX), ("nine-prune", NINE), ("nine-distinct", (*NINE, "--strategy", "distinct"))]
)
def test_the_tutorials_pictures_are_what_the_command_draws(command, tmp_path, name, args, language):
    command(*args, "--count", "--lang", language, "--tree", tmp_path / "tree.svg")
    assert words_in(tmp_path / "tree.svg") == words_in(PICTURES / f"tree-{name}.{language}.svg")


def test_a_small_puzzle_does_not_load_numba(imported_by, tmp_path):
    assert "numba" not in imported_by(*SIX, "--compare", "--tree", tmp_path / "tree.svg")
