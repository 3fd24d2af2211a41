"""Small jobs answer soon because of what they don't import. Their times are in benchmarks/startup.py."""

import sys

import pytest

SLOW_TO_IMPORT = {"numba", "flint", "psutil", "PIL", "rich", "jinja2", "concurrent.futures", "logging", "hashlib"}


@pytest.mark.parametrize(
    "line, also_spared",
    [
        ("--help", {"numpy", "json", "caracole.board"}),
        ("count --contest", {"numpy", "json", "caracole.runtime.memory", "caracole.runtime.checkpoint"}),
        ("tour 8x8", {"caracole.runtime.job", "caracole.tours.maps"}),
        ("solve SEND+MORE=MONEY", {"caracole.digits.reading.drawings", "caracole.digits.reasoning"}),
        ("make 3 3 8 8", {"numpy", "json"}),
    ],
)
def test_a_small_job_imports_only_what_it_needs(imported_by, line, also_spared):
    modules = imported_by(*line.split(), stdin="6 100 20")
    assert "click" in modules and not modules & (SLOW_TO_IMPORT | also_spared)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere psutil tells how much memory is free")
def test_a_large_array_needs_no_more_imports(python):
    done = python("-c", "import sys, caracole; caracole.find_tour('2100').to_array(threads=2); print(*sys.modules)")
    modules = set(done.out.split())
    assert "caracole.runtime.memory" in modules and not modules & SLOW_TO_IMPORT
