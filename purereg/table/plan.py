"""This module decides how each used column is read: its type, date order and decimal mark.

`FileSource` makes this plan before the main pass, and parsing.py applies it to every chunk.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ..data.batch import Places
from ..data.column import Variable
from ..data.date_text import NO_DATES, ORDERS, narrowed, needs_order
from ..data.kinds import (
    LabelCounts,
    Use,
    are_numerals,
    fits_format,
    holds_truths,
    variable_of_texts,
)
from ..data.missing import Missing
from ..data.numerals import MAY_BE_THOUSANDS, mark_of
from ..data.source import KnownLabels, Wanted
from ..errors import PureregError
from ..support.caller import option
from .header import Header
from .sheet import Sheet
from .splitting import SPACES
from .usefulness import MOST_LABELS

_ENOUGH_VALUES = 200


class Field(NamedTuple):
    """Where a variable stands in the file, and how its cells are written there."""

    variable: Variable
    position: int
    may_be_levels: bool
    """Whether the model would also take the column as categorical."""
    holds_truths: bool
    date_ways: Sequence[str]
    """The ways to read a date that fit the column, if it holds dates."""
    known_levels: Collection[str]


class Plan(NamedTuple):
    """Everything that is needed to parse a chunk of the file."""

    header: Header
    fields: tuple[Field, ...]
    mark: str | None
    """The decimal mark, or None if the numeric columns leave it ambiguous."""
    missing: Missing
    seeks_totals: bool
    weights: Collection[str]
    """The weight columns, in which a totals row need not hold a sum."""

    @property
    def places(self) -> Places:
        return Places(self.header.labels, is_file=True)


def make_plan(
    sheet: Sheet, wanted: Wanted, known: KnownLabels, seeks_totals: bool, weights: Collection[str]
) -> Plan:
    """The plan for the wanted columns. It reads ahead as far as is needed to decide them."""
    names: dict[int, list[str]] = {}
    for name in wanted:
        names.setdefault(sheet.header.find(name), []).append(name)

    def is_enough(position: int, counts: LabelCounts) -> bool:
        is_declared = any(wanted[name] == "levels" for name in names[position])
        if is_declared and sheet.reading.numeric_levels != "text" and are_numerals(counts):
            # Read on: after one word, the levels would be compared as written, not by value.
            return len(counts) >= MOST_LABELS
        return sum(counts.values()) >= _ENOUGH_VALUES

    found = {
        name: _field(sheet, name, position, wanted[name], counts, known.get(name, ()))
        for position, counts in sheet.survey(names, is_enough)
        for name in names[position]
    }
    fields = tuple(_with_date_order(sheet, found[name]) for name in wanted)
    _require_use_of_date_format(sheet.reading.date_format, fields)
    mark = sheet.reading.decimal_mark() or _decimal_mark(sheet, fields)
    return Plan(sheet.header, fields, mark, sheet.missing, seeks_totals, weights)


def _field(
    sheet: Sheet,
    name: str,
    position: int,
    use: Use | Variable,
    counts: LabelCounts,
    known: Collection[str],
) -> Field:
    given, earlier = sheet.reading.date_format, sheet.earlier.date_format
    if isinstance(use, Variable):
        variable = use
    else:
        variable = variable_of_texts(name, use, counts, given or earlier)
        if sheet.reading.numeric_levels == "text":
            variable = variable._replace(is_by_value=False)
    ways = _date_ways(counts, given, earlier) if variable.kind == "date" else ()
    has_truths = variable.kind == "number" and holds_truths(counts)
    return Field(variable, position, use == "anything", has_truths, ways, known)


def _date_ways(counts: LabelCounts, given: str | None, earlier: str | None) -> Sequence[str]:
    """The date formats to try on a column.

    A format that the user has `given` is the only one for a column that it fits. The `earlier`
    format, from a fitted model, is tried beside the usual ones.
    """
    if given and given != NO_DATES and (fits_format(counts, given) or not counts):
        return [given]
    if earlier and earlier != NO_DATES:
        return [*ORDERS, earlier]
    return ORDERS


def _with_date_order(sheet: Sheet, field: Field) -> Field:
    """The field with its date formats narrowed, by reading on while several orders fit."""
    if field.variable.kind != "date":
        return field
    ways = field.date_ways
    grids = sheet.grids()
    while len(ways) > 1 and (grid := next(grids, None)):
        texts = dict.fromkeys(sheet.values_in(grid.columns[field.position]))
        if texts and not any(map(needs_order, texts)):
            break
        ways = narrowed(ways, texts)
    return field._replace(date_ways=ways)


def _require_use_of_date_format(date_format: str | None, fields: Iterable[Field]) -> None:
    if date_format in (None, NO_DATES):
        return
    if not any(date_format in field.date_ways for field in fields):
        raise PureregError(
            f"{option('date_format', date_format)} fits none of the columns that may hold dates. "
            "It must match a whole cell, including the time if the cell has one"
        )


def _decimal_mark(sheet: Sheet, fields: Iterable[Field]) -> str | None:
    """The decimal mark of the numeric columns, or None if it is ambiguous.

    1,234 and 1.234 could each have a thousands separator, so another number must show the mark.
    """
    positions = [field.position for field in fields if field.variable.kind == "number"]
    if sheet.header.separator == ",":
        # With commas as separators the mark is a point, unless the first numbers contain commas.
        first = next(sheet.grids())
        if not any("," in "".join(first.columns[position]) for position in positions):
            return "."
    if not positions:
        return None
    ambiguous: set[int] = set()
    for grid in sheet.grids(having=has_mark):
        marked = [position for position in positions if has_mark("".join(grid.columns[position]))]
        votes: Counter[str] = Counter()
        for position in marked:
            votes.update(_unambiguous_marks(sheet.values_in(grid.columns[position])))
        if votes:
            return max(".,", key=votes.__getitem__)
        ambiguous.update(marked)
    # In a file separated by tabs or spaces, a column with a point in every cell was probably
    # written by printf, so the point is read as a decimal point.
    is_printed = sheet.header.separator in ("\t", SPACES)
    return "." if is_printed and any(_has_only_points(sheet, j) for j in ambiguous) else None


def has_mark(text: str) -> bool:
    """Whether the text has a point or a comma, which could be a decimal mark."""
    return "." in text or "," in text


def _has_only_points(sheet: Sheet, position: int) -> bool:
    cells = (cell for grid in sheet.grids() for cell in sheet.values_in(grid.columns[position]))
    return all("." in cell for cell in cells)


def _unambiguous_marks(texts: Iterable[str]) -> list[str]:
    """The decimal mark of each number whose mark cannot be a thousands separator."""
    marks = (mark_of(text) for text in texts if not MAY_BE_THOUSANDS.fullmatch(text))
    return [mark for mark in marks if mark]
