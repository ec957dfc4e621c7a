"""A file's lines, from the start as often as needed."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from typing import IO, TextIO

from ..errors import PureregError
from ..support.caller import option

_KEPT_IN_MEMORY = 1 << 22


class Text:
    """An open file. A pipe cannot go back, so what is read of it before the last pass is kept."""

    def __init__(self, file: TextIO, skipped: Sequence[range], closing: ExitStack) -> None:
        self._file = file
        self._skipped = skipped
        self._copy: IO[str] | None = None
        # Unlike the file, this stays at its end, where a terminal would wait for more.
        self._unread = chain(file)
        status = os.fstat(file.fileno())
        self._size = status.st_size
        if stat.S_ISREG(status.st_mode):
            self._start = file.tell()
        else:
            self._copy = closing.enter_context(_nameless_file())

    def lines(self, is_last_pass: bool = False) -> Lines:
        """A pass from the first line. It ends any earlier pass."""
        source: Iterator[str]
        if self._copy is None:
            self._file.seek(self._start)
            source = self._file
        else:
            self._copy.seek(0)
            source = chain(self._copy, self._unread if is_last_pass else self._copied(self._copy))
        return Lines(source, self._skipped, self._file.encoding)

    def share_read(self) -> float | None:
        """From 0 to 1, or None for a pipe."""
        if self._copy is not None or not self._size:
            return None
        return min(1, self._file.buffer.tell() / self._size)

    def _copied(self, copy: IO[str]) -> Iterator[str]:
        for line in self._unread:
            copy.write(line)
            yield line


class Lines:
    """One pass over a text. A skipped line comes blank, so that the others keep their numbers."""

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

    def require_skipped_lines(self) -> None:
        """At the end of the file: skipping a line that is not there was a mistake."""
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


def _nameless_file() -> IO[str]:
    """In memory while it is small. On disk it has no name, so nothing can leave it behind."""
    from tempfile import SpooledTemporaryFile  # Slow to load, and needed only for a pipe.

    return SpooledTemporaryFile(
        _KEPT_IN_MEMORY, "w+", encoding="utf-8", errors="surrogatepass", newline="\n"
    )
