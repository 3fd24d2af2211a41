"""Stopping a count at an exact moment, and seeing what a later run has left to do."""

import threading
from itertools import count

from caracole import Watch


class Recorder(Watch):
    """Keeps the notices, as text."""

    def __init__(self):
        self.notices = []
        super().__init__(on_notice=lambda remark: self.notices.append(str(remark)))

    def said(self, words):
        return any(words in notice for notice in self.notices)


def spy(patch, owner, name, *, stop_at=None, stop=None):
    """Count the calls of a function in the list that is returned, and raise `stop` in place of one of them."""
    function, calls, numbers, lock = getattr(owner, name), [], count(1), threading.Lock()

    def spying(*args, **keywords):
        with lock:
            number = next(numbers)
        if stop_at and number >= stop_at:
            raise stop
        calls.append(number)
        return function(*args, **keywords)

    patch.setattr(owner, name, spying)
    return calls


def contents(folder):
    return {file.name: (file.read_bytes(), file.stat().st_mtime_ns) for file in folder.iterdir()}
