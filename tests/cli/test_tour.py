import json

import numpy as np
import pytest

from caracole import find_tour
from caracole.board.squares import algebraic_name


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


@pytest.mark.parametrize("size", ["8x8", "3x10004", "130x703"])
def test_lists_show_the_tour(command, size):
    tour = find_tour(size)
    assert command("tour", size, "--format", "squares").out.split() == [f"{r + 1},{c + 1}" for r, c in tour]
    assert command("tour", size, "--format", "algebraic").out.split() == [
        algebraic_name(s, tour.board.rows) for s in tour
    ]


def test_chosen_ends_in_both_notations(command):
    squares = command("tour", "8", "--start", "b1", "--end", "1,2", "--format", "algebraic").out.split()
    assert (squares[0], squares[-1], len(set(squares))) == ("b1", "b8", 64)


def test_skipped_corner_is_a_dot(command):
    done = command("tour", "5x5", "--skip-corner", "--closed")
    assert done.out.split()[0] == "." and len(squares_of_grid(done.out)) == 24


def test_single_steps(command):
    square = command("tour", "1e9", "--at", "1e17").out.strip()
    assert command("tour", "1e9", "--when", square).out == f"{10**17}\n"
    answer = command("tour", "8", "--start", "c3", "--at", 1, "--json").json
    assert (answer["step"], answer["square"]) == ("1", [6, 3])
    assert command("tour", "8", "--start", "c3", "--at", 1, "--format", "algebraic").out == "c3\n"
    assert "from 1 to 64" in command("tour", "8", "--at", 0).err


def test_files_hold_the_tour(command, tmp_path):
    squares = find_tour("30x41").to_array()
    for name in ("a.txt", "a.CSV", "a.json", "a.npy"):
        assert command("tour", "30x41", "-o", tmp_path / name).out == ""
    command("tour", "30x41", "-o", tmp_path / "list.csv", "--format", "squares")
    assert np.array_equal(np.load(tmp_path / "a.npy"), squares)
    assert np.array_equal(json.loads((tmp_path / "a.json").read_text())["squares"], squares + 1)
    assert np.array_equal(np.loadtxt(tmp_path / "list.csv", int, delimiter=",", skiprows=1), squares + 1)
    for grid in (np.loadtxt(tmp_path / "a.txt", int), np.loadtxt(tmp_path / "a.CSV", int, delimiter=",")):
        assert grid[squares[:, 0], squares[:, 1]].tolist() == list(range(1, 1231))


def test_files_that_cannot_be_written_leave_nothing(command, tmp_path):
    assert command("tour", "8", "-o", tmp_path / "a.doc").code == 2
    assert command("tour", "8", "-o", tmp_path / "missing" / "a.txt").code == 2
    assert command("tour", "1e9", "-o", tmp_path / "a.npy").code == 3
    assert command("tour", "9000", "-o", tmp_path / "a.json", "--time-limit", 0.05).code == 3
    assert not list(tmp_path.iterdir())


def test_a_grid_wider_than_the_terminal_offers_other_formats(command, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "79")
    assert command("tour", "20x20").code == 0
    assert "--format squares" in command("tour", "20x21").err
    assert command("tour", "20x21", "--format", "grid").code == 0
