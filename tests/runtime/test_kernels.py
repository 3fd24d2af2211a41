"""Kernels and their cache. A module that is imported afresh stands for a new process, as it keeps no machine code."""

import importlib
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest

from caracole import LimitExceeded, Watch
from caracole.runtime.kernels import kernel

HELPER = """
import numpy as np
from caracole.runtime.kernels import inline_kernel

FACTOR = 2
OFFSET = 0
TABLE = np.array([0, 0])

@inline_kernel
def scaled(number, extra=0):
    return number * FACTOR + TABLE[1] + extra
"""
CALLER = """
import sample_helper
from caracole.runtime.kernels import kernel
from sample_helper import scaled

@kernel
def outer(number):
    return scaled(number) + sample_helper.OFFSET
"""


class Project:
    """Two source files, one with a kernel that calls the other's."""

    def __init__(self, folder):
        self.helper, self.cache = folder / "sample_helper.py", folder / "cache"
        self.helper.write_text(HELPER)
        (folder / "sample_caller.py").write_text(CALLER)

    def forget(self):
        for name in ("sample_helper", "sample_caller"):
            sys.modules.pop(name, None)

    def load(self):
        self.forget()
        return importlib.import_module("sample_caller").outer

    def run(self, outer=None):
        """Return the compiled result for 10, and whether it had to be compiled."""
        notices = []
        return (outer or self.load()).compiled(Watch(on_notice=notices.append))(10), bool(notices)


@pytest.fixture
def project(tmp_path, monkeypatch):
    project = Project(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("CARACOLE_CACHE", str(project.cache))
    yield project
    project.forget()


def test_machine_code_is_kept_for_other_processes(project, python, tmp_path):
    assert project.run() == (20, True)
    code = "import caracole, sample_caller; print(sample_caller.outer.compiled(caracole.Watch(on_notice=print))(10))"
    assert python("-c", code, PYTHONPATH=str(tmp_path)).out == "20\n"


@pytest.mark.parametrize(
    "old, new, result",
    [
        ("number * FACTOR", "number + FACTOR", 12),
        ("FACTOR = 2", "FACTOR = 3", 30),
        ("OFFSET = 0", "OFFSET = 1", 21),
        ("[0, 0]", "[0, 5]", 25),
        ("extra=0", "extra=7", 27),
    ],
)
def test_an_edit_to_another_file_is_never_missed(project, old, new, result):
    assert project.run() == (20, True)
    project.helper.write_text(HELPER.replace(old, new))
    assert project.run() == (result, True)


def test_a_process_that_outlives_an_edit_leaves_no_old_code_under_the_new_name(project):
    loaded_before = project.load()
    project.helper.write_text(HELPER.replace("number * FACTOR", "number + FACTOR"))
    assert project.run(loaded_before) == (20, True)
    assert project.run() == (12, True)


@pytest.mark.parametrize("ending, kept", [("nbi", 0), ("nbi", 40), ("nbc", 0), ("nbc", 400)])
def test_a_damaged_cache_mends_itself(project, ending, kept):
    project.run()
    (file,) = project.cache.rglob(f"*.{ending}")
    file.write_bytes(file.read_bytes()[:kept])
    assert project.run() == (20, True)
    assert project.run() == (20, False)


def test_no_cache_is_kept_where_it_cannot_be_written(project, tmp_path):
    project.cache.write_text("a file in the folder's place")
    assert [project.run(), project.run()] == [(20, True)] * 2
    assert not list(tmp_path.rglob("*.nbi"))


def test_threads_share_one_build(project):
    project.cache.write_text("no cache, so each build would be announced")
    outer = project.load()
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(project.run, [outer] * 4)) == [(20, False)] * 3 + [(20, True)]


def test_a_job_can_be_cancelled_while_it_compiles(project):
    outer, release = project.load(), threading.Event()
    watch = Watch(on_notice=lambda _remark: (watch.cancel(), release.wait(30)))
    with pytest.raises(LimitExceeded, match="cancelled"):
        outer.compiled(watch)(10)
    release.set()
    assert project.run(outer) == (20, False)


@kernel
def last(values):
    return values[-1]


def test_each_kind_of_argument_gets_its_own_code(project):
    twin = last.compiled(Watch())
    assert [twin(values) for values in (np.arange(6), np.arange(6)[::2], np.array([0.5]), (1, 2))] == [5, 4, 0.5, 2]
    with pytest.raises(OverflowError):
        twin((1, 2**63))
    with pytest.raises(numba.TypingError):
        twin(1)


def test_plain_python_needs_no_numba(python):
    code = "import sys; from caracole.runtime.kernels import kernel; print(kernel(abs)(-2), 'numba' in sys.modules)"
    assert python("-c", code).out == "2 False\n"
