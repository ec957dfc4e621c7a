"""This module does interval arithmetic, with rational bounds on a number or on a vector."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from .integers import Sparse, divide_up, dot, sparse_dot


class Interval:
    """An interval runs from low/scale to high/scale. Operations enclose every possible result."""

    __slots__ = ("high", "low", "scale")

    def __init__(self, low: int, high: int, scale: int = 1) -> None:
        self.low, self.high, self.scale = low, high, scale

    @staticmethod
    def around(centre: int, radius: int, scale: int) -> Interval:
        """Return every number within radius/scale of centre/scale."""
        return Interval(centre - radius, centre + radius, scale)

    @staticmethod
    def at(value: int | Fraction) -> Interval:
        """Return the interval that contains only this number."""
        return Interval(value.numerator, value.numerator, value.denominator)

    def __add__(self, other: Interval) -> Interval:
        return Interval(
            self.low * other.scale + other.low * self.scale,
            self.high * other.scale + other.high * self.scale,
            self.scale * other.scale,
        )

    def __sub__(self, other: Interval) -> Interval:
        return Interval(
            self.low * other.scale - other.high * self.scale,
            self.high * other.scale - other.low * self.scale,
            self.scale * other.scale,
        )

    def __mul__(self, other: Interval) -> Interval:
        scale = self.scale * other.scale
        if self.low >= 0 and other.low >= 0:
            return Interval(self.low * other.low, self.high * other.high, scale)
        ends = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
        return Interval(min(ends), max(ends), scale)

    def __truediv__(self, other: Interval) -> Interval:
        if other.low <= 0 <= other.high:
            raise ZeroDivisionError
        # The reciprocal runs from scale/high to scale/low, here over one denominator.
        bottom = other.low * other.high
        return self * Interval(other.scale * other.low, other.scale * other.high, bottom)

    def __abs__(self) -> Interval:
        least = max(self.low, -self.high, 0)
        return Interval(least, max(-self.low, self.high), self.scale)

    def over(self, divisor: int) -> Interval:
        """Return the quotient by a positive integer."""
        return Interval(self.low, self.high, self.scale * divisor)

    def shortened(self, bits: int) -> Interval:
        """Return a slightly wider interval, whose ends are integers or have about that many bits.

        >>> third = Interval.at(Fraction(1, 3)).shortened(4)
        >>> third.low, third.high, third.scale
        (10, 11, 32)
        """
        length = max(self.low.bit_length(), self.high.bit_length())
        point = max(0, bits + self.scale.bit_length() - length)
        low = (self.low << point) // self.scale
        high = divide_up(self.high << point, self.scale)
        return Interval(low, high, 1 << point)


class Enclosure(NamedTuple):
    """Entry j of a vector lies within radii[j] / scale of centres[j] / scale."""

    centres: Sequence[int]
    radii: Sequence[int]
    scale: int

    @property
    def is_exact(self) -> bool:
        """Tell whether every entry is a single point."""
        return not any(self.radii)

    def entry(self, j: int) -> Interval:
        """Return bounds on one entry."""
        return Interval.around(self.centres[j], self.radii[j], self.scale)

    def dot(self, x: Sparse, denominator: int = 1) -> Interval:
        """Return bounds on the product with the vector x / denominator."""
        centre = sparse_dot(self.centres, x)
        return Interval.around(centre, self.radius_along(x), self.scale * denominator)

    def radius_along(self, x: Sparse) -> int:
        """Return the radius of the product with x, over the same scale."""
        return dot(map(self.radii.__getitem__, x), map(abs, x.values()))

    def inner(self, other: Enclosure) -> Interval:
        """Return bounds on the product with another enclosed vector."""
        largest = [abs(centre) + radius for centre, radius in zip(self.centres, self.radii)]
        radius = dot(largest, other.radii) + dot(self.radii, map(abs, other.centres))
        return Interval.around(dot(self.centres, other.centres), radius, self.scale * other.scale)
