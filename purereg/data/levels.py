"""This module holds the rule for a level: text is taken as written, and a number by its value."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from decimal import Context, Decimal
from fractions import Fraction
from typing import cast
from unicodedata import normalize

from ..errors import CellError
from ..support.formatting import quoted
from ..support.limits import MAX_DIGITS
from .column import Column, Dates, Levels, rows_where
from .dates import is_date, iso_text, to_dates
from .missing import SPREADSHEET_ERROR, USUAL, Missing
from .numbers import exact_ratio
from .numerals import NUMERAL, TRUTH, is_truth, mark_of, short_value


def level_of(label: str) -> str:
    """Return a numeric label in its canonical spelling, and any other label as it is.

    >>> [level_of(label) for label in ("4.0", "1e+05", "2.50", "007", "south")]
    ['4', '100000', '2.5', '007', 'south']
    """
    # A leading 0 marks a code, such as the postcode 01234 or the hexadecimal key 0e12.
    digits = label.lstrip("+-")
    is_code = len(digits) > 1 and digits[0] == "0" and digits[1] != "."
    is_plain_integer = label.isascii() and label.isdigit()
    value = None if is_code or is_plain_integer else short_value(label, ".")
    return label if value is None else _numeral(value)


def value_of(label: str) -> str:
    """Return a label in its canonical spelling, with 1 for TRUE and 0 for FALSE.

    >>> [value_of(label) for label in ("TRUE", "1.0", "south")]
    ['1', '1', 'south']
    """
    return level_of(str(TRUTH.get(label.lower(), label)))


def version_part(label: str) -> str | None:
    """Return the minor version that a label such as 1.10 would have, or None if it has none.

    That is the digits after the point, without leading zeros.

    >>> [version_part(label) for label in ("1.1", "1.10", "2.0", "2.00", "2", "1.1e3")]
    ['1', '10', '', '', None, None]
    """
    match = NUMERAL["."].fullmatch(label)
    return match[3].lstrip("0") if match and match[3] and not match[4] else None


def levels_of(column: Column, is_by_value: bool, order: Sequence[str] = ()) -> list[str]:
    """Return each row's level.

    If `is_by_value` is true, a number that equals a level in the declared `order` is spelled as it
    is in `order`.
    """
    if isinstance(column, Levels):
        labels = column.labels
    else:
        spell = iso_text if isinstance(column, Dates) else _number_label
        spelled = {top: spell(Fraction(top, column.denominator)) for top in set(column.numerators)}
        labels = list(map(spelled.__getitem__, column.numerators))
    if not is_by_value:
        return labels
    declared = {level_of(level): level for level in order}
    declared.update(zip(order, order))
    levels = {}
    for label in set(labels):
        level = label if label in declared else level_of(label)
        levels[label] = declared.get(level, level)
    return list(map(levels.__getitem__, labels))


def in_order(levels: Collection[str], order: Sequence[str] = ()) -> list[str]:
    """Sort levels, with those in `order` first. The rest sort by value if all are plain decimals.

    >>> in_order({"10", "9"}), in_order({"low", "mid", "high"}, ["low", "mid"])
    (['9', '10'], ['low', 'mid', 'high'])
    """
    others = sorted(set(levels) - set(order))
    if all(map(_sorts_by_value, others)):
        others.sort(key=Decimal)
    return [level for level in order if level in levels] + others


def _sorts_by_value(label: str) -> bool:
    match = NUMERAL["."].fullmatch(label)
    return bool(match and match[1] != "−" and match[2] and not match[4])


def special_order(levels: Iterable[str]) -> tuple[str, ...]:
    """Return the levels in their given order, or an empty tuple if that is their sorted order."""
    order = tuple(dict.fromkeys(levels))
    return () if list(order) == in_order(order) else order


def to_levels(cells: Sequence[object], known: Collection[str] = ()) -> Levels:
    """Convert Python values to labels.

    A mark for a missing value is refused unless it is `known`.
    """
    if isinstance(cells, Dates):
        return Levels(levels_of(cells, is_by_value=False))
    types = set(map(type, cells))
    if types == {str}:
        texts = cast("Sequence[str]", cells)
    else:
        texts = _labels(cells, is_plain=types in ({int}, {float}, {bool}, {date}))
        # If numbers and strings are mixed, these cells' own labels count as known levels too.
        # So the number 1 beside the string "1.0" is refused, as it could be "1" or "1.0".
        levels = {*known, *map(tidy, texts)} if str in types else known
        texts = _as_known(texts, cells, levels) if levels else texts
    column, gaps = parse_levels(texts, USUAL, known)
    if gaps:
        raise CellError(gaps[0], f"{quoted(texts[gaps[0]])} marks a missing value")
    return column


def _labels(cells: Sequence[object], is_plain: bool) -> list[str]:
    """Return each cell's label. Equal cells of one plain type are spelled only once."""
    if not is_plain:
        return [_label(cell, row) for row, cell in enumerate(cells)]
    labels: dict[object, str] = {}
    for row, cell in enumerate(cells):
        if cell not in labels:
            labels[cell] = _label(cell, row)
    return list(map(labels.__getitem__, cells))


def _as_known(labels: Sequence[str], cells: Sequence[object], known: Collection[str]) -> list[str]:
    """Return the labels, with each number spelled as the known level that has its value."""
    spellings: dict[str, list[str]] = {}
    for level in sorted(known):
        spellings.setdefault(value_of(level), []).append(level)
    found = []
    for row, (label, cell) in enumerate(zip(labels, cells)):
        own = [label] if isinstance(cell, str) else spellings.get(label, [label])
        if len(own) > 1:
            raise CellError(
                row, f"{label} could be any of the levels {quoted(own)}; give it as text"
            )
        found.append(own[0])
    return found


def parse_levels(
    cells: Sequence[str], missing: Missing, known: Collection[str]
) -> tuple[Levels, list[int]]:
    """Return the column, and the rows where it is missing.

    A label in `known` is accepted as a level, even if it looks like a missing value.

    >>> column, gaps = parse_levels([" a", "NA"], USUAL, ())
    >>> column.labels, gaps
    (['a', 'NA'], [1])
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
    gaps = rows_where([cell in marks for cell in cells]) if marks else []
    return Levels(list(map(labels.__getitem__, cells))), gaps


def as_numerals(column: Levels, known: Collection[str], has_decimal_commas: bool = False) -> Levels:
    """Rewrite TRUE and FALSE as 1 and 0. With `has_decimal_commas`, also rewrite 2,5 as 2.5.

    A `known` level stays as it is.
    """
    changed = {}
    for label in set(column.labels).difference(known):
        if is_truth(label):
            changed[label] = value_of(label)
        elif has_decimal_commas and mark_of(label) == ",":
            changed[label] = label.replace(",", ".")
    return Levels([changed.get(label, label) for label in column.labels]) if changed else column


def tidy(text: str) -> str:
    """Strip a label's padding, and normalise the way that its accents are stored."""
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
    """Return a number's label. The float 0.1 is "0.1", although its exact value has 55 digits."""
    is_float = value.denominator > 1 and abs(value) < 2**53 and Fraction(float(value)) == value
    return _numeral(Fraction(repr(float(value))) if is_float else value)


def _numeral(value: Fraction) -> str:
    """Write a value in decimal digits, or as a ratio such as 1/3 if they would have no end."""
    decimal = Context(2 * MAX_DIGITS, traps=[]).divide(value.numerator, value.denominator)
    return f"{decimal:f}" if Fraction(decimal) == value else str(value)
