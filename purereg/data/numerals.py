"""This module holds the one rule for reading a number that is written as text."""

from __future__ import annotations

import re
from fractions import Fraction
from unicodedata import category, normalize

from ..errors import CellError
from ..support.formatting import quoted
from ..support.limits import MAX_DIGITS, MAX_EXPONENT, NUMBER_LIMITS

SIGN = "[-+−]?"
"""This pattern matches a number's optional sign, which may be the typeset minus U+2212."""

NUMERAL = {
    mark: re.compile(rf"({SIGN})(?=[{mark}]?\d)(\d*)(?:[{mark}](\d*))?(?:[eE]({SIGN}\d+))?", re.A)
    for mark in ".,"
}
"""Each decimal mark has a pattern for the sign, the digits on both sides, and the exponent."""

MAY_BE_THOUSANDS = re.compile(SIGN + r"[1-9]\d{0,2}[.,]\d{3}")
"""This matches numerals such as 1,234, whose mark could also be a thousands separator."""

TO_SHAPE = str.maketrans("123456789", "0" * 9)
"""This table turns every digit into 0, which gives a text's shape.

A text is a numeral if and only if its shape is a numeral."""

TRUTH = {"false": 0, "true": 1}
"""TRUE and FALSE stand for the numbers 1 and 0, in a file as in Python."""

_GROUPED = r"\d{1,3}(?:[.,'’\s]\d{2,3})*[.,'’\s]\d{3}(?:[.,]\d+)?"
_AMOUNT = re.compile(
    rf"""(?P<before>[^\d.,]{{0,5}}?)
    [-+−(]? (?:{_GROUPED}|\d+[.,]?\d*|[.,]\d+) (?:[eEdD][-+]\d+)? \)?
    (?P<after>\s?[^\d\s.,:_-]\S{{0,15}}|-)?""",
    re.VERBOSE,
)
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_LONGEST_AMOUNT, _LONGEST_LABEL = 60, 200


def is_numeral(text: str) -> bool:
    """Tell whether the text is a number under either decimal mark."""
    return bool(NUMERAL["."].fullmatch(text) or NUMERAL[","].fullmatch(text))


def is_truth(text: str) -> bool:
    """Tell whether the text is TRUE or FALSE, in any letter case."""
    return text.lower() in TRUTH


def is_grouped(text: str) -> bool:
    """Tell whether the text is a number with thousands separators, as 1,200.5 and 1 200 are."""
    return len(text) <= _LONGEST_AMOUNT and bool(re.fullmatch(SIGN + _GROUPED, text))


def short_value(text: str, mark: str) -> Fraction | None:
    """Return the value of a numeral that could be a label, or None for other text.

    Such a numeral has at most 200 characters, and at most two digits in its exponent.

    >>> short_value("2,50", ","), short_value("1e400", "."), short_value("two", ".")
    (Fraction(5, 2), None, None)
    """
    match = len(text) <= _LONGEST_LABEL and NUMERAL[mark].fullmatch(text)
    if not match or len((match[4] or "").lstrip("+-−")) > 2:
        return None
    mantissa, exponent = parse_numeral(text, mark, 0)
    return mantissa * Fraction(10) ** exponent


def mark_of(text: str) -> str | None:
    """Return the decimal mark of a number that has one."""
    return next((mark for mark in ".," if mark in text and NUMERAL[mark].fullmatch(text)), None)


def unit_of(text: str) -> str | None:
    """Return the unit around a number: "" if there is none, and None if there is no number.

    Text with a word before its digits is a label and gives None, unless the word has a currency
    symbol, or is three capitals and then a space, as in USD 3.

    >>> [unit_of(text) for text in ("1,200.5", "5 kg", "$3", "USD 3", "Q1", "18-24", "4th")]
    ['', 'kg', '$', 'USD', None, None, None]
    """
    if is_numeral(text):
        return ""
    match = _AMOUNT.fullmatch(normalize("NFKC", text)) if len(text) <= _LONGEST_AMOUNT else None
    if not match or match["after"] in _ORDINAL_ENDINGS:
        return None
    before = match["before"].strip(" -+(")
    is_currency = "Sc" in map(category, before) or re.fullmatch("[A-Z]{3} ", match["before"])
    if before.strip("<>=≤≥~≈") and not is_currency:
        return None
    return before + (match["after"] or "").strip(" )")


def parse_numeral(cell: str, mark: str, row: int) -> tuple[int, int]:
    """Return the mantissa and the power of ten.

    >>> parse_numeral("-1,50e3", ",", 0)
    (-150, 1)
    """
    match = NUMERAL[mark].fullmatch(cell.replace("−", "-"))
    if not match:
        raise CellError(row, f"{quoted(cell)} is not a number")
    sign, integer, fraction, exponent = match.groups("")
    digits = (integer + fraction).lstrip("0")
    if not digits:
        return 0, 0
    if len(digits) <= MAX_DIGITS and len(exponent) <= 20:
        power = int(exponent or 0) - len(fraction)
        if abs(power + len(digits) - 1) <= MAX_EXPONENT:
            return int(sign + digits), power
    raise CellError(row, f"{quoted(cell)} is past the limits: {NUMBER_LIMITS}")
