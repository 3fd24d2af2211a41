"""What one request may take, and how many may run or wait. The sizes of its fields are stated with them, in `api`."""

from dataclasses import dataclass

from caracole.runtime.job import usable_cores

MOST_BODY_BYTES = 64_000
BODY_SECONDS = 10
MOST_CONNECTIONS = 1000


@dataclass(frozen=True)
class Limits:
    """A job starts as a quick one. After `quick_seconds` of CPU time it is heavy, and needs one of the heavy places."""

    seconds: float = 30
    memory: int = 10**9  # for the job's own tables
    worker_memory: int = 15 * 10**8  # for its whole process
    quick_seconds: float = 0.5
    quick_places: int = 2
    quick_queue: int = 200
    heavy_places: int = 2
    heavy_queue: int = 6
    waiting_seconds: float = 60
    remembered_bytes: int = 32 * 10**6

    @classmethod
    def for_this_machine(cls) -> "Limits":
        places = min(4, max(2, usable_cores() // 2))
        return cls(quick_places=places, heavy_places=places)
