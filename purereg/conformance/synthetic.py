"""Synthetic data that is the same on every platform.

Only `random.random`, whose sequence Python guarantees, and correctly rounded operations are used.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import fsum, ldexp
from random import Random

from ..model import fit
from .precision import Precision

Rows = list[list[float]]


class Dice:
    def __init__(self, seed: str) -> None:
        self.uniform = Random(seed).random

    def whole(self, low: int, high: int) -> int:
        return low + int(self.uniform() * (high - low + 1))

    def bell(self) -> float:
        """Nearly normal, with mean 0 and variance 1."""
        return 2 * (self.uniform() + self.uniform() + self.uniform()) - 3

    def rows(self, count: int, columns: int) -> Rows:
        return [[self.bell() for _ in range(columns)] for _ in range(count)]

    def whole_rows(self, count: int, columns: int) -> Rows:
        return [[float(self.whole(-9, 9)) for _ in range(columns)] for _ in range(count)]

    def target(self, x: Rows, noise: float = 1.0, intercept: bool = True) -> list[float]:
        """A plane with coefficients of size 1 to 2, plus noise."""
        w = [(1 + self.uniform()) * (-1) ** self.whole(0, 1) for _ in range(len(x[0]) + 1)]
        return [
            fsum([w[0] * intercept, noise * self.bell(), *(a * b for a, b in zip(w[1:], row))])
            for row in x
        ]

    def near_dependent(self, count: int, columns: int, bits: int, graded: bool = False) -> Rows:
        """κ is about 2^bits. Either the last column nearly repeats the first, or all draw near."""
        shifts = [
            j * bits // (columns - 1) if graded else bits * (j == columns - 1)
            for j in range(columns)
        ]
        return [
            [row[0], *(row[0] + ldexp(v, -shift) for v, shift in zip(row[1:], shifts[1:]))]
            for row in self.rows(count, columns)
        ]

    def with_residual(self, x: Rows, precision: Precision) -> list[float]:
        """A target whose large residual is orthogonal to the columns, so w stays small."""
        sent = [list(map(precision.round, row)) for row in x]
        noise = [self.bell() for _ in x]
        residuals = fit(sent, noise, dependent="drop", tolerance=0).residuals(sent, noise)
        return [value + r for value, r in zip(self.target(sent, noise=0), residuals)]


def powers(values: Sequence[float | Fraction], degree: int) -> Rows:
    return [[float(Fraction(value) ** k) for k in range(1, degree + 1)] for value in values]


def scaled(values: Sequence[float], exponents: Sequence[int]) -> list[float]:
    """Each value times its power of ten."""
    return [float(Fraction(v) * Fraction(10) ** e) for v, e in zip(values, exponents)]


def shifted(x: Rows, offset: float) -> Rows:
    return [[value + offset for value in row] for row in x]
