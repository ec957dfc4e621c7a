"""This module runs a candidate's process once, with limits on its time and on its output."""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from tempfile import TemporaryFile
from threading import Thread
from time import monotonic
from typing import IO, Literal, NamedTuple

from ...errors import PureregError
from ...support.formatting import quoted

_LONGEST_LINE = 1 << 16
_KEPT_OF_ERRORS = 2000
# A candidate that has answered every case gets this many seconds to end, as does each pipe.
_GRACE = 1.0
_POLL = 0.005
_TASKKILL_SECONDS = 5.0

Ending = Literal["exit", "silence", "flood"]


class Run(NamedTuple):
    """A record of what a candidate wrote and how its process ended."""

    lines: list[str]
    """The lines of standard output that are not blank."""
    ending: Ending
    status: int
    errors: str
    """The last part of what the candidate wrote on standard error."""
    seconds: float


class _Listener:
    """Reads a candidate's two pipes in threads, so that neither fills, and keeps limited text."""

    def __init__(self, out: IO[bytes], err: IO[bytes], sent: Sequence[str]) -> None:
        # An answer may hold a prediction for each row, so its limit grows with the case.
        self._longest_line = _LONGEST_LINE + 4 * max(map(len, sent), default=0)
        self.lines: list[str] = []
        self.errors = b""
        self.is_flooded = False
        self.last_heard = monotonic()
        self._threads = [
            Thread(target=self._read_lines, args=(out, len(sent)), daemon=True),
            Thread(target=self._read_errors, args=(err,), daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def _read_lines(self, pipe: IO[bytes], expected: int) -> None:
        room = self._longest_line
        with pipe:
            while not self.is_flooded and (raw := pipe.readline(room)):
                room -= len(raw)
                self.is_flooded = not room
                if line := raw.decode("utf-8-sig", "replace").strip():
                    self.lines.append(line)
                    self.is_flooded |= len(self.lines) > expected
                    self.last_heard, room = monotonic(), self._longest_line

    def _read_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), _LONGEST_LINE):
                self.errors = (self.errors + chunk)[-_KEPT_OF_ERRORS:]

    def drain(self) -> None:
        """Wait briefly for the output that is still in the pipes."""
        for thread in self._threads:
            thread.join(_GRACE)


def run(command: Sequence[str], lines: Sequence[str], patience: float) -> Run:
    """Send the lines to a new process, and stop it if it is silent for `patience` seconds.

    The input ends after the last line, so even a candidate that never flushes will answer.
    """
    # Windows itself would look only for an .exe, and miss a solver.cmd on the PATH.
    program = shutil.which(command[0]) or command[0]
    start = monotonic()
    with TemporaryFile() as source:
        source.writelines(f"{line}\n".encode() for line in lines)
        source.seek(0)
        try:
            process = subprocess.Popen(
                [program, *command[1:]],
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise PureregError(f"cannot start {quoted(command[0])}: {error.strerror}") from None
    is_silent = False
    try:
        assert process.stdout
        assert process.stderr
        heard = _Listener(process.stdout, process.stderr, lines)
        while process.poll() is None and not heard.is_flooded and not is_silent:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL)
            wait = _GRACE if len(heard.lines) == len(lines) else patience
            is_silent = monotonic() - heard.last_heard > wait
    finally:
        _stop(process)
    heard.drain()
    ending: Ending = "silence" if is_silent else "exit"
    if heard.is_flooded:
        ending = "flood"
    errors = heard.errors.decode(errors="replace")
    return Run(list(heard.lines), ending, process.returncode, errors, monotonic() - start)


def _stop(process: subprocess.Popen[bytes]) -> None:
    """End the candidate and the processes that it started."""
    if sys.platform == "win32":
        if process.poll() is None:
            _try_taskkill(process.pid)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()  # The candidate itself must end even if its process tree could not be ended.
    process.wait()


def _try_taskkill(pid: int) -> None:
    """Ask Windows to end a tree of processes. A locked-down desktop may forbid taskkill."""
    with suppress(OSError, subprocess.TimeoutExpired):
        subprocess.run(
            ["taskkill", "/F", "/T", "/PID", str(pid)],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_TASKKILL_SECONDS,
        )
