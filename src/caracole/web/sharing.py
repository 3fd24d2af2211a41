"""One answer for everybody who asks the same, as a class does that opens its teacher's link."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import dataclass
from typing import Any

from caracole.web.replies import Reply
from caracole.web.worker import Task

_OVERHEAD = 1000  # bytes that a remembered reply takes beside its question and its body


@dataclass
class _Running:
    work: asyncio.Task[Reply]
    askers: int = 0


class SharedAnswers:
    """Runs a task once for all who wait for it, stops it when the last of them leaves, and remembers recent answers."""

    def __init__(self, run: Callable[[Task], Coroutine[Any, Any, Reply]], most_bytes: int) -> None:
        self._run = run
        self._room = most_bytes
        self._running: dict[Hashable, _Running] = {}
        self._stopping: set[asyncio.Task[Reply]] = set()  # the event loop keeps no hold on a task
        self._remembered: dict[Hashable, tuple[Reply, int]] = {}  # with their sizes, the stalest first

    async def answer(self, task: Task) -> Reply:
        question = task.ask.model_dump_json()
        key = task.job, question
        if key in self._remembered:
            self._remembered[key] = self._remembered.pop(key)
            return self._remembered[key][0]
        reply = await self._joined(key, task)
        if reply.status == 200 and key not in self._remembered:
            self._remember(key, reply, len(question) + len(reply.body) + _OVERHEAD)
        return reply

    async def _joined(self, key: Hashable, task: Task) -> Reply:
        if key not in self._running:
            self._running[key] = _Running(asyncio.create_task(self._run(task)))
        running = self._running[key]
        running.askers += 1
        try:
            return await asyncio.shield(running.work)
        finally:
            running.askers -= 1
            if not running.askers:
                del self._running[key]
                self._stop(running.work)

    def _stop(self, work: asyncio.Task[Reply]) -> None:
        if work.cancel():
            self._stopping.add(work)
            work.add_done_callback(self._stopping.discard)

    def _remember(self, key: Hashable, reply: Reply, size: int) -> None:
        self._remembered[key] = reply, size
        self._room -= size
        while self._room < 0:
            self._room += self._remembered.pop(next(iter(self._remembered)))[1]
