"""This module splits lines of text into rows of cells, as CSV or at runs of spaces.

Header detection and chunk parsing both split through this file, so they agree.
"""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from threading import RLock

from ..support.limits import MAX_CELL_LENGTH

SPACES = " "
"""The separator that stands for any run of spaces and tabs."""

# A quote within quotes is doubled or, as R writes it, escaped.
_BETWEEN_SPACES = re.compile(r'"((?:\\"|""|[^"])*)"(?![^ \t\n])|([^ \t\n]+)')


@contextmanager
def rows_of(lines: Iterable[str], separator: str) -> Iterator[Iterator[list[str]]]:
    """An iterator over the rows, which raises `csv.Error` at a cell that is too long.

    A quoted cell may span lines, unless the separator is `SPACES`. The caller must detect stray and
    unclosed quotes.

    >>> with rows_of(['1  "a b"\\t2'], SPACES) as rows:
    ...     list(rows)
    [['1', 'a b', '2']]
    """
    if separator == SPACES:
        yield map(_split_at_spaces, lines)
        return
    with _LONG_CELLS:
        yield csv.reader(lines, delimiter=separator, skipinitialspace=True)


class _LongCells:
    """Raises the csv module's limit on a cell's length while any thread is reading.

    The limit is global, so the first thread to enter raises it, and the last to leave restores it.
    """

    def __init__(self) -> None:
        self._lock = RLock()
        self._readers = 0
        self._usual_limit = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._readers:
                self._usual_limit = csv.field_size_limit(MAX_CELL_LENGTH)
            self._readers += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._readers -= 1
            if not self._readers:
                csv.field_size_limit(self._usual_limit)


_LONG_CELLS = _LongCells()


def cells_of_line(line: str, separator: str) -> list[str]:
    """The cells of one line, parsed alone. If its quotes do not pair up, they are ignored."""
    text = line.replace('"', "") if line.count('"') % 2 else line
    with rows_of([text], separator) as rows, suppress(csv.Error):
        return next(rows, [])
    return []


def height_of(row: list[str]) -> int:
    """The number of lines that the row was written on."""
    return 1 + "".join(row).count("\n")


def _split_at_spaces(line: str) -> list[str]:
    if '"' not in line and line.isascii():
        return line.split()
    return [
        bare or inside.replace('""', '"').replace('\\"', '"')
        for inside, bare in _BETWEEN_SPACES.findall(line)
    ]
