"""This module tells a header from titles, comments and data in the first rows of a file.

layout.py makes a `FirstRows` for each candidate separator.
"""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..data.date_text import looks_like_date
from ..data.missing import SPREADSHEET_ERROR, Missing
from ..data.names import folded
from ..data.numerals import is_grouped, is_numeral, is_truth
from .splitting import height_of, rows_of

_ROWS_COMPARED = 20
_YEAR = re.compile(r"(19|20)\d\d")


class RawRow(NamedTuple):
    """One of the file's first rows, as text. It has at least one filled cell."""

    line: int
    last_line: int
    cells: list[str]
    """The cells without surrounding spaces, and without trailing empty cells."""
    width: int
    """The number of cells, counting trailing empty ones."""
    is_comment: bool
    is_quoted: bool
    """Whether the row's first cell is in quotes."""


class FirstRows:
    """The first rows of a file, split at one separator.

    A cell is a *value* (a number, a date or a Boolean), or missing, or else a *word*. A row is
    *full* if it has at least the usual number of cells.
    """

    def __init__(
        self, lines: Sequence[str], separator: str, missing: Missing, decimal: str | None
    ) -> None:
        self.separator = separator
        self._missing = missing
        self._commas_may_cut_numbers = separator == "," and decimal != "."
        self.rows = list(self._rows(lines))
        # Titles and comments come first, so the lower half shows what the data are like.
        lower = self.rows[len(self.rows) // 2 :]
        lengths = Counter(len(row.cells) for row in lower)
        self._usual_length = max(lengths, key=lengths.__getitem__, default=0)
        self.typical = [row for row in lower if len(row.cells) == self._usual_length]
        self.holds_values = self.holding_values()

    def holding_values(self, header: RawRow | None = None) -> tuple[bool, ...]:
        """For each column, whether it has mostly values in the typical rows other than `header`."""
        names = header and header.cells
        rows = [row.cells for row in self.typical[-_ROWS_COMPARED:] if row.cells != names]
        return tuple(map(self._is_mostly_values, zip(*rows)))

    def is_word(self, cell: str) -> bool:
        """Whether the cell is neither a value nor missing, and so could be a column's name."""
        return not (self._missing.or_usual(cell) or is_value(cell))

    def row_naming(self, wanted: Collection[str]) -> RawRow | None:
        """The row above the data that has the most of the wanted names. None if no row has any."""
        naming: list[RawRow] = []
        for row in self.rows:
            if any(map(self.is_word, cells_among(row, wanted))) and not self.is_data(row):
                naming.append(row)
            elif any(map(self._is_full, naming)) and not row.is_comment:
                break  # The rows below a full header have begun.

        def merits(row: RawRow) -> tuple[int, bool, bool]:
            return len(cells_among(row, wanted)), self._is_full(row), not row.is_comment

        return max(naming, key=merits, default=None)

    def first_full_row(self) -> RawRow:
        """The first row that is neither a title nor a comment."""
        plain = [row for row in self.rows if not row.is_comment]
        full = (row for row in plain if self._is_full(row) or self.is_one_short(row))
        return next(full, self.rows[0])

    def first_row_of_words(self) -> RawRow | None:
        """The first full row with no number, date or Boolean, or None if data come before it."""
        for row in self.rows:
            if self._is_full(row) and not row.is_comment:
                if self.is_data(row):
                    return None
                if not any(map(is_value, row.cells)):
                    return row
        return None

    def first_data_row(self) -> RawRow:
        """The row where the data begin in a file without a header.

        A short row counts as data, and not as a title, if any of its cells is not a word.
        """
        full = self.first_full_row()
        above = (row for row in self.rows if row.line < full.line)
        return next(filter(self._begins_data, above), full)

    def _begins_data(self, row: RawRow) -> bool:
        if row.is_comment:  # A label such as #1 makes a row of data look like a comment.
            return self._is_full(row) and self.is_data(row)
        return not all(map(self.is_word, row.cells))

    def has_word_above_values(self, row: RawRow) -> bool:
        """Whether the row has a word above a column of values, as a header does."""
        return any(
            holds and self.is_word(cell) for cell, holds in zip(row.cells, self.holds_values)
        )

    def is_data(self, row: RawRow) -> bool:
        """Whether the row has values or missing marks, and words only above columns of words."""
        values = [cell for cell in row.cells if cell and not self.is_word(cell)]
        if not values or self.has_word_above_values(row):
            return False
        # Rising years beside a word are a header, as in country,2019,2020.
        are_years = all(map(_YEAR.fullmatch, values)) and values == sorted(set(values))
        return not (are_years and 1 < len(values) < len(row.cells))

    def is_one_short(self, top: RawRow) -> bool:
        """Whether `top` is a header that lacks a name for a first column of row labels.

        R's write.table writes such a header, with one cell fewer than the rows below it.
        """
        body, width = self.below(top), len(top.cells) + 1
        if not all(len(row.cells) <= width <= row.width for row in body):
            return False
        labels = [row.cells[0] for row in body]
        if len(set(labels)) < len(labels) or self.is_data(top):
            return False
        are_full = [len(row.cells) == width for row in body]
        if top.is_quoted and all(row.is_quoted for row in body):
            return any(are_full)
        # Without quotes, the spare cell could come from a decimal comma or a label of two words.
        if self._commas_may_cut_numbers or len(top.cells) == 1 or not body:
            return False
        return all(are_full) and all(label.isdigit() or self.is_word(label) for label in labels)

    def below(self, top: RawRow) -> list[RawRow]:
        """The rows after `top`."""
        return [row for row in self.rows if row.line > top.line]

    def _is_mostly_values(self, cells: Sequence[str]) -> bool:
        others = [cell for cell in cells if not is_value(cell)]
        return len(cells) - len(others) > sum(map(self.is_word, others))

    def _is_full(self, row: RawRow) -> bool:
        return len(row.cells) >= self._usual_length

    def _rows(self, lines: Sequence[str]) -> Iterator[RawRow]:
        line = 1

        def uncommented() -> Iterator[str]:
            # Drop a comment's quotes, which could swallow the lines below. Drop its "# " too,
            # because NumPy writes its header as a comment.
            for number, text in enumerate(lines, 1):
                is_comment = number == line and self._is_comment(text)
                yield re.sub(r"^# +", "", text.replace('"', "")) if is_comment else text

        # A csv error is ignored here, because `Chunk.split` raises it again with its line number.
        with rows_of(uncommented(), self.separator) as rows, suppress(csv.Error):
            for row in rows:
                cells = [cell.strip() for cell in row]
                while cells and not cells[-1]:
                    cells.pop()
                text, last_line = lines[line - 1], line + height_of(row) - 1
                if cells:
                    is_quoted = text.lstrip().startswith('"')
                    yield RawRow(
                        line, last_line, cells, len(row), self._is_comment(text), is_quoted
                    )
                line = last_line + 1

    def _is_comment(self, text: str) -> bool:
        first_cell = text.split(self.separator)[0].strip()
        is_mark = first_cell in self._missing or SPREADSHEET_ERROR.fullmatch(first_cell)
        return text.startswith("#") and not is_mark


def is_value(cell: str) -> bool:
    """Whether the cell is a number, a date or a Boolean."""
    if cell.isalpha():  # This is the quick answer for a single word.
        return is_truth(cell)
    return is_numeral(cell) or looks_like_date(cell) or is_grouped(cell)


def cells_among(row: RawRow, names: Collection[str]) -> set[str]:
    """The row's cells that match one of the names, ignoring case."""
    sought = set(map(folded, names))
    return {cell for cell in row.cells if cell and folded(cell) in sought}
