"""Writing a route's squares into an array, at the speed of memory.

A run is spelled out only the first time that it comes up in a stretch. After that it is a shifted copy of itself: one
NumPy addition.
"""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from caracole.messages import Message
from caracole.runtime import Watch
from caracole.tours.frames import Frame
from caracole.tours.routes import Listed, Route

Squares: TypeAlias = NDArray[np.signedinteger[Any]]

_LONGEST_COPY = 1 << 16  # squares: the original should still be in the processor's cache
_STRETCH = 1 << 23  # squares between looks at the watch
_FIRST_CHUNK, _LONGEST_CHUNK = 1 << 12, 1 << 20
_MOST_AHEAD = 8  # chunks
# What one row and one column add to a pair of int32 that is read as one int64.
_ROW_UNIT, _COL_UNIT = np.eye(2, dtype=np.int32).view(np.int64).ravel().tolist()


def number_type(route: Route) -> np.dtype[np.signedinteger[Any]]:
    """Choose int32 where the squares fit it, even when counted from 1."""
    return np.dtype(np.int32 if max(route.box) < 2**31 - 1 else np.int64)


def whole_array(route: Route, threads: int, watch: Watch) -> Squares:
    """Return all the squares. Each thread writes stretches of its own."""
    squares = np.empty((route.length, 2), number_type(route))
    count = -(-route.length // _STRETCH)
    threads = min(threads, count)
    count += -count % threads
    stretches = list(pairwise(route.length * index // count for index in range(count + 1)))

    def write(stretch: tuple[int, int]) -> None:
        start, stop = stretch
        watch.progress(Message("Building the tour"), start, route.length)
        _Writer(squares[start:stop]).write(route, start, stop)

    if threads == 1:
        for stretch in stretches:
            write(stretch)
    else:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(write, stretches))
    return squares


def stream(route: Route, threads: int = 1) -> Iterator[Squares]:
    """Yield all the squares as new arrays. With several threads, the next few are written while one is used."""
    if threads == 1:
        yield from (_stretch_array(route, *steps) for steps in _chunk_ranges(route.length))
        return
    ahead = min(threads, _MOST_AHEAD)
    with ThreadPoolExecutor(ahead) as pool:
        pending: deque[Future[Squares]] = deque()
        for steps in _chunk_ranges(route.length):
            pending.append(pool.submit(_stretch_array, route, *steps))
            if len(pending) > ahead:
                yield pending.popleft().result()
        yield from (chunk.result() for chunk in pending)


def _stretch_array(route: Route, start: int, stop: int) -> Squares:
    squares = np.empty((stop - start, 2), number_type(route))
    _Writer(squares).write(route, start, stop)
    return squares


def _chunk_ranges(length: int) -> Iterator[tuple[int, int]]:
    """Cut the steps into ranges that start small, so that the first is ready at once."""
    start, size = 0, _FIRST_CHUNK
    while start < length:
        yield start, min(start + size, length)
        start, size = start + size, min(4 * size, _LONGEST_CHUNK)


class _Writer:
    """Fills one array from its start."""

    def __init__(self, squares: Squares) -> None:
        self.squares = squares
        self.packed = squares.view(np.int64).ravel() if squares.itemsize == 4 else None
        self.filled = 0
        self.originals: dict[tuple[object, ...], tuple[int, Frame]] = {}

    def write(self, route: Route, start: int, stop: int) -> None:
        run, frame, backwards = route
        if stop - start == run.length <= _LONGEST_COPY:
            look = run, backwards, frame[2:]
            if original := self.originals.get(look):
                return self._copy(*original, frame, run.length)
            self.originals[look] = self.filled, frame
        if isinstance(run, Listed):
            return self._spell_out(run, frame, backwards, start, stop)
        for part, low, high in route.overlaps(start, stop):
            self.write(part, low, high)
        return None

    def _copy(self, source: int, old: Frame, new: Frame, length: int) -> None:
        old_steps, new_steps = slice(source, source + length), slice(self.filled, self.filled + length)
        down, right = new.row - old.row, new.col - old.col
        if self.packed is not None:
            np.add(self.packed[old_steps], down * _ROW_UNIT + right * _COL_UNIT, self.packed[new_steps])
        else:
            np.add(self.squares[old_steps, 0], down, self.squares[new_steps, 0])
            np.add(self.squares[old_steps, 1], right, self.squares[new_steps, 1])
        self.filled += length

    def _spell_out(self, run: Listed, frame: Frame, backwards: bool, start: int, stop: int) -> None:
        listed = run.squares[run.length - stop : run.length - start][::-1] if backwards else run.squares[start:stop]
        numbers = list(chain.from_iterable(map(frame.place, listed)))
        self.squares[self.filled : self.filled + stop - start].ravel()[:] = numbers
        self.filled += stop - start
