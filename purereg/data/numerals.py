"""The one rule for a number written as text. No number passes through a float."""

from __future__ import annotations

import re
from collections.abc import Sequence
from operator import mul
from unicodedata import category, normalize

from ..errors import CellError
from ..support.caller import option
from ..support.formatting import quoted
from ..support.limits import MAX_DIGITS, MAX_EXPONENT, NUMBER_LIMITS
from .column import Numbers, rows_where
from .missing import SPREADSHEET_ERROR, USUAL, Missing
from .rounding import WHOLE_BELOW, Rounding, rounding_of

NUMERAL = {
    mark: re.compile(rf"([-+−]?)(?=[{mark}]?\d)(\d*)(?:[{mark}](\d*))?(?:[eE]([-+−]?\d+))?", re.A)
    for mark in ".,"
}
"""For each decimal mark: the sign, the digits before and after the mark, and the exponent."""

_PLAIN_SHAPE = {mark: re.compile(rf" *[-+]?0{{1,99}}(?:[{mark}](0{{0,99}}))? *") for mark in ".,"}
_TO_SHAPE = str.maketrans("123456789", "0" * 9)

TRUTH = {"false": 0, "true": 1}
"""In any letter case."""

_GROUPED = r"\d{1,3}(?:[.,'’\s]\d{2,3})*[.,'’\s]\d{3}(?:[.,]\d+)?"
_AMOUNT = re.compile(
    rf"""(?P<before>[^\d.,]{{0,5}}?)
    [-+−(]? (?:{_GROUPED}|\d+[.,]?\d*|[.,]\d+) (?:[eEdD][-+]\d+)? \)?
    (?P<after>\s?[^\d\s.,:_-]\S{{0,15}}|-)?""",
    re.VERBOSE,
)
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")


def is_numeral(text: str) -> bool:
    """Whether the text is a number under either decimal mark."""
    return bool(NUMERAL["."].fullmatch(text) or NUMERAL[","].fullmatch(text))


def mark_of(text: str) -> str | None:
    """The decimal mark of a number that has one."""
    return next((mark for mark in ".," if mark in text and NUMERAL[mark].fullmatch(text)), None)


def unit_of(text: str) -> str | None:
    """What stands around a number: "" if nothing does, and None if the text is no such number.

    A word in front makes a label, unless it has a currency's symbol or the shape of its code.

    >>> [unit_of(text) for text in ("1,200.5", "5 kg", "$3", "USD 3", "Q1", "18-24", "4th")]
    ['', 'kg', '$', 'USD', None, None, None]
    """
    if is_numeral(text):
        return ""
    match = _AMOUNT.fullmatch(normalize("NFKC", text)) if len(text) <= 60 else None
    if not match or match["after"] in _ORDINAL_ENDINGS:
        return None
    before = match["before"].strip(" -+(")
    is_currency = "Sc" in map(category, before) or re.fullmatch("[A-Z]{3} ", match["before"])
    if before.strip("<>=≤≥~≈") and not is_currency:
        return None
    return before + (match["after"] or "").strip(" )")


def parse_truths(cells: Sequence[str], missing: Missing = USUAL) -> tuple[Numbers, list[int]]:
    """As `parse_numbers`, with TRUE as 1 and FALSE as 0.

    >>> parse_truths(["TRUE", "false", "1"])[0].numerators
    [1, 0, 1]
    """
    digits = {cell: str(TRUTH.get(cell.strip().lower(), cell)) for cell in set(cells)}
    return parse_numbers([digits[cell] for cell in cells], ".", missing)


def parse_numbers(
    cells: Sequence[str], mark: str, missing: Missing = USUAL
) -> tuple[Numbers, list[int]]:
    """The column, and the rows where it is missing and holds 0.

    With every digit replaced by 0, a column has only a few shapes, such as "-00.000". Each shape
    is checked once. Only cells of an unusual shape are looked at one by one.

    >>> column, gaps = parse_numbers(["1.5", "NA", "-2e-3"], ".")
    >>> list(column), gaps
    ([Fraction(3, 2), Fraction(0, 1), Fraction(-1, 500)], [1])
    """
    text = "\0".join(cells)
    shapes = text.translate(_TO_SHAPE).split("\0")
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
                unusual[row] = parse_numeral(cells[row].strip(), mark, row)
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
    if 1 << column.bits <= WHOLE_BELOW[Rounding.DOUBLE] * denominator:
        if denominator == 1:
            return b""
        # Every whole value is short, and True is the number of Rounding.DOUBLE.
        return bytes([top % denominator > 0 for top in column.numerators])
    return bytes(
        Rounding.NONE
        if cell.strip().lstrip("+-−").isdigit()
        else rounding_of(top, denominator, Rounding.DOUBLE)
        for top, cell in zip(column.numerators, cells)
    )


def parse_numeral(cell: str, mark: str, row: int) -> tuple[int, int]:
    """The mantissa and the power of ten.

    >>> parse_numeral("-1,50e3", ",", 0)
    (-150, 1)
    """
    match = NUMERAL[mark].fullmatch(cell.replace("−", "-"))
    if not match:
        raise CellError(row, _why_not_a_number(cell, mark))
    sign, whole, fraction, exponent = match.groups("")
    digits = (whole + fraction).lstrip("0")
    if not digits:
        return 0, 0
    if len(digits) <= MAX_DIGITS and len(exponent) <= 20:
        power = int(exponent or 0) - len(fraction)
        if abs(power + len(digits) - 1) <= MAX_EXPONENT:
            return int(sign + digits), power
    raise CellError(row, f"{quoted(cell)} is past the limits: {NUMBER_LIMITS}")


def _why_not_a_number(cell: str, mark: str) -> str:
    if re.fullmatch(f"[-+]?{_GROUPED}", cell):
        cause = f"{quoted(cell)} seems to have thousands separators; save the numbers without them"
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
