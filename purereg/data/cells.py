"""This module converts a column's cells, which may be any Python values, to a typed column."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from datetime import date

from ..errors import CellError
from ..support.formatting import quoted
from .column import Column, Dates, Levels, Numbers, Variable, rows_where
from .dates import to_dates
from .input_rounding import Rounding
from .levels import as_numerals, to_levels
from .missing import is_missing
from .number_text import parse_numbers
from .numbers import to_numbers

Cells = Sequence[object]
"""Cells are a list of values, or a column that already has its type."""

_STAND_INS = {"number": 0, "date": date(1970, 1, 1), "text": ""}


def column_of(
    variable: Variable, cells: Cells, known: Collection[str], floats_from: Rounding
) -> Column:
    """Convert the cells to numbers, dates or levels, according to the variable's kind.

    A label in `known` is accepted as a level, even if it looks like a missing value. `floats_from`
    is the precision that the floats had at their source, such as a float32 array.
    """
    if variable.kind == "number":
        return _as_numbers(cells, floats_from)
    if variable.kind == "date":
        return _as_dates(cells)
    if isinstance(cells, Levels):
        return cells
    levels = to_levels(cells, known)
    if not variable.is_declared:
        for row, (cell, label) in enumerate(zip(cells, levels.labels)):
            if not isinstance(cell, str) and label not in known:
                raise CellError(row, f"{quoted(cell)} is not text, as the rest of the column is")
    return as_numerals(levels, known) if variable.is_by_value else levels


def without_gaps(
    variable: Variable, cells: Cells, known: Collection[str]
) -> tuple[Cells, list[int]]:
    """Return the cells with a stand-in for each missing value, and the rows of the stand-ins."""
    if isinstance(cells, (Numbers, Levels)):
        return cells, []
    gaps = [is_missing(cell, known) for cell in cells]
    stand_in = _STAND_INS[variable.kind]
    if variable.kind == "number" and any(isinstance(cell, float) for cell in cells):
        stand_in = 0.0  # A column of floats alone converts more quickly.
    return [stand_in if is_gap else cell for cell, is_gap in zip(cells, gaps)], rows_where(gaps)


def _as_numbers(cells: Cells, floats_from: Rounding) -> Numbers:
    if type(cells) is list:
        return to_numbers(cells, floats_from)
    if isinstance(cells, Dates):
        raise CellError(0, "expected a number, not a date")
    if isinstance(cells, Numbers):
        return cells
    if isinstance(cells, Levels):
        # A file's categories may be numbers, such as doses.
        column, missing = parse_numbers(cells.labels, ".")
        if missing:
            raise CellError(missing[0], f"{quoted(cells[missing[0]])} is text, not a number")
        return column
    return to_numbers(cells, floats_from)


def _as_dates(cells: Cells) -> Dates:
    """Convert to dates. A bare number is refused, since 2023 is more likely a year than a day."""
    if isinstance(cells, Dates):
        return cells
    if isinstance(cells, Numbers):
        raise CellError(0, "expected a date, not a number")
    return to_dates(cells)
