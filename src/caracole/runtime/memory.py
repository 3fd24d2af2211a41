"""How much memory a job can take without being killed for it."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_MACHINE = Path("/proc/meminfo")
_CGROUPS = Path("/sys/fs/cgroup")
_OWN_CGROUPS = Path("/proc/self/cgroup")
# By controller: the limit, the use, and the part of the use that is only file cache. Version 2 names no controller.
_CONTAINER_FILES = {
    "": ("memory.max", "memory.current", "inactive_file"),
    "memory": ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
}


def free_memory() -> int:
    """Return nine tenths of what the machine, its container and `ulimit -v` leave, in bytes."""
    return max(0, min(_machine_room(), *_container_room(), _address_room()) * 9 // 10)


def _machine_room() -> int:
    """Read Linux's figure directly, since importing psutil takes as long as building millions of squares of a tour."""
    with suppress(OSError):
        if available := re.search(r"MemAvailable: +(\d+) kB", _MACHINE.read_text()):
            return int(available[1]) * 1024
    import psutil

    return psutil.virtual_memory().available


def _address_room() -> int:
    if sys.platform == "linux":
        import resource

        if (limit := resource.getrlimit(resource.RLIMIT_AS)[0]) != resource.RLIM_INFINITY:
            import psutil

            return limit - psutil.Process().memory_info().vms
    return sys.maxsize


def _container_room() -> Iterator[int]:
    for folder, (limit, used, reclaimable) in _enclosing_groups():
        try:
            figures = dict(line.split() for line in Path(folder, "memory.stat").read_text().splitlines())
            taken = int(Path(folder, used).read_text()) - int(figures.get(reclaimable, 0))
            yield int(Path(folder, limit).read_text()) - taken
        except (OSError, ValueError):
            continue  # no such container, or its limit is "max"


def _enclosing_groups() -> Iterator[tuple[Path, tuple[str, str, str]]]:
    """Yield this process's control group and those above it: a batch system or systemd may limit any of them."""
    try:
        own = dict(line.split(":", 2)[1:] for line in _OWN_CGROUPS.read_text().splitlines())
    except (OSError, ValueError):
        own = {}
    for controller, files in _CONTAINER_FILES.items():
        group = Path(own.get(controller, "").lstrip("/"))
        for level in (group, *group.parents):
            yield _CGROUPS / controller / level, files
