"""A run of whole records, and its split into cells."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from itertools import accumulate, compress
from typing import NamedTuple

from ..errors import PureregError
from .header import Header


class Cells(NamedTuple):
    columns: Sequence[Sequence[str]]
    lines: Sequence[int]


class Chunk(NamedTuple):
    """Text that begins and ends with a record, so that any process can read it alone."""

    first_line: int
    text: str

    def split(self, header: Header) -> Cells:
        """The columns, without the empty rows, and the line on which each row begins."""
        width = len(header.names)
        rows, lines = self._records(header.separator)
        if set(map(len, rows)) == {width}:
            columns = list(zip(*rows))
            if width == 1 or all(map(str.strip, columns[0])):
                return Cells(columns, lines)
        keep = [bool("".join(row).strip()) or (width == 1 and row == [""]) for row in rows]
        rows, lines = list(compress(rows, keep)), list(compress(lines, keep))
        # A spare empty cell is a trailing separator, unless a split number may have pushed it out.
        may_be_shifted = len(set(map(len, rows))) > 1 and not all(
            row[width - 1].strip() for row in rows if len(row) == width
        )
        for row, line in zip(rows, lines):
            extra = row[width:]
            if len(row) < width or "".join(extra).strip() or (extra and may_be_shifted):
                cause = f"{len(row)} cell{'s' * (len(row) > 1)}, but the header has {width}"
                if extra and header.separator == ",":
                    cause += "; is there a decimal comma or a thousands separator without quotes?"
                raise PureregError(f"line {line}: ragged row: {cause}")
        return Cells(list(zip(*rows))[:width] or [()] * width, lines)

    def _records(self, separator: str) -> tuple[list[list[str]], Sequence[int]]:
        source = self.text.split("\n")
        reader = csv.reader(
            [line + "\n" for line in source] if '"' in self.text else source,
            delimiter=separator,
            skipinitialspace=True,
        )
        rows: list[list[str]] = []
        try:
            rows.extend(reader)
        except csv.Error as error:
            line = self._starts(rows)[-1]
            raise PureregError(f"line {line}: {error}; is a quote left open?") from None
        # The text ends with a line break, so the last record is empty unless a quote is open.
        if rows.pop():
            raise PureregError(f"line {self._starts(rows)[-1]}: a quote is never closed")
        if len(rows) == len(source) - 1:
            return rows, range(self.first_line, self.first_line + len(rows))
        return rows, self._starts(rows)[:-1]

    def _starts(self, rows: Sequence[Sequence[str]]) -> list[int]:
        heights = (1 + "".join(row).count("\n") for row in rows)
        return list(accumulate(heights, initial=self.first_line))
