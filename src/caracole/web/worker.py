"""The program of a worker process. It takes jobs from standard input, one at a time, and ends when that closes."""

import os
import pickle
import signal
import struct
import sys
import threading
import time
import traceback
from collections.abc import Callable
from importlib import import_module
from queue import SimpleQueue
from typing import Any, BinaryIO, NamedTuple

from pydantic import BaseModel

from caracole.errors import CaracoleError, LimitExceeded
from caracole.runtime import Watch
from caracole.web.api.forms import Ask
from caracole.web.limits import Limits
from caracole.web.replies import (
    BoardTooLarge,
    FieldError,
    Reply,
    error_reply,
    failed,
    out_of_memory,
    out_of_time,
    too_large,
)

LENGTH = struct.Struct("!I")
CANCEL = "cancel"
READY = "ready"
# Loaded before the first job, so that their loading does not make it look heavy.
_PRELOADED = ("caracole.web.api.routes", "caracole.digits.search", "caracole.runtime.compiler")


class Task(NamedTuple):
    """A job of the API, and what it is asked."""

    job: Callable[[Any, Watch], BaseModel | Reply]
    ask: Ask


def packed(message: object) -> bytes:
    """Frame a message for the pipe, which only the server and its own worker hold."""
    data = pickle.dumps(message)
    return LENGTH.pack(len(data)) + data


def reply_to(task: Task, limits: Limits, watch: Watch) -> Reply:
    """Do a task. Whatever goes wrong becomes a reply too."""
    language, started = task.ask.lang, time.monotonic()
    try:
        answer = task.job(task.ask, watch)
        return answer if isinstance(answer, Reply) else Reply(answer.model_dump_json().encode())
    except FieldError as blamed:
        return error_reply(blamed.error, language, blamed.field)
    except BoardTooLarge:
        return too_large(limits.seconds, limits.memory).reply(language)
    except CaracoleError as error:
        is_late = isinstance(error, LimitExceeded) and time.monotonic() - started > 0.99 * limits.seconds
        return out_of_time(limits.seconds).reply(language) if is_late else error_reply(error, language)
    except MemoryError:
        return out_of_memory().reply(language)
    except Exception:
        traceback.print_exc()
        return failed().reply(language)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends its workers
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    tasks: SimpleQueue[tuple[Task, Limits, Watch]] = SimpleQueue()
    for module in _PRELOADED:
        import_module(module)
    threading.Thread(target=_listen, args=(sys.stdin.buffer, tasks), daemon=True).start()
    _send(replies, READY)
    while True:
        _send(replies, reply_to(*tasks.get()))


def _listen(orders: BinaryIO, tasks: SimpleQueue[tuple[Task, Limits, Watch]]) -> None:
    """Pass on tasks and cancel them. The pipe closes however the server ends, so no worker outlives it."""
    watch = Watch()
    try:
        while header := orders.read(LENGTH.size):
            order = pickle.loads(orders.read(*LENGTH.unpack(header)))
            if order == CANCEL:
                watch.cancel()
            else:
                task, limits = order
                watch = Watch(limits.seconds, memory_limit=limits.memory)
                tasks.put((task, limits, watch))
    finally:
        os._exit(0)


def _send(replies: BinaryIO, message: object) -> None:
    try:
        replies.write(packed(message))
        replies.flush()
    except OSError:  # the server is gone
        os._exit(0)
