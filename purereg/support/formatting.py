"""This module formats numbers, names and tables for people to read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from itertools import repeat
from math import isfinite
from unicodedata import combining, east_asian_width

MOST_LISTED = 12


def significant(value: float | Fraction | None, digits: int = 6) -> str:
    """Format a value with the given number of significant digits, however small or large it is.

    >>> significant(0.0000123456789), significant(Fraction(10**400, 3), 3), significant(None)
    ('1.23457e-05', '3.33e+399', '-')
    """
    if value is None:
        return "-"
    if isinstance(value, Fraction) and value and not 1e-300 < abs(value) < 1e300:
        context = Context(digits, Emin=MIN_EMIN, Emax=MAX_EMAX)
        return f"{context.divide(value.numerator, value.denominator).normalize(context):e}"
    return f"{float(value):.{digits}g}"


def digits_for(value: float | None, error: float | None, least: int = 6) -> int:
    """Count the significant digits that a value needs to reach its standard error's second digit.

    The count is at least `least`, and at most 17.

    >>> digits_for(2.5, 0.1), digits_for(1000000.4, 0.022)
    (6, 10)
    """
    if not value or not error:
        return least
    orders_apart = Decimal.from_float(value).adjusted() - Decimal.from_float(error).adjusted()
    return max(least, min(17, orders_apart + 2))


def probability(p: float | None) -> str:
    """Format a p-value, showing a tiny one as a bound and never as 0."""
    return "<1e-300" if p is not None and p < 1e-300 else significant(p, 3)


def linear_combination(
    parts: Sequence[tuple[float | Fraction, str | None]],
    digits: Iterable[int] = repeat(6),
    most: int = MOST_LISTED,
) -> str:
    """Format a sum of (factor, name) pairs, where the name None marks a constant.

    `digits` gives the number of significant digits for each factor in turn. Only the first `most`
    parts are written out.

    >>> linear_combination([(-0.5, None), (2, "a"), (-1, "b")])
    '-0.5 + 2·a - 1·b'
    """
    text = ""
    for (factor, name), own_digits in zip(parts[:most], digits):
        sign = (" - " if text else "-") if factor < 0 else (" + " if text else "")
        text += sign + significant(-factor if factor < 0 else factor, own_digits)
        text += "" if name is None else f"·{printable(name)}"
    return f"{text} + … ({len(parts)} terms)" if len(parts) > most else text or "0"


def strict_json(value: object) -> object:
    """Convert tuples to lists, and NaN and infinity, which JSON lacks, to None."""
    if isinstance(value, tuple):
        return [strict_json(item) for item in value]
    return None if isinstance(value, float) and not isfinite(value) else value


def printable(text: str) -> str:
    """Replace the line breaks and terminal controls in the text with their escape sequences."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def quoted(value: object) -> str:
    """Quote a user's value for a message, with escapes, and shorten it if it is long."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:45]}…{text[-10:]}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], most: int = MOST_LISTED) -> str:
    """Join the first items with commas, and say how many more there are.

    >>> listed("abcd", most=2)
    'a, b and 2 more'
    """
    everything = list(items)
    rest = len(everything) - most
    return ", ".join(everything[:most]) + (f" and {rest} more" if rest > 0 else "")


def text_width(text: str) -> int:
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def aligned(rows: Sequence[Sequence[str]], left: int = 1) -> list[str]:
    """Lay out a table with its first `left` columns flush left and the others flush right."""
    widths = [max(map(text_width, column)) for column in zip(*rows)]

    def padded(cell: str, j: int) -> str:
        gap = " " * (widths[j] - text_width(cell))
        return cell + gap if j < left else gap + cell

    return ["  ".join(padded(cell, j) for j, cell in enumerate(row)).rstrip() for row in rows]
