"""From a column's cells, which may be any Python values, to a typed column."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ..errors import CellError
from ..support.formatting import quoted
from .column import Dates, Kind, Levels, Numbers, kind_of_column
from .dates import is_date, to_dates
from .levels import levels_of, to_levels
from .numbers import to_numbers
from .numerals import parse_numbers
from .words import require_words

Cells = Sequence[object]
"""A list of values, or a column that already has its type."""

_SAMPLE = 99


def kind_of(cells: Cells) -> Kind:
    """What most of the first cells are. Converting then refuses the others."""
    if isinstance(cells, (Numbers, Levels)):
        return kind_of_column(cells)
    if is_date(cells[0]):
        return "date"
    sample = cells[:_SAMPLE]
    texts = [cell for cell in sample if isinstance(cell, str)]
    return "text" if 2 * len(texts) > len(sample) else "number"


def as_numbers(cells: Cells) -> Numbers:
    if type(cells) is list:
        return to_numbers(cells)
    if isinstance(cells, Dates):
        raise CellError(0, "expected a number, not a date")
    if isinstance(cells, Numbers):
        return cells
    if isinstance(cells, Levels):
        # The categories may be numbers, such as doses.
        column, missing = parse_numbers(cells.labels, ".")
        if missing:
            raise CellError(missing[0], f"{quoted(cells[missing[0]])} is text, not a number")
        return column
    return to_numbers(cells)


def as_dates(cells: Cells) -> Dates:
    """A bare number is refused: 2023 is far more likely a year than the 2023rd day."""
    if isinstance(cells, Dates):
        return cells
    if isinstance(cells, Numbers):
        raise CellError(0, "expected a date, not a number")
    return to_dates(cells)


def as_quantities(cells: Cells) -> Numbers:
    """Numbers or dates, whichever the cells are."""
    return as_dates(cells) if kind_of(cells) == "date" else as_numbers(cells)


def as_levels(cells: Cells, known: Collection[str] = ()) -> Levels:
    """The cells as labels, whatever they are. `known` are the levels that have been met."""
    if isinstance(cells, Levels):
        return cells
    if isinstance(cells, Numbers):
        return Levels(levels_of(cells))
    return to_levels(cells, known)


def as_words(cells: Cells, known: Collection[str]) -> Levels:
    """The labels of a column that is categorical only because it holds text."""
    if isinstance(cells, Levels):
        return cells
    for row, cell in enumerate(cells):
        if not isinstance(cell, str):
            raise CellError(row, f"{quoted(cell)} is not text, as the rest of the column is")
    column = to_levels(cells, known)
    require_words(levels_of(column), known)
    return column
