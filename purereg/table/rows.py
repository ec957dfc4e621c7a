"""Lines of text, cut into rows of cells."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ..support.limits import MAX_CELL_LENGTH

SPACES = " "
"""As a separator, it stands for any run of spaces and tabs."""

# A quote within quotes is doubled or, as R writes it, escaped.
_BETWEEN_SPACES = re.compile(r'"((?:\\"|""|[^"])*)"(?![^ \t\n])|([^ \t\n]+)')


@contextmanager
def rows_of(lines: Iterable[str], separator: str) -> Iterator[Iterator[list[str]]]:
    """The rows, which raise `csv.Error` if one is malformed. A quoted cell may span lines.

    >>> with rows_of(['1  "a b"\\t2'], SPACES) as rows:
    ...     list(rows)
    [['1', 'a b', '2']]
    """
    if separator == SPACES:
        yield map(_split_at_spaces, lines)
        return
    # The csv module has one limit for the whole program, so it is put back afterwards.
    usual = csv.field_size_limit(MAX_CELL_LENGTH)
    try:
        yield csv.reader(lines, delimiter=separator, skipinitialspace=True)
    finally:
        csv.field_size_limit(usual)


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
