"""How each used column is to be read: its kind, the order of its dates, and the decimal mark."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from ..data.column import Use
from ..data.date_text import NO_DATES, ORDERS, narrowed, needs_order
from ..data.missing import Missing
from ..data.numerals import TRUTH, mark_of
from ..data.words import LabelCounts, fits_format, is_most, kind_of_texts
from ..errors import PureregError
from ..support.caller import option
from .header import Header
from .rows import SPACES
from .sheet import Sheet

FieldKind = Literal["number", "truth", "date", "text", "levels"]
"""A truth is TRUE or FALSE, as 1 or 0. Text was found to be words, and levels were declared so."""

_ENOUGH_VALUES = 200
_MAY_BE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


class Field(NamedTuple):
    """A column that is read."""

    name: str
    position: int
    kind: FieldKind
    use: Use
    date_ways: Sequence[str]
    """Those that fit the column, if it holds dates."""
    known_levels: Collection[str]


class Plan(NamedTuple):
    """All that parsing a chunk needs."""

    header: Header
    fields: tuple[Field, ...]
    mark: str | None
    """The decimal mark, or None if the used numbers do not show it."""
    missing: Missing
    seeks_totals: bool
    weights: Collection[str]
    """The columns that a totals row need not sum."""


def make_plan(
    sheet: Sheet, uses: Mapping[str, Use], seeks_totals: bool, weights: Collection[str]
) -> Plan:
    """Look at as many of the sheet's rows as it takes to settle how these columns are read."""
    names: dict[int, list[str]] = {}
    for name in uses:
        names.setdefault(sheet.header.find(name), []).append(name)
    found = {
        name: _field(sheet, name, position, uses[name], counts)
        for position, counts in sheet.survey(names, _has_enough_values)
        for name in names[position]
    }
    fields = tuple(_with_date_order(sheet, found[name]) for name in uses)
    _require_use_of_date_format(sheet.reading.date_format, fields)
    mark = sheet.reading.decimal or _decimal_mark(sheet, fields)
    return Plan(sheet.header, fields, mark, sheet.missing, seeks_totals, weights)


def _has_enough_values(_: int, counts: LabelCounts) -> bool:
    return sum(counts.values()) >= _ENOUGH_VALUES


def _field(sheet: Sheet, name: str, position: int, use: Use, counts: LabelCounts) -> Field:
    given, earlier = sheet.reading.date_format, sheet.precedent.conventions.date_format
    kind = _kind(use, counts, given or earlier)
    ways = _date_ways(counts, given, earlier) if kind == "date" else ()
    return Field(name, position, kind, use, ways, sheet.precedent.levels.get(name, ()))


def _date_ways(counts: LabelCounts, given: str | None, earlier: str | None) -> Sequence[str]:
    """A given format is for the columns that it fits. The fitted file's is only one more way."""
    if given and given != NO_DATES and (fits_format(counts, given) or not counts):
        return [given]
    if earlier and earlier != NO_DATES:
        return [*ORDERS, earlier]
    return ORDERS


def _kind(use: Use, counts: LabelCounts, date_format: str | None) -> FieldKind:
    """What most cells are, as far as the use allows. Parsing then refuses the others."""
    if use == "levels" or use == "date":
        return use
    if _holds_truths(counts):
        # As a plain predictor, TRUE and FALSE are two levels.
        has_digits = "0" in counts or "1" in counts
        return "truth" if use != "anything" or has_digits else "text"
    if use == "number":
        return "number"
    kind = kind_of_texts(counts, date_format)
    return "number" if kind == "text" and use == "quantity" else kind


def _holds_truths(counts: LabelCounts) -> bool:
    """Whether most cells are TRUE or FALSE, some of them perhaps written as 1 or 0."""
    written = "".join(counts).lower()
    if not any(word in written for word in TRUTH):  # The quick answer for most columns.
        return False
    truths = [text for text in counts if text.lower() in TRUTH]
    return bool(truths) and is_most(counts, {*truths, "0", "1"}.__contains__)


def _with_date_order(sheet: Sheet, field: Field) -> Field:
    """Read on until a day above 12 shows whether the day or the month comes first."""
    if field.kind != "date":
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
            "It must match a whole cell, with any time"
        )


def _decimal_mark(sheet: Sheet, fields: Iterable[Field]) -> str | None:
    """1,234 and 1.234 could each be a thousand, so the mark must show in another used number."""
    positions = [field.position for field in fields if field.kind == "number"]
    if sheet.header.separator == ",":
        # Between commas the mark is a point, unless the first rows have quoted numbers with commas.
        first = next(sheet.grids())
        if not any("," in "".join(first.columns[position]) for position in positions):
            return "."
    if not positions:
        return None
    in_doubt: set[int] = set()
    for grid in sheet.grids(having=has_mark):
        marked = [position for position in positions if has_mark("".join(grid.columns[position]))]
        votes: Counter[str] = Counter()
        for position in marked:
            votes.update(_sure_marks(sheet.values_in(grid.columns[position])))
        if votes:
            return max(".,", key=votes.__getitem__)
        in_doubt.update(marked)
    # Between tabs or spaces, a point and three places in every cell are what printf writes.
    is_printed = sheet.header.separator in ("\t", SPACES)
    return "." if is_printed and any(_has_only_points(sheet, j) for j in in_doubt) else None


def has_mark(text: str) -> bool:
    """Whether there is a sign in the text that could be a decimal mark."""
    return "." in text or "," in text


def _has_only_points(sheet: Sheet, position: int) -> bool:
    cells = (cell for grid in sheet.grids() for cell in sheet.values_in(grid.columns[position]))
    return all("." in cell for cell in cells)


def _sure_marks(texts: Iterable[str]) -> list[str]:
    """The decimal mark of each number in which it can be nothing else."""
    marks = (mark_of(text) for text in texts if not _MAY_BE_THOUSANDS.fullmatch(text))
    return [mark for mark in marks if mark]
