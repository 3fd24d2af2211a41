"""What a long count runs with, and how its independent tasks are shared out."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from caracole.errors import whole_number
from caracole.messages import Message
from caracole.runtime.watch import Watch, watch_for_task

Result = TypeVar("Result")

MOST_THREADS = 256
_POLL_SECONDS = 0.05


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Job:
    """The `watch` that limits a count, and the `threads` that it may use."""

    def __init__(self, watch: Watch | None = None, threads: int | None = None) -> None:
        self.watch = watch or Watch()
        self.threads = usable_cores() if threads is None else min(whole_number(threads, "threads", 1), MOST_THREADS)

    def run_tasks(
        self,
        name: str,
        task: Callable[..., Result],
        arguments: Sequence[tuple[Any, ...]],
        activity: Message,
        bytes_each: int = 0,
    ) -> list[Result]:
        """Return `task(job, *each)` for each tuple of arguments, in order.

        As many run at once as there are threads, and as `bytes_each` allows. They share the threads.
        So that tasks can be saved and sent elsewhere, `task` is a module's own function, gives the same result every
        time, and returns integers or lists of them. `name` says all that the results depend on.

        >>> Job().run_tasks("squares", lambda job, n: n * n, [(2,), (3,)], Message("Counting placements"))
        [4, 9]
        """
        fitting = self.watch.memory_allowance() // bytes_each if bytes_each else self.threads
        at_once = max(1, min(self.threads, len(arguments), fitting))
        inner = Job(watch_for_task(self.watch), self.threads // at_once)
        with ThreadPoolExecutor(at_once) as pool:
            futures = [pool.submit(task, inner, *each) for each in arguments]
            pending = set(futures)
            try:
                while pending:
                    self.watch.progress(activity, len(futures) - len(pending), len(futures))
                    done, pending = wait(pending, _POLL_SECONDS, FIRST_EXCEPTION)
                    for future in done:
                        future.result()
            finally:
                inner.watch.cancel()
                pool.shutdown(cancel_futures=True)
        return [future.result() for future in futures]
