"""A board, a seed, a saved file and a stream look the same in the JSON of every command."""

import json

import pytest

RING = ".../.#./..."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ring.txt").write_text(RING)


@pytest.mark.parametrize(
    "args",
    ["count", "place", "place --all", "tour", "tour --at 1", "tour --count closed", "tour -o t.txt", "verify -"],
)
def test_a_board_has_its_rows_cols_and_holes(command, args):
    tour = command("tour", "--map", "ring.txt").out
    answer = command(*args.split(), "--map", "ring.txt", "--json", stdin=tour).json
    assert (answer["rows"], answer["cols"], answer["holes"]) == (3, 3, [[2, 2]])


def test_a_number_that_a_reader_might_round_is_text(command):
    answer = command("tour", "8x1e18", "--when", "1,1e18", "--json").json
    assert (answer["rows"], answer["cols"], answer["square"]) == (8, str(10**18), [1, str(10**18)])


@pytest.mark.parametrize("args", ["place 3", "generate 24 -n 1"])
def test_a_seed_is_a_number(command, args):
    assert command(*args.split(), "--seed", 7, "--json").json["seed"] == 7


@pytest.mark.parametrize(
    "args", ["tour 5 -o a.svg", "place 3 -o a.svg", "generate 24 -n 1 -o a.html", "solve 1+?=3 --tree a.svg"]
)
def test_a_saved_file_is_named(command, args):
    done, name = command(*args.split(), "--json"), args.split()[-1]
    assert done.json["file"] == name and any(line.startswith("Saved") and name in line for line in done.err.split("\n"))


def test_a_stream_is_valid_in_an_encoding_that_lacks_its_signs(python):
    done = python("-m", "caracole", "solve", "□×2=6", "--json", PYTHONIOENCODING="cp437")
    assert json.loads(done.out)["solutions"][0]["text"] == "3×2=6"
