"""One run of a candidate, with bounds on its time and its output."""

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
# Seconds for a candidate that has answered everything to end, and for its pipes to drain.
_GRACE = 1.0
_POLL = 0.005
_TASKKILL_SECONDS = 5.0

Ending = Literal["exit", "silence", "flood"]


class Run(NamedTuple):
    """What a candidate wrote, and how it ended."""

    lines: list[str]
    """Without the blank ones."""
    ending: Ending
    status: int
    errors: str
    """The end of what it wrote on standard error."""
    seconds: float


class _Listener:
    """Reads both pipes in threads, so that neither fills up, and keeps a bounded amount."""

    def __init__(self, out: IO[bytes], err: IO[bytes], sent: Sequence[str]) -> None:
        # Predictions make an answer grow with its case.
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
        """Wait a little for what is still in the pipes."""
        for thread in self._threads:
            thread.join(_GRACE)


def run(command: Sequence[str], lines: Sequence[str], patience: float) -> Run:
    """The input ends after the last line, so even a candidate that never flushes will answer."""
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
    process.kill()  # The candidate itself must end even if the attempt above failed.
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
