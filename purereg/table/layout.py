"""This module detects a file's separator, and finds its header below any title or comments.

`Sheet` calls `find_header` once, when the file is opened.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..data.missing import Missing
from ..data.names import folded
from ..data.number_text import ungrouped
from ..data.numerals import SIGN, is_numeral
from ..errors import PureregError
from ..support.caller import option
from ..support.formatting import quoted
from .first_rows import FirstRows, RawRow, cells_among, is_value
from .header import MADE_UP_NAME, Header
from .lines import Lines
from .options import Reading
from .splitting import SPACES, cells_of_line

FIRST_LINES = 200
_SEPARATORS = ("\t", ";", ",", "|", SPACES)
"""The candidate separators. A tie goes to the earlier, which is less likely to be inside a cell."""

_DECLARATION = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n?', re.IGNORECASE)
_SEVERAL_CELLS = re.compile(rf'\d\.?[ \t;]+{SIGN}\.?\d|\s"[^"]*"')
"""Signs that a cell is really several: two numbers, or a space and then quoted text."""


class Sought(NamedTuple):
    """The column names that the caller has asked for, which help to find the header."""

    names: Collection[str]
    fitted: Collection[str] = ()
    """A fitted model's variables. A row that names them all is a header, even if it is numeric."""


class _Candidate(NamedTuple):
    """The header as it would be under one separator."""

    first_rows: FirstRows
    top: RawRow
    """The row of names; or, in a file that has none, the first row of data."""
    header: Header


def find_header(lines: Lines, sought: Sought, reading: Reading, missing: Missing) -> Header:
    """Try each separator, and keep the one under which the header and the rows agree best."""
    first_lines = _first_lines(lines)
    separator = reading.separating_character()
    if first_lines and (declared := _DECLARATION.fullmatch(first_lines[0])):
        first_lines[0], separator = "\n", separator or declared[1]
    separators = [separator] if separator else _possible_separators("".join(first_lines))
    attempts = (FirstRows(first_lines, each, missing, reading.decimal) for each in separators)
    candidates = [_candidate(each, sought, reading.header) for each in attempts if each.rows]
    if not candidates:
        raise PureregError("the file is empty")
    best = max(candidates, key=lambda candidate: _merits(candidate, sought))
    if not best.header.has_names and reading.header is None:
        _refuse_ambiguous_header(best, sought)
    spellings = Counter(map(folded, set(sought.names) if sought.fitted else ()))
    twins = frozenset(name for name, count in spellings.items() if count > 1)
    header = replace(best.header, thousands=reading.thousands_character(), case_sensitive=twins)
    if not separator and _is_one_column_with_decimal_commas(best, reading):
        # Splitting at any separator but the comma keeps each of these numbers in one cell.
        header = replace(header, separator=";", names=header.names[:1])
    _refuse_rows_above(first_lines, header)
    return header


def _first_lines(lines: Lines) -> list[str]:
    """The file's lines up to the FIRST_LINES-th that is neither blank nor skipped."""
    found: list[str] = []
    needed = FIRST_LINES
    while needed and (more := lines.take(needed)):
        found += more
        needed -= len(more) - more.count("\n")
    return found


def _possible_separators(text: str) -> list[str]:
    """The separators that occur in the text, and always the comma, for a file of one column."""
    present = {",", *filter(text.__contains__, _SEPARATORS)}
    if "\t" in present:
        present.add(SPACES)
    return [each for each in _SEPARATORS if each in present]


def _candidate(first_rows: FirstRows, sought: Sought, has_names: bool | None) -> _Candidate:
    top = _row_of_names(first_rows, sought, has_names)
    if top is None:
        return _without_names(first_rows)
    names = ("", *top.cells) if first_rows.is_one_short(top) else tuple(top.cells)
    holds_values = first_rows.holding_values(top)
    header = Header(first_rows.separator, names, top.line, top.last_line, holds_values)
    return _Candidate(first_rows, top, header)


def _row_of_names(first_rows: FirstRows, sought: Sought, has_names: bool | None) -> RawRow | None:
    """The header row, or None if there is none. `has_names` is the user's `header` option."""
    if has_names is False:
        return None
    if naming := first_rows.row_naming(sought.names):
        return naming
    full = first_rows.first_full_row()
    if has_names is None and not _holds_names(first_rows, full, sought):
        return None
    if cells_among(full, sought.names) or first_rows.is_one_short(full):
        return full
    # A row such as "Station,123" may stand above the header.
    return first_rows.first_row_of_words() or full


def _holds_names(first_rows: FirstRows, row: RawRow, sought: Sought) -> bool:
    """Whether the first full row is a header, when no wanted name has identified one."""
    if sought.fitted and len(cells_among(row, sought.fitted)) == len(sought.fitted):
        return True
    if first_rows.has_word_above_values(row) or first_rows.is_one_short(row):
        return True
    if any(map(MADE_UP_NAME.fullmatch, sought.names)):
        return False
    return _is_numbered_by_pandas(row) or not first_rows.is_data(row)


def _is_numbered_by_pandas(row: RawRow) -> bool:
    """Whether the row is pandas' default header 0,1,2, perhaps after an unnamed index."""
    names = row.cells if row.cells[0] else row.cells[1:]
    return len(row.cells) > 1 and names == [str(number) for number in range(len(names))]


def _without_names(first_rows: FirstRows) -> _Candidate:
    top = first_rows.first_data_row()
    usual_width = first_rows.typical[0].width
    width = max(len(row.cells) for row in first_rows.rows if row.width == usual_width)
    names = tuple(f"V{number}" for number in range(1, width + 1))
    header = Header(
        first_rows.separator,
        names,
        top.line,
        top.line - 1,
        first_rows.holds_values,
        has_names=False,
    )
    return _Candidate(first_rows, top, header)


class _Merits(NamedTuple):
    """How well a separator fits the file. The fields are compared in order."""

    names_found: int
    rows_agreeing: int
    """The number of rows of the header's width, or 0 if the separator splits nothing."""
    is_usual: bool
    """Whether the header names every column, or is quoted as R's is.

    If the separator splits nothing, this is true only for the comma.
    """
    finds_values: bool = False
    """Whether some column holds numbers or dates under this separator."""
    splits_cleanly: bool = False


def _merits(candidate: _Candidate, sought: Sought) -> _Merits:
    first_rows, top, header = candidate
    width = len(header.names)
    names_found = len(cells_among(top, sought.names)) if header.has_names else 0
    body = first_rows.below(top) if header.has_names else [top, *first_rows.below(top)]
    agreeing = sum(len(row.cells) <= width <= row.width for row in body)
    if first_rows.separator == SPACES and not agreeing:
        names_found = 0  # The matches may be pieces of a name, such as "Weight (kg)".
    if width == 1 or not agreeing:
        return _Merits(names_found, rows_agreeing=0, is_usual=first_rows.separator == ",")
    is_usual = len(top.cells) == width or top.is_quoted or not header.has_names
    is_clean = _splits_cleanly(top, first_rows.typical)
    return _Merits(names_found, agreeing, is_usual, any(first_rows.holds_values), is_clean)


def _splits_cleanly(top: RawRow, rows: Sequence[RawRow]) -> bool:
    """Whether no column looks like several joined, or like the mere gap between two tabs."""
    for name, *column in zip(top.cells, *(row.cells for row in rows)):
        if not name and not any(column):
            return False
        if all(_SEVERAL_CELLS.search(cell) and not is_value(cell) for cell in column):
            return False
    return True


def _is_one_column_with_decimal_commas(candidate: _Candidate, reading: Reading) -> bool:
    """Whether rows such as 1,5 are single numbers with a decimal comma.

    They are if the header has one name, or if there is no header and the decimal mark is a comma.
    """
    (first_rows, top, header), decimal = candidate, reading.decimal_mark()
    may_be_one_column = len(header.names) == 1 if header.has_names else decimal == ","
    if header.separator != "," or not may_be_one_column:
        return False
    cut = [",".join(row.cells) for row in [top, *first_rows.below(top)] if len(row.cells) > 1]
    numbers = ungrouped(cut, thousands) if (thousands := reading.thousands_character()) else cut
    return all(map(is_numeral, numbers)) and (bool(cut) or decimal == ",")


def _refuse_rows_above(first_lines: Sequence[str], header: Header) -> None:
    """Refuse data above the header, as in a sorted file. They would be mistaken for a title."""
    for line, text in enumerate(first_lines[: header.lines_above_rows], 1):
        if line == header.line or not header.reads_as_row(cells_of_line(text, header.separator)):
            continue
        if line > header.line:
            raise PureregError(
                f"line {header.line}: a stray quote joins rows to the header; remove it"
            )
        skip = option("skip", [f"1-{header.line - 1}"] if header.line > 2 else [1])
        if not header.has_names:
            raise PureregError(
                f"line {line} looks like data, but is a comment. Correct it, or give {skip}"
            )
        raise PureregError(
            f"line {line} looks like data, but the header is on line {header.line}. Move the "
            f"header up; or, if there are no observations above it, give {skip}"
        )


def _refuse_ambiguous_header(candidate: _Candidate, sought: Sought) -> None:
    """Refuse a first row that looks like data but has a cell that the user named as a column."""
    named = cells_among(candidate.top, sought.names)
    if named:
        raise PureregError(
            f"line {candidate.top.line} looks like data, but {quoted(min(named))} is one of its "
            f"cells. If it is the header, give {option('header', True)}; else give "
            f"{option('header', False)}, and name the columns as {candidate.header.listing()}"
        )
