"""The one rule for a level: which values are the same level, and in what order levels stand."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from unicodedata import normalize

from ..errors import CellError
from ..support.formatting import quoted
from ..support.limits import MAX_DIGITS
from .column import Column, Dates, Levels, rows_where
from .dates import is_date, iso_text, to_dates
from .missing import SPREADSHEET_ERROR, USUAL, Missing
from .numbers import exact_ratio
from .numerals import mark_of

# A leading 0 marks a code, such as the postcode 01234 or the hexadecimal key 0e12.
_NUMERIC_LEVEL = re.compile(
    r"[-+]?(?!0[\deE])(\d{1,99}\.?\d{0,99}|\.\d{1,99})([eE][-+]?\d\d?)?", re.A
)
_SORTS_BY_VALUE = re.compile(r"[-+]?\d+\.?\d*")


def level_of(label: str) -> str:
    """The level that a label stands for. A number is one level however it is spelled.

    >>> [level_of(label) for label in ("4.0", "1e+05", "2.50", "007", "south")]
    ['4', '100000', '2.5', '007', 'south']
    """
    return _numeral(Fraction(label)) if _NUMERIC_LEVEL.fullmatch(label) else label


def levels_of(column: Column, order: Sequence[str] = ()) -> list[str]:
    """Each row's level. One that stands in the declared `order` keeps its spelling there."""
    if isinstance(column, Levels):
        labels = column.labels
    else:
        spell = iso_text if isinstance(column, Dates) else _number_label
        spelled = {top: spell(Fraction(top, column.denominator)) for top in set(column.numerators)}
        labels = list(map(spelled.__getitem__, column.numerators))
    declared = {level_of(level): level for level in order}
    declared.update(zip(order, order))
    levels = {}
    for label in set(labels):
        level = label if label in declared else level_of(label)
        levels[label] = declared.get(level, level)
    return list(map(levels.__getitem__, labels))


def in_order(levels: Collection[str], order: Sequence[str] = ()) -> list[str]:
    """Those in the declared order first. Others sort by value if all are numbers, else as text.

    >>> in_order({"10", "9"}), in_order({"low", "mid", "high"}, ["low", "mid"])
    (['9', '10'], ['low', 'mid', 'high'])
    """
    others = sorted(set(levels) - set(order))
    if all(map(_SORTS_BY_VALUE.fullmatch, others)):
        others.sort(key=Decimal)
    return [level for level in order if level in levels] + others


def special_order(levels: Iterable[str]) -> tuple[str, ...]:
    """The levels as they are given, or nothing if the rules above would give just that."""
    order = tuple(dict.fromkeys(levels))
    return () if list(order) == in_order(set(map(level_of, order))) else order


def to_levels(cells: Sequence[object], allowed: Collection[str] = ()) -> Levels:
    """Any values as labels. A mark for a missing value is refused, unless it is `allowed`."""
    texts = [cell if type(cell) is str else _label(cell, row) for row, cell in enumerate(cells)]
    column, gaps = parse_levels(texts, ".", USUAL, allowed)
    if gaps:
        raise CellError(gaps[0], f"{quoted(texts[gaps[0]])} marks a missing value")
    return column


def parse_levels(
    cells: Sequence[str], mark: str, missing: Missing, known: Collection[str]
) -> tuple[Levels, list[int]]:
    """The column, and the rows where it is missing. A `known` level is one, whatever it looks like.

    >>> parse_levels([" a", "NA", "2,5"], ",", USUAL, ())
    (Levels(labels=['a', 'NA', '2.5'], order=()), [1])
    """
    labels = {}
    marks = set()
    for cell in dict.fromkeys(cells):
        label = labels[cell] = tidy(cell)
        if label in known:
            continue
        if label in missing:
            marks.add(cell)
        elif SPREADSHEET_ERROR.fullmatch(label) and label not in missing.kept:
            raise CellError(cells.index(cell), f"{quoted(label)} is a spreadsheet's error")
        elif "," in label and mark_of(label):
            with_point = label.replace(",", ".")
            if mark == "," or level_of(with_point) in known:
                labels[cell] = with_point
    gaps = rows_where([cell in marks for cell in cells]) if marks else []
    return Levels(list(map(labels.__getitem__, cells))), gaps


def tidy(text: str) -> str:
    """A label without its padding. An accent may be stored with its letter or after it."""
    return normalize("NFC", text.strip())


def _label(cell: object, row: int) -> str:
    if isinstance(cell, str):
        return str(cell)
    try:
        if is_date(cell):
            return iso_text(to_dates([cell])[0])
        return _number_label(Fraction(*exact_ratio(cell, row)))
    except CellError as error:
        raise CellError(row, error.cause) from None


def _number_label(value: Fraction) -> str:
    """The float 0.1 is the level 0.1, although its exact value has 55 digits."""
    is_float = value.denominator > 1 and abs(value) < 2**53 and Fraction(float(value)) == value
    return _numeral(Fraction(repr(float(value))) if is_float else value)


def _numeral(value: Fraction) -> str:
    """Plain decimal digits, or a ratio such as 1/3 if they would have no end."""
    decimal = Context(2 * MAX_DIGITS, traps=[]).divide(value.numerator, value.denominator)
    return f"{decimal:f}" if Fraction(decimal) == value else str(value)
