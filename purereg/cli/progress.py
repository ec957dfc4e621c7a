"""One line of progress on a terminal's standard error, and nothing anywhere else."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from ..table import Reader

QUIET_SECONDS, REFRESH_SECONDS = 0.5, 0.2


@contextmanager
def progress(reader: Reader, wanted: bool = True) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each chunk. The line is wiped at the end."""
    due, shown = monotonic() + QUIET_SECONDS, ""

    def update() -> None:
        nonlocal due, shown
        if wanted and monotonic() >= due and sys.stderr.isatty():
            share = reader.share_read()
            shown = f"{reader.rows_read:,} rows" + ("" if share is None else f", {share:.0%}")
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)
            due = monotonic() + REFRESH_SECONDS

    try:
        yield update
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
