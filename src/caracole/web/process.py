"""A worker process, as the server sees it."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress
from typing import Any, NamedTuple

import psutil

from caracole.web.limits import Limits
from caracole.web.worker import CANCEL, LENGTH, Task, packed

# With -P, a file such as random.py in the teacher's folder is not mistaken for a module.
_COMMAND = (sys.executable, "-P", "-c", "from caracole.web.worker import main; main()")
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
GRACE_SECONDS = 1  # for a job to stop by itself, which spares the start of a new process


class Usage(NamedTuple):
    cpu_seconds: float
    memory: int


class WorkerProcess:
    """`message` is the next thing that the worker sends, or None if it dies. The first says that it is ready."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self.message = asyncio.create_task(self._receive())

    @classmethod
    async def start(cls) -> "WorkerProcess":
        environment = os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        process = await asyncio.create_subprocess_exec(
            *_COMMAND, stdin=PIPE, stdout=PIPE, env=environment, start_new_session=True
        )
        return cls(process)

    @property
    def is_alive(self) -> bool:
        return self._process.returncode is None

    def begin(self, task: Task, limits: Limits) -> None:
        self._send((task, limits))
        self.message = asyncio.create_task(self._receive())

    async def has_spoken(self, within: float) -> bool:
        await asyncio.wait([self.message], timeout=within)
        return self.message.done()

    def usage(self) -> Usage:
        try:
            root = psutil.Process(self._process.pid)
            # On Windows, a virtual environment's python is a launcher, and its child does the work.
            family = [root, *root.children()] if os.name == "nt" else [root]
            return Usage(sum(sum(one.cpu_times()[:2]) for one in family), sum(one.memory_info().rss for one in family))
        except psutil.Error:
            return Usage(0, 0)

    async def stop_job(self) -> None:
        """Ask the job to stop, and end the process if it does not."""
        if not self.message.done():
            self._send(CANCEL)
            # A timer, so that the end comes even if this wait is itself cancelled.
            timer = asyncio.get_running_loop().call_later(GRACE_SECONDS, self._send_kill)
            self.message.add_done_callback(lambda _: timer.cancel())
            await asyncio.wait([self.message])

    async def kill(self) -> None:
        self._send_kill()
        await asyncio.wait([self.message])
        await self._process.wait()

    def _send_kill(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()

    def _send(self, order: object) -> None:
        assert self._process.stdin
        if not self._process.stdin.is_closing():
            self._process.stdin.write(packed(order))

    async def _receive(self) -> Any:
        replies = self._process.stdout
        assert replies
        try:
            return pickle.loads(await replies.readexactly(*LENGTH.unpack(await replies.readexactly(LENGTH.size))))
        except asyncio.IncompleteReadError:
            await self._process.wait()
            return None
