"""This module shows one line of progress on standard error, but only if that is a terminal."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from ..support.progress import watching

QUIET_SECONDS, REFRESH_SECONDS = 0.5, 0.2


@contextmanager
def showing_progress(wanted: bool = True) -> Iterator[None]:
    """Show the progress that the work in the block reports, and erase the line at the end."""
    due, width = monotonic() + QUIET_SECONDS, 0

    def show(activity: str) -> None:
        nonlocal due, width
        if wanted and monotonic() >= due and sys.stderr.isatty():
            width = max(width, len(activity))
            print(f"\r{activity:{width}}", end="", file=sys.stderr, flush=True)
            due = monotonic() + REFRESH_SECONDS

    try:
        with watching(show):
            yield
    finally:
        if width:
            print(f"\r{' ' * width}\r", end="", file=sys.stderr, flush=True)
