"""The binary formats that a candidate may work in."""

from __future__ import annotations

from fractions import Fraction
from math import inf, ldexp
from typing import NamedTuple

from ..exact.interval import nearest


class Precision(NamedTuple):
    name: str
    bits: int
    """In the significand."""
    max_exponent: int

    @property
    def roundoff(self) -> float:
        """u, the largest relative error of one operation."""
        return ldexp(1.0, -self.bits)

    def nearest(self, top: int, bottom: int) -> float:
        """The number of this format nearest to top/bottom, ties to even.

        >>> FLOAT32.nearest(1, 10), FLOAT32.nearest(2**128, 1)
        (0.10000000149011612, inf)
        """
        if self == FLOAT64:
            return nearest(top, bottom)
        value = Fraction(top, bottom)
        exponent = top.bit_length() - bottom.bit_length()
        exponent -= abs(value) < Fraction(2) ** exponent
        spacing = Fraction(2) ** (max(exponent, 1 - self.max_exponent) + 1 - self.bits)
        value = round(value / spacing) * spacing
        return float(value) if abs(value) < 2 << self.max_exponent else inf if top > 0 else -inf

    def round(self, value: float | Fraction) -> float:
        return self.nearest(*value.as_integer_ratio())


FLOAT64 = Precision("float64", 53, 1023)
FLOAT32 = Precision("float32", 24, 127)
PRECISIONS = {precision.name: precision for precision in (FLOAT64, FLOAT32)}
