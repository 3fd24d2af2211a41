"""Keeping a loop over a million squares within reach of a time limit."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from caracole.runtime import Watch

ITEMS_PER_CHECK = 4096

_Item = TypeVar("_Item")


def watched(items: Iterable[_Item], watch: Watch) -> Iterator[_Item]:
    """Yield the items, and check the watch every few thousand."""
    for index, item in enumerate(items):
        if not index % ITEMS_PER_CHECK:
            watch.check()
        yield item
