"""This module parses a column of numbers written as text. No number passes through a float."""

from __future__ import annotations

import re
from collections.abc import Sequence
from operator import mul

from ..errors import CellError
from ..support.caller import option
from ..support.formatting import quoted
from .column import Numbers, rows_where
from .input_rounding import INTEGERS_BELOW, Rounding, rounding_of, roundings_of_decimals
from .missing import SPREADSHEET_ERROR, USUAL, Missing
from .numerals import NUMERAL, SIGN, TO_SHAPE, TRUTH, is_grouped, is_numeral, parse_numeral, unit_of

_PLAIN_SHAPE = {mark: re.compile(rf" *[-+]?0{{1,99}}(?:[{mark}](0{{0,99}}))? *") for mark in ".,"}

_SEPARATOR_FORMS = {" ": "[ \xa0\u202f\u2009]", "'": "['’]"}


def truths_as_digits(cells: Sequence[str]) -> list[str]:
    """Return the cells with 1 for TRUE and 0 for FALSE.

    >>> truths_as_digits(["TRUE", "false", "1"])
    ['1', '0', '1']
    """
    digits = {cell: str(TRUTH.get(cell.strip().lower(), cell)) for cell in set(cells)}
    return list(map(digits.__getitem__, cells))


def ungrouped(cells: Sequence[str], separator: str) -> Sequence[str]:
    """Return the cells, without the thousands separators in those that are numbers.

    >>> ungrouped(["1,250.5", "12,34,567", "1,2", "a,b"], ",")
    ['1250.5', '1234567', '1,2', 'a,b']
    """
    gap = _SEPARATOR_FORMS.get(separator, re.escape(separator))
    if not re.search(gap, "".join(cells)):
        return cells
    mark = {",": "[.]", ".": ","}.get(separator, "[.,]")
    grouped = re.compile(
        rf"{SIGN}[1-9]\d{{0,2}}(?:{gap}\d{{2,3}})*{gap}\d{{3}}(?:{mark}\d*)?", re.A
    )
    return [re.sub(gap, "", cell) if grouped.fullmatch(cell.strip()) else cell for cell in cells]


def parse_numbers(
    cells: Sequence[str], mark: str, missing: Missing = USUAL
) -> tuple[Numbers, list[int]]:
    """Return the column, and the rows where it is missing. The column holds 0 in those rows.

    With every digit replaced by 0, a column has only a few shapes, such as "-00.000". Each shape
    is checked once. Only cells of an unusual shape are looked at one by one.

    >>> column, gaps = parse_numbers(["1.5", "NA", "-2e-3"], ".")
    >>> list(column), gaps
    ([Fraction(3, 2), Fraction(0, 1), Fraction(-1, 500)], [1])
    """
    text = "\0".join(cells)
    shapes = text.translate(TO_SHAPE).split("\0")
    digits = text.replace(mark, "").split("\0")
    matches = {shape: _PLAIN_SHAPE[mark].fullmatch(shape) for shape in set(shapes)}
    places = {shape: len(match[1] or "") for shape, match in matches.items() if match}
    unusual: dict[int, tuple[int, int]] = {}
    gaps = []
    if len(places) < len(matches):
        for row in rows_where([shape not in places for shape in shapes]):
            digits[row] = "0"
            if missing.or_usual(cells[row].strip()):
                gaps.append(row)
            else:
                unusual[row] = _parse_unusual(cells[row].strip(), mark, row)
    most = max([0, *places.values(), *(-exponent for _, exponent in unusual.values())])
    numerators = list(map(int, digits))
    if set(places.values()) - {most}:
        factors = {shape: 10 ** (most - places.get(shape, 0)) for shape in matches}
        numerators = list(map(mul, numerators, map(factors.__getitem__, shapes)))
    for row, (mantissa, exponent) in unusual.items():
        numerators[row] = mantissa * 10 ** (most + exponent)
    if missing.numbers:
        marks = {number * 10**most for number in missing.numbers}
        gaps = sorted({*gaps, *rows_where([top in marks for top in numerators])})
        for row in gaps:
            numerators[row] = 0
    column = Numbers.of(numerators, 10**most)
    column.roundings = _roundings(column, cells)
    return column, gaps


def _roundings(column: Numbers, cells: Sequence[str]) -> bytes:
    denominator = column.denominator
    if 1 << column.bits <= INTEGERS_BELOW[Rounding.DOUBLE] * denominator:
        return roundings_of_decimals(column.numerators, denominator)
    return bytes(
        Rounding.NONE
        if cell.strip().lstrip("+-−").isdigit()
        else rounding_of(top, denominator, Rounding.DOUBLE)
        for top, cell in zip(column.numerators, cells)
    )


def _parse_unusual(cell: str, mark: str, row: int) -> tuple[int, int]:
    if not NUMERAL[mark].fullmatch(cell):
        raise CellError(row, _why_not_a_number(cell, mark))
    return parse_numeral(cell, mark, row)


def _why_not_a_number(cell: str, mark: str) -> str:
    if is_grouped(cell):
        first = next(sign for sign in cell.lstrip("+-−") if not sign.isdigit())
        separator = "space" if first.isspace() else first.replace("’", "'")
        remedy = option("thousands", separator)
        cause = f"{quoted(cell)} seems to have thousands separators; give {remedy}"
        return f"{cause}, or see {option('decimal')}" if is_numeral(cell) else cause
    if is_numeral(cell):
        return f"{quoted(cell)} does not have the decimal mark {mark!r}; see {option('decimal')}"
    if SPREADSHEET_ERROR.fullmatch(cell):
        return f"{quoted(cell)} is a spreadsheet's error"
    unit = unit_of(cell)
    if unit and unit != "-":
        return f"{quoted(cell)} is not a plain number; save it without the currency or unit"
    if unit is not None:
        return f"{quoted(cell)} is not a plain number; write it as in -1234.5 or 1.2e3"
    return f"{quoted(cell)} is not a number; correct it"
