"""This module standardises columns and finds a safe learning rate, so a descent needs no tuning."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_DOWN, Context, Decimal
from fractions import Fraction
from math import sqrt

from ..linalg import Matrix, Vector, total
from ..support.progress import report


@dataclass(frozen=True)
class Units:
    """The conversion between the caller's coefficients w and those of a scaled problem, β.

    The scaled design is Z = X·change, and w = origin + y_scale·change·β.
    """

    origin: Vector[Fraction]
    change: Matrix[Fraction]
    y_scale: Fraction

    @staticmethod
    def unchanged(size: int) -> Units:
        """The units of a descent on the caller's own columns, where β is w."""
        return Units(Vector([0] * size), Matrix.identity(size), Fraction(1))

    def original(self, beta: Vector[Fraction]) -> Vector[Fraction]:
        """Convert the scaled coefficients β to the original units."""
        return self.origin + self.change @ beta * self.y_scale

    def scaled(self, w: Vector[Fraction]) -> Vector[Fraction]:
        """Convert the coefficients w to the scaled units."""
        return self.change.inverse() @ (w - self.origin) / self.y_scale


def standardise(
    X: Matrix[Fraction], y: Vector[Fraction]
) -> tuple[Matrix[float], Vector[float], Units]:
    """Z and t, which are X and y centred and scaled, and the `Units` that convert back.

    Only an intercept can absorb centring, so nothing is centred unless column 0 is all ones.

    >>> Z, t, units = standardise(Matrix([[1, 10], [1, 14]]), Vector([0, 8]))
    >>> Z, t
    (Matrix([[1.0, -1.0], [1.0, 1.0]]), Vector([-1.0, 1.0]))
    """
    size = X.shape[1]
    intercept = all(value == 1 for value in X[:, 0])
    scaled_columns = []
    change = [[Fraction(0)] * size for _ in range(size)]
    for j, column in enumerate(X.T):
        report(f"scaling, column {j + 1} of {size}")
        scaled, centre, scale = _standardised(column, centred=intercept and j > 0)
        scaled_columns.append(scaled)
        # Column j of Z is (xⱼ − centre·x₀) / scale.
        change[j][j] += 1 / scale
        change[0][j] -= centre / scale

    t, y_centre, y_scale = _standardised(y, centred=intercept)
    origin = Vector([y_centre] + [Fraction(0)] * (size - 1))
    return Matrix.unchecked(scaled_columns).T, t, Units(origin, Matrix(change), y_scale)


def _standardised(
    column: Vector[Fraction], centred: bool
) -> tuple[Vector[float], Fraction, Fraction]:
    """(column − centre) / scale, the centre, and the scale, which is the RMS of column − centre."""
    centre = total(column) / len(column) if centred else Fraction(0)
    deviations = Vector.unchecked(value - centre for value in column)
    largest = max(map(abs, deviations))
    if largest == 0:
        return deviations.to(float), centre, Fraction(1)
    # Taking out the largest value first keeps the root within the float range.
    mean_square = deviations @ deviations / len(column) / largest**2
    scale = largest * Fraction(sqrt(mean_square))
    return (deviations / scale).to(float), centre, scale


def curvature(X: Matrix[Fraction]) -> Matrix[Fraction]:
    """H = XᵀX/N. The descent converges from every start if and only if η is below 1/λmax(H)."""
    return X.T @ X / len(X)


def safe_rate(H: Matrix[Fraction]) -> Fraction:
    """A rate below 1/λmax(H), because no eigenvalue exceeds the largest absolute row sum.

    >>> safe_rate(curvature(Matrix([[1, 1], [1, 3]])))
    Fraction(9, 70)
    """
    largest_row_sum = max(total([abs(entry) for entry in row]) for row in H)
    if largest_row_sum == 0:  # X is all 0, and no rate moves w.
        return Fraction(1)
    return Fraction(9, 10) / largest_row_sum


def rounded_down(rate: Fraction) -> Decimal:
    """The rate rounded down to 2 digits, so that it is easy to type and a safe rate stays safe.

    >>> rounded_down(Fraction(9, 70))
    Decimal('0.12')
    """
    context = Context(2, ROUND_DOWN, MIN_EMIN, MAX_EMAX, traps=[])
    return context.divide(rate.numerator, rate.denominator)
