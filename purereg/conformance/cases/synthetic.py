"""This module generates synthetic data that has the same bits on every platform.

The only source of randomness is `random.random`, whose sequence Python guarantees. The x87 unit of
32-bit x86 rounds a result to 64 bits and then to 53, which can differ from rounding it once. So a
sum, product or quotient whose exact value may need over 64 bits is computed in integers, by
`float_sum`, `float_product` or `float_quotient`.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import ldexp
from random import Random

from ...linalg.root import rounded
from ...textbook.reference_solution import ReferenceSolution
from .precision import Precision

FloatRows = list[list[float]]


class Dice:
    """A seeded generator of random numbers, rows and targets."""

    def __init__(self, seed: str) -> None:
        self.uniform = Random(seed).random

    def integer(self, low: int, high: int) -> int:
        """Draw an integer from low to high, both included."""
        return low + int(self.uniform() * (high - low + 1))

    def normal(self) -> float:
        """Draw a nearly normal number with mean 0 and variance 1."""
        return 2 * (self.uniform() + self.uniform() + self.uniform()) - 3

    def rows(self, count: int, columns: int) -> FloatRows:
        """Draw rows of nearly normal numbers."""
        return [[self.normal() for _ in range(columns)] for _ in range(count)]

    def integer_rows(self, count: int, columns: int) -> FloatRows:
        """Draw rows of integers from −9 to 9, as floats."""
        return [[float(self.integer(-9, 9)) for _ in range(columns)] for _ in range(count)]

    def target(self, x: FloatRows, noise: float = 1.0, intercept: bool = True) -> list[float]:
        """Draw a y that is linear in x, with coefficients of magnitude 1 to 2, plus noise."""
        constant = self._coefficient()
        slopes = [self._coefficient() for _ in x[0]]
        if not intercept:
            constant = 0.0
        return [
            float_sum(
                constant, float_product(noise, self.normal()), *map(float_product, slopes, row)
            )
            for row in x
        ]

    def _coefficient(self) -> float:
        size = 1 + self.uniform()
        return -size if self.integer(0, 1) else size

    def near_dependent(
        self, count: int, columns: int, bits: int, graded: bool = False
    ) -> FloatRows:
        """Draw rows whose condition number κ is about 2^bits.

        The last column nearly repeats the first. If `graded`, each column is nearer to the first
        than the column before it is.
        """
        if graded:
            shifts = [j * bits // (columns - 1) for j in range(1, columns)]
        else:
            shifts = [0] * (columns - 2) + [bits]
        rows = []
        for first, *others in self.rows(count, columns):
            near = [float_sum(first, ldexp(value, -shift)) for value, shift in zip(others, shifts)]
            rows.append([first, *near])
        return rows

    def with_residual(self, x: FloatRows, precision: Precision) -> list[float]:
        """Draw a y whose large residual is orthogonal to x, so that the coefficients stay small."""
        sent = [list(map(precision.round, row)) for row in x]
        noise = [self.normal() for _ in x]
        exact = ReferenceSolution.of_rows(sent, noise, intercept=True, weights=None)
        residuals = exact.y - exact.X @ exact.w
        return list(map(float_sum, self.target(sent, noise=0), map(rounded, residuals)))


def float_sum(*values: float) -> float:
    """Return the exact sum, rounded once.

    >>> float_sum(1e16, 2.9999)
    1.0000000000000002e+16
    """
    return rounded(sum(map(Fraction, values), Fraction(0)))


def float_product(a: float, b: float) -> float:
    """Return the exact product, rounded once."""
    return rounded(Fraction(a) * Fraction(b))


def float_quotient(a: float, b: float) -> float:
    """Return the exact quotient, rounded once."""
    return rounded(Fraction(a) / Fraction(b))


def rung(k: int, precision: Precision) -> int:
    """Return k sixteenths of the precision's bits. In float64, 2^rung is about 10^k."""
    return k * precision.bits // 16


def powers(values: Sequence[float | Fraction], degree: int) -> FloatRows:
    """Return a row for each value, which holds its powers from 1 to the degree."""
    return [[rounded(Fraction(value) ** k) for k in range(1, degree + 1)] for value in values]


def scaled(values: Sequence[float], exponents: Sequence[int]) -> list[float]:
    """Multiply each value by ten to the power of its exponent."""
    return [rounded(Fraction(v) * Fraction(10) ** e) for v, e in zip(values, exponents)]


def shifted(x: FloatRows, offset: float) -> FloatRows:
    """Add the offset to every number in the rows."""
    return [[float_sum(value, offset) for value in row] for row in x]
