"""This module passes progress reports from long work to whoever is watching. It prints nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def report(activity: str) -> None:
    """Tell the watcher, if any, what is being done. A call for each batch of rows costs little."""
    watcher = _watcher.get()
    if watcher is not None:
        watcher(activity)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Within the block, this thread's progress reports go to the watcher."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
