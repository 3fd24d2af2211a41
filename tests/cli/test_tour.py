import pytest

from caracole import find_tour


def squares_of_grid(text):
    lines = [line.split() for line in text.splitlines()]
    steps = {int(word): (row, col) for row, line in enumerate(lines) for col, word in enumerate(line) if word != "."}
    return [steps[step + 1] for step in range(len(steps))]


@pytest.mark.parametrize("size", ["1x1", "3x4", "8", "10x10", "5x7", "100x101", "3x20000"])
def test_grid_shows_the_tour_in_even_columns(command, size):
    done = command("tour", size)
    assert squares_of_grid(done.out) == list(find_tour(size))
    assert len({len(line) for line in done.out.splitlines()}) == 1


def test_json_counts_from_one(command):
    answer = command("tour", "6x7", "--open", "--json").json
    assert (answer["rows"], answer["cols"], answer["closed"]) == (6, 7, False)
    assert answer["squares"] == [[row + 1, col + 1] for row, col in find_tour("6x7", closed=False)]


def test_no_tour(command):
    done = command("tour", "5x5", "--closed", "--json", "--lang", "zh")
    assert (done.code, done.json["reason"]) == (1, "odd_area") and "奇数" in done.err


@pytest.mark.parametrize("args", [["eight"], ["0x5"], ["8", "--closed", "--open"], []])
def test_bad_input(command, args):
    assert command("tour", *args).code == 2


def test_a_grid_that_would_not_fit_is_refused(command):
    assert command("tour", "1e9").code == 3


def test_a_small_tour_never_loads_numba(imported_by):
    assert "numba" not in imported_by("tour", "8x8")
