"""What spares the caller from tuning the descent: scaled columns and a safe learning rate."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from ..linalg import Matrix, Vector


@dataclass(frozen=True)
class Units:
    """The change to the design X·change, whose coefficients v stand for the caller's w."""

    origin: Vector[Fraction]
    change: Matrix[Fraction]
    y_scale: Fraction

    def original(self, v: Vector[Fraction]) -> Vector[Fraction]:
        return self.origin + self.change @ v * self.y_scale

    def scaled(self, w: Vector[Fraction]) -> Vector[Fraction]:
        return self.change.inverse() @ (w - self.origin) * (1 / self.y_scale)


def centre_and_scale(column: Vector[Fraction], centre: bool) -> tuple[Fraction, Fraction]:
    """The mean, or 0 if not wanted, and the root mean square about it, or 1 if that is 0."""
    mean = sum(column) / Fraction(len(column)) * centre
    reach = max(abs(value - mean) for value in column) or Fraction(1)
    square = sum(((value - mean) / reach) ** 2 for value in column) / len(column)
    return mean, reach * Fraction(sqrt(square) or 1)


def standardise(
    x: Matrix[Fraction], y: Vector[Fraction], intercept: bool
) -> tuple[Matrix[float], Vector[float], Units]:
    """Columns and target of mean 0 and size 1, in floats, and the way back."""
    means, scales = zip(*(centre_and_scale(c, intercept and j > 0) for j, c in enumerate(x.T)))
    y_mean, y_scale = centre_and_scale(y, intercept)
    terms = range(len(means))
    # Column j of X·change is (xⱼ − meanⱼ·x₀) / scaleⱼ.
    change = Matrix([((i == j) - (i == 0) * means[j]) / scales[j] for j in terms] for i in terms)
    return (
        Matrix([float(value) for value in row] for row in x @ change),
        Vector(float((value - y_mean) / y_scale) for value in y),
        Units(Vector(y_mean * (j == 0) for j in terms), change, y_scale),
    )


def safe_rate(x: Matrix[Fraction]) -> Fraction:
    """A rate below 1/λmax(XᵀX/N), because no eigenvalue exceeds the largest absolute row sum.

    >>> safe_rate(Matrix([[1, 1], [1, 3]]))
    Fraction(9, 70)
    """
    return Fraction(9, 10) * len(x) / (max(sum(map(abs, row)) for row in x.T @ x) or 1)
