"""This module lets a command clean up when the system asks it to stop."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

# PyPy cannot tell that it was started with SIGHUP ignored, so there that signal is left as it is.
_SIGNALS = ("SIGTERM",) if sys.implementation.name == "pypy" else ("SIGTERM", "SIGHUP")


class Terminated(KeyboardInterrupt):
    """Unwinds the stack as Ctrl-C does, which stops child processes and removes temporary files."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


@contextmanager
def unwinding_on_termination() -> Iterator[None]:
    """Within the block, SIGTERM and SIGHUP raise `Terminated` if they have their default action.

    A signal that is ignored, as SIGHUP is under nohup, stays ignored.
    """
    numbers = [getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)]
    taken = []
    with suppress(ValueError):  # Only the main thread can handle signals.
        for number in numbers:
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, _terminate)
                taken.append(number)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def _terminate(number: int, _: object) -> NoReturn:
    raise Terminated(number)
