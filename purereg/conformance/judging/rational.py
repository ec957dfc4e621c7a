"""This module has the judge's arithmetic on Fractions, which never overflow or vary by machine."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import isqrt

from ...linalg import Vector
from ..cases.precision import FLOAT64


def inner(a: Iterable[Fraction], b: Iterable[Fraction]) -> Fraction:
    """The sum of the products of two vectors' entries."""
    return sum((u * v for u, v in zip(a, b)), Fraction(0))


def difference(a: Iterable[Fraction], b: Iterable[Fraction]) -> Vector[Fraction]:
    """a − b, entry by entry."""
    return Vector.unchecked(u - v for u, v in zip(a, b))


def shortened(value: Fraction, bits: int = 256) -> Fraction:
    """The value rounded to about `bits` significant bits.

    Its denominator is a power of two, so that sums of such values have small denominators too.

    >>> shortened(Fraction(1, 3), 4)
    Fraction(11, 32)
    """
    spacing = Fraction(2) ** (exponent(value) - bits)
    return round(value / spacing) * spacing


def square_root(value: Fraction) -> Fraction:
    """The root to about 64 bits. A negative value gives 0.

    >>> square_root(Fraction(9, 4))
    Fraction(3, 2)
    """
    if value <= 0:
        return Fraction(0)
    spacing = Fraction(2) ** (exponent(value) // 2 - 64)
    return isqrt(value // (spacing * spacing)) * spacing


def ratio(top: Fraction, bottom: Fraction) -> float:
    """top/bottom as a double. 0/0 is 0, and anything else over 0 is infinite."""
    if not bottom:
        return float("inf") if top else 0.0
    return FLOAT64.round(top / bottom)


def exponent(value: Fraction) -> int:
    """log₂|value|, give or take 1."""
    return value.numerator.bit_length() - value.denominator.bit_length()
