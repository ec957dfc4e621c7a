"""This module describes the floating-point formats that a candidate may work in."""

from __future__ import annotations

from fractions import Fraction
from math import inf
from typing import NamedTuple

from ...linalg.root import rounded


class Precision(NamedTuple):
    """A floating-point format, defined by the bits of its significand and its largest exponent."""

    name: str
    bits: int
    max_exponent: int

    @property
    def roundoff(self) -> Fraction:
        """The unit roundoff u, which is the largest relative error of one operation."""
        return Fraction(1, 2**self.bits)

    @property
    def smallest(self) -> Fraction:
        """The smallest positive normal number of the format."""
        return Fraction(2) ** (1 - self.max_exponent)

    @property
    def overflow(self) -> Fraction:
        """The smallest power of two that the format cannot hold."""
        return Fraction(2) ** (1 + self.max_exponent)

    def round(self, value: float | Fraction) -> float:
        """Round to the nearest number of this format, with ties going to the even one.

        >>> FLOAT32.round(Fraction(1, 10)), FLOAT32.round(2.0**128)
        (0.10000000149011612, inf)
        """
        try:
            nearest = value if self == FLOAT64 else self._to_fewer_bits(Fraction(value))
            return float(rounded(nearest)) + 0.0  # Adding zero turns -0.0 into 0.0.
        except OverflowError:
            return inf if value > 0 else -inf

    def _to_fewer_bits(self, value: Fraction) -> Fraction:
        exponent = value.numerator.bit_length() - value.denominator.bit_length()
        if abs(value) < Fraction(2) ** exponent:
            exponent -= 1
        # Subnormal numbers all have the spacing of the smallest normal ones.
        exponent = max(exponent, 1 - self.max_exponent)
        spacing = Fraction(2) ** (exponent + 1 - self.bits)
        nearest = round(value / spacing) * spacing
        if abs(nearest) >= self.overflow:
            raise OverflowError
        return nearest


FLOAT64 = Precision("float64", 53, 1023)
FLOAT32 = Precision("float32", 24, 127)
PRECISIONS = {precision.name: precision for precision in (FLOAT64, FLOAT32)}
