"""This module opens a file or a pipe as lines of text that can be read more than once.

The reader needs several passes, since it finds the header and the column types before the data.
"""

from __future__ import annotations

import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from typing import IO, TextIO

from ..data.source import File, Path, is_file
from ..errors import PureregError
from ..support.caller import option
from .options import Reading

_KEPT_IN_MEMORY = 1 << 22


def path_or_descriptor(path: Path) -> Path | int:
    """The argument for `open`: the path itself, or standard input's descriptor for "-"."""
    if path != "-":
        return path
    if sys.stdin is None:
        raise PureregError("standard input is closed")
    return sys.stdin.fileno()


def open_text(file: File, reading: Reading, closing: ExitStack) -> Text:
    """Open the file as a `Text`.

    A file that is already open is read from its current position, and left open.
    """
    if not is_file(file):
        raise PureregError(
            f"expected a file or its path, not {type(file).__name__}; "
            "to fit data that are already in Python, use fit_formula"
        )
    if isinstance(file, str) and "\n" in file:
        raise PureregError("this is a file's text, not its path; pass io.StringIO(text)")
    skipped = reading.skipped_lines()
    if isinstance(file, (str, os.PathLike)):
        source = path_or_descriptor(file)
        closefd = file != "-"
        own = closing.enter_context(open(source, encoding=reading.encoding, closefd=closefd))  # noqa: SIM115
        is_regular = stat.S_ISREG(os.fstat(own.fileno()).st_mode)
        return Text(own, own if is_regular else None, own.encoding, skipped, closing)
    if not isinstance(file.read(0), str):
        raise PureregError("the file is open in binary mode; open it as text, or give its path")
    if reading.encoding != Reading.encoding:
        raise PureregError(f"{option('encoding')} has no effect on a file that is already open")
    # The caller may have turned off the translation of line ends.
    lines = chain.from_iterable(
        io.StringIO(line, None) if "\r" in line else (line,) for line in file
    )
    return Text(lines, None, getattr(file, "encoding", None) or "readable", skipped, closing)


class Text:
    """A file's lines, which can be read again.

    A `regular` file is rewound for each pass. Any other, such as a pipe, is copied as it is read.
    """

    latest_pass: Lines

    def __init__(
        self,
        lines: Iterable[str],
        regular: TextIO | None,
        encoding: str,
        skipped: Sequence[range],
        closing: ExitStack,
    ) -> None:
        self._regular = regular
        self._encoding = encoding
        self._skipped = skipped
        # An exhausted chain stays exhausted, whereas a terminal would wait for more input.
        self._unread = chain(lines)
        self._start = regular.tell() if regular else 0
        self._kept: IO[str] = regular or closing.enter_context(_temporary_file())

    def lines(self, is_last_pass: bool = False) -> Lines:
        """Start a new pass from the first line. An earlier pass can no longer be used."""
        self._kept.seek(self._start)
        source: Iterator[str] = iter(self._kept)
        if not self._regular:
            source = chain(source, self._unread if is_last_pass else self._copied())
        self.latest_pass = Lines(source, self._skipped, self._encoding)
        return self.latest_pass

    def share_read(self) -> float | None:
        """The share of the file that has been read, from 0 to 1.

        It is None for a pipe, an empty file, or a file that was already open."""
        if not self._regular or not (size := os.fstat(self._regular.fileno()).st_size):
            return None
        return min(1, self._regular.buffer.tell() / size)

    def _copied(self) -> Iterator[str]:
        for line in self._unread:
            self._kept.write(line)
            yield line


class Lines:
    """One pass over a `Text`. A skipped line is given as blank, so that line numbers stay right."""

    def __init__(self, source: Iterator[str], skipped: Sequence[range], encoding: str) -> None:
        self._source = source
        self._encoding = encoding
        self.skipped = skipped
        self.count = 0
        """The number of lines taken so far."""

    def take(self, count: int) -> list[str]:
        """The next lines, with their line ends. There are fewer only at the end of the file."""
        lines: list[str] = []
        try:
            lines.extend(islice(self._source, count))
        except UnicodeError as error:
            good = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
            cause = f"this is not {self._encoding} text"
            raise self._not_text(len(lines) + good.count(b"\n"), cause) from None
        if lines and not self.count:
            lines[0] = lines[0].lstrip("\ufeff")
        self._blank_out_skipped(lines)
        if "\0" in "".join(lines):
            good_lines = next(i for i, line in enumerate(lines) if "\0" in line)
            raise self._not_text(good_lines, "there is a NUL character, which text does not have")
        self.count += len(lines)
        return lines

    def skipped_up_to(self, last: int) -> int:
        """The number of skipped lines up to line `last`. Overlapping ranges count once."""
        count = done = 0
        for lines in sorted(self.skipped, key=lambda each: each.start):
            stop = min(lines.stop, last + 1)
            count += max(0, stop - max(lines.start, done))
            done = max(done, stop)
        return count

    def require_skipped_lines(self) -> None:
        """Refuse a `skip` range that starts past the end. Call this after the last line."""
        for lines in self.skipped:
            if lines.start > self.count:
                raise PureregError(
                    f"{option('skip')} names line {lines.start}, "
                    f"but the file ends with line {self.count}"
                )

    def _blank_out_skipped(self, lines: list[str]) -> None:
        first, end = self.count + 1, self.count + 1 + len(lines)
        for skipped in self.skipped:
            for number in range(max(first, skipped.start), min(end, skipped.stop)):
                lines[number - first] = "\n"

    def _not_text(self, good_lines: int, cause: str) -> PureregError:
        return PureregError(
            f"line {self.count + good_lines + 1}: {cause}. If the file is in an encoding such as "
            f"cp1252 or utf-16, give {option('encoding')}; a spreadsheet (xlsx, xls, ods) or "
            "another binary file must be saved as CSV first"
        )


def _temporary_file() -> IO[str]:
    """A temporary file that stays in memory while small, and is never left behind on disk."""
    # This is slow to load, and needed only for a pipe or a file that was already open.
    from tempfile import SpooledTemporaryFile

    return SpooledTemporaryFile(
        _KEPT_IN_MEMORY, "w+", encoding="utf-8", errors="surrogatepass", newline="\n"
    )
