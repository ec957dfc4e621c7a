"""How long work tells whoever is watching where it has got to. Nothing here prints."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def report(activity: str) -> None:
    """Cheap enough to call for every batch of rows or column of an elimination."""
    watcher = _watcher.get()
    if watcher is not None:
        watcher(activity)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Within the block, this thread's reports go to the watcher."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
