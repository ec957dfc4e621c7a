"""This module cuts a file into chunks of complete rows, and a chunk into columns of cells.

`Sheet` reads a file this way, so that memory stays bounded and processes can share the work.
"""

from __future__ import annotations

import csv
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, repeat
from typing import NamedTuple

from ..data.number_text import ungrouped
from ..errors import PureregError
from ..support.caller import option
from ..support.formatting import counted
from .first_rows import is_value
from .header import Header
from .lines import Lines
from .other_lines import advice_on_skipping
from .splitting import SPACES, cells_of_line, height_of, rows_of


class CellGrid(NamedTuple):
    """A chunk's cells as they were written, by columns, and the line on which each row begins."""

    columns: Sequence[Sequence[str]]
    lines: Sequence[int]
    continuing_lines: int = 0
    """The number of extra lines taken up by quoted cells that contain line breaks."""


class Chunk(NamedTuple):
    """A run of complete rows as text, which a process can parse without the rest of the file."""

    first_line: int
    text: str
    skipped: Sequence[range] = ()

    def split(self, header: Header) -> CellGrid:
        """The cells, without the empty rows and the thousands separators."""
        grid = self._grid(header)
        _refuse_repeated_header(grid, header)
        if header.thousands is None:
            return grid
        return grid._replace(columns=[ungrouped(each, header.thousands) for each in grid.columns])

    def _grid(self, header: Header) -> CellGrid:
        width = len(header.names)
        grid = self._plain_grid(header.separator, width)
        if grid is None:
            rows, lines = self._rows(header)
            if set(map(len, rows)) != {width}:
                return self._without_empty_rows(rows, lines, header)
            grid = CellGrid(list(zip(*rows)), lines, self._continuing_lines(rows))
        if all(map(str.strip, grid.columns[0])):  # A row whose first cell is filled is not empty.
            return grid
        return self._without_empty_rows(list(zip(*grid.columns)), grid.lines, header)

    def _plain_grid(self, separator: str, width: int) -> CellGrid | None:
        """The cells by `str.split`, which is fast. None if there are quotes or ragged rows."""
        if '"' in self.text or separator == SPACES:
            return None
        lines = self.text.split("\n")[:-1]
        if set(map(str.count, lines, repeat(separator))) != {width - 1}:
            return None
        cells = self.text[:-1].replace("\n", separator).split(separator)
        columns = [cells[position::width] for position in range(width)]
        return CellGrid(columns, range(self.first_line, self.first_line + len(lines)))

    def _continuing_lines(self, rows: Sequence[Sequence[str]]) -> int:
        return self.text.count("\n") - len(rows)

    def _rows(self, header: Header) -> tuple[list[list[str]], Sequence[int]]:
        """The rows as the csv module reads them, and the line on which each begins."""
        source = self.text.split("\n")
        rows: list[list[str]] = []
        with rows_of([line + "\n" for line in source], header.separator) as reader:
            try:
                rows.extend(reader)
            except csv.Error as error:
                line = self._start_lines(rows)[-1]
                raise PureregError(f"line {line}: {error}; is a quote left open?") from None
        # The text ends with a line break, so the last row is empty unless a quote is open.
        if rows.pop():
            raise PureregError(f"line {self._start_lines(rows)[-1]}: a quote is never closed")
        if len(rows) == len(source) - 1:
            return rows, range(self.first_line, self.first_line + len(rows))
        starts = self._start_lines(rows)
        for start, stop in zip(starts, starts[1:]):
            written = source[start - self.first_line : stop - self.first_line]
            if _has_swallowed_rows(written, header):
                raise PureregError(
                    f"line {start}: a stray quote joins this row to the next; remove it"
                )
        return rows, starts[:-1]

    def _start_lines(self, rows: Sequence[list[str]]) -> list[int]:
        """The line on which each row begins, and the line after the last."""
        return list(accumulate(map(height_of, rows), initial=self.first_line))

    def _without_empty_rows(
        self, rows: Sequence[Sequence[str]], lines: Sequence[int], header: Header
    ) -> CellGrid:
        """The grid of these rows, without empty rows and without trailing empty cells."""
        width = len(header.names)
        if width == 1:
            by_line = self._rows_of_one_column(rows, lines)
        else:
            by_line = {line: row for line, row in zip(lines, rows) if "".join(row).strip()}
        _require_width(by_line, header)
        columns = list(zip(*by_line.values()))[:width]
        return CellGrid(columns or [()] * width, list(by_line), self._continuing_lines(rows))

    def _rows_of_one_column(
        self, rows: Sequence[Sequence[str]], lines: Sequence[int]
    ) -> dict[int, Sequence[str]]:
        """The rows of a one-column file, by line number.

        A spreadsheet saves a missing value there as a blank line, so blank lines are kept unless
        they end the file.
        """
        is_quoted = '"' in self.text  # A quoted "" is a missing value, even at the end.
        filled = (line for line, row in zip(lines, rows) if any(row) or (row and is_quoted))
        last = max(filled, default=0)
        return {
            line: row or [""]
            for line, row in zip(lines, rows)
            if line <= last and not any(line in skipped for skipped in self.skipped)
        }


def chunks_of(lines: Lines, header: Header, size: int) -> Iterator[Chunk]:
    """The remaining lines in chunks of about `size` lines, each ending at the end of a row."""
    while taken := lines.take(size):
        first_line = lines.count - len(taken) + 1
        # In a one-column file a blank line is a missing value, unless it ends the file. Read on, so
        # that only the last chunk can end with one.
        while len(header.names) == 1 and taken[-1].isspace() and (more := lines.take(1)):
            taken += more
        text = "".join(taken)
        if _may_end_within_quotes(text, header.separator):
            text += "".join(_rest_of_row(taken, lines, header.separator))
        yield Chunk(first_line, text.removesuffix("\n") + "\n", lines.skipped)
    lines.require_skipped_lines()


def _may_end_within_quotes(text: str, separator: str) -> bool:
    """Whether the text may end inside a quoted cell.

    That is possible only if its last quote could open a cell or be the second of a doubled pair.
    """
    before, quote, _ = text.rpartition('"')
    if not quote or separator == SPACES:
        return False
    return not before or before.endswith((separator, " ", "\n", '"'))


def _rest_of_row(taken: list[str], lines: Lines, separator: str) -> list[str]:
    """The further lines needed to close a quoted cell that is still open at the end of `taken`."""
    rest: list[str] = []
    is_row_open = False

    def source() -> Iterator[str]:
        nonlocal is_row_open
        yield from taken[:-1]
        is_row_open = True
        yield taken[-1]
        while is_row_open and (more := lines.take(1)):
            rest.extend(more)
            yield more[0]

    # A csv error is ignored here, because `Chunk.split` raises it again with its line number.
    with rows_of(source(), separator) as rows, suppress(csv.Error):
        for _ in rows:
            is_row_open = False
    return rest


def _has_swallowed_rows(written: Sequence[str], header: Header) -> bool:
    """Whether the lines of one parsed row look like several rows of data.

    That happens when two stray quotes, such as ditto marks, make one cell of all between them.
    """
    if len(written) == 1:
        return False
    return sum(header.reads_as_row(cells_of_line(line, header.separator)) for line in written) > 1


def _refuse_repeated_header(grid: CellGrid, header: Header) -> None:
    """Refuse a repeat of a header such as country,2019,2020, which would be read as data.

    A header that has only numbers is not looked for, since a real row may equal it.
    """
    words = [j for j, name in enumerate(header.names) if name and not is_value(name)]
    if not header.has_names or not words or not header.reads_as_row(header.names):
        return
    rows = list(zip(grid.lines, zip(*grid.columns)))
    for line, row in rows:
        if header.has_same_names(row):
            advice = advice_on_skipping(line, rows, header)
            raise PureregError(f"line {line} repeats the header. {advice}")


def _require_width(by_line: dict[int, Sequence[str]], header: Header) -> None:
    """Refuse a row that has more or fewer cells than the header."""
    width, rows = len(header.names), by_line.values()
    # An extra empty cell is usually just a trailing separator. But if other rows end in a missing
    # value, a number split at its comma may have pushed such a value past the last column.
    may_be_shifted = any(len(row) == width and not row[-1].strip() for row in rows)
    for line, row in by_line.items():
        spare = row[width:]
        if len(row) >= width and not "".join(spare).strip() and not (spare and may_be_shifted):
            continue
        expected = f"the header on line {header.line}" if header.has_names else "the table"
        advice = advice_on_skipping(line, by_line.items(), header)
        if spare and header.separator == "," and any(map(is_value, row)):
            advice = f"{_advice_on_commas(len(row), width)}. {advice}"
        cells = counted(len(row), "cell")
        raise PureregError(
            f"line {line}: ragged row: {cells}, but {expected} has {width}. {advice}"
        )


def _advice_on_commas(cells: int, width: int) -> str:
    question = "Is there a decimal comma or a thousands separator without quotes?"
    if width == 1:
        return f"{question} For decimal commas, give {option('decimal', ',')}"
    if cells == width + 1:
        return (
            f"{question} If every row begins with a name of its own, give {option('decimal', '.')}"
        )
    return f"{question} If so, save the numbers without it"
