"""The results of a job's finished work. `saver` keeps the state of each sweep that is under way."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from caracole.errors import Disagreement
from caracole.runtime.folder import Folder
from caracole.runtime.records import Record
from caracole.runtime.saver import save_at_the_end
from caracole.runtime.watch import Watch

_RESULTS = "results-"
_FULL_BATCH_BYTES = 2**20


class Checkpoint:
    """The `results` of finished work by key, which go to the folder `every` so many seconds. Threads may share it."""

    def __init__(self, folder: Folder, every: float) -> None:
        self.folder, self.every = folder, every
        self.results: dict[str, Any] = {}
        names = folder.names(_RESULTS)
        for record in filter(None, (folder.read(name, having="results") for name in names)):
            self.results |= record.fields["results"]
        # New results join one batch until it is full, so that a save never rewrites much.
        self._batch: dict[str, Any] = {}
        self._batch_number = 1 + max((int(name.removeprefix(_RESULTS)) for name in names), default=0)
        self._is_saved, self._saved_at = True, time.monotonic()
        self._lock = threading.Lock()

    def keep(self, key: str, result: object) -> None:
        with self._lock:
            self._is_saved = False
            self.results[key] = self._batch[key] = result

    def save_if_due(self) -> None:
        if time.monotonic() - self._saved_at >= self.every:
            self.save()

    def save(self) -> None:
        with self._lock:
            if self._is_saved:
                return
            self.folder.write(f"{_RESULTS}{self._batch_number:06}", Record({"results": self._batch}))
            self._is_saved, self._saved_at = True, time.monotonic()
            if _rough_bytes(self._batch) > _FULL_BATCH_BYTES:
                self._batch, self._batch_number = {}, self._batch_number + 1


@contextmanager
def opened(folder: Folder, every: float, watch: Watch) -> Iterator[Checkpoint]:
    """Hold a folder for the length of a job, and save its results however that ends."""
    with folder.held():
        checkpoint = Checkpoint(folder, every)
        try:
            yield checkpoint
        except Disagreement:
            folder.mark_disputed()
            raise
        finally:
            save_at_the_end(checkpoint.save, watch)


def _rough_bytes(value: object) -> int:
    if isinstance(value, list | tuple | dict):
        return sum(map(_rough_bytes, value.items() if isinstance(value, dict) else value))
    return 3 + value.bit_length() // 3 if isinstance(value, int) else len(str(value))
