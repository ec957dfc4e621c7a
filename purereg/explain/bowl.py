"""This module describes the mean squared error E as a quadratic bowl over the coefficients.

The explanation of gradient descent uses it to choose a learning rate and to draw contours.
"""

from __future__ import annotations

from decimal import MAX_EMAX, MIN_EMIN, Context
from fractions import Fraction
from math import pi, sin, sqrt

from ..linalg import Matrix, Scalar, Vector, total
from ..plot import Point
from ..textbook.scaling import curvature

_SQUARINGS = 32
_SEGMENTS_A_SIDE = 40


class Bowl:
    """The shape of the error: E(w) = E(w*) + dᵀHd, with d = w − w* and H = XᵀX/N.

    `bottom` is the least-squares answer w*. The descent converges from every start if and only if
    the learning rate is below `rate_limit`, which is 1/λmax(H).
    """

    def __init__(self, X: Matrix[Fraction], bottom: Vector[Fraction]) -> None:
        self.bottom = bottom
        self.H = curvature(X)
        largest = largest_eigenvalue(self.H)
        self.rate_limit = 1 / largest
        # The eigenvalues of 2I − H/λmax are 2 − λ/λmax, so its largest comes from λmin.
        mirrored = 2 * Matrix.identity(len(self.H)) - self.H / largest
        self.roundness = 2 - largest_eigenvalue(mirrored)
        """λmin/λmax to about 9 places: 1 for a round bowl, and near 0 for a narrow valley."""

    def good_rate(self) -> Fraction:
        """A rate that never overshoots, and is slow enough for several steps to be visible."""
        rate = Fraction(9, 20) * self.rate_limit
        # A step removes the share 2ηλmin of d along the flattest direction. Keep that to a half.
        shrink = 2 * rate * self.roundness / self.rate_limit
        return two_digits(rate if 2 * shrink <= 1 else rate / (2 * shrink))

    def height(self, w: Vector[float]) -> Fraction:
        """E(w) − E(w*). d is rounded, which is enough for a figure and keeps fractions short."""
        d = (w.to(Fraction) - self.bottom).to(float).to(Fraction)
        return d @ (self.H @ d)

    def contour(self, height: Fraction, limit: float) -> list[Point]:
        """A contour for two coefficients: the ellipse a(d₀ + d₁b/a)² + (c − b²/a)d₁² = height.

        Here H = [[a, b], [b, c]]. In a narrow valley the ellipse is very long, so it is cut off
        where |d₁| passes `limit`.
        """
        (a, b), (_, c) = self.H
        half_width = sqrt(height / a)
        half_height = sqrt(height / (c - b * b / a))
        share = min(1, limit / half_height)
        shear = float(b / a)
        centre = self.bottom.to(float)
        left, right = [], []
        for k in range(_SEGMENTS_A_SIDE + 1):
            rise = share * sin(pi * (k / _SEGMENTS_A_SIDE - 0.5))  # Points crowd at the tips.
            d1 = half_height * rise
            middle, gap = centre[0] - d1 * shear, half_width * sqrt(1 - rise * rise)
            left.append((middle - gap, centre[1] + d1))
            right.append((middle + gap, centre[1] + d1))
        return [*left, *reversed(right)]


def two_digits(rate: Fraction) -> Fraction:
    """The rate rounded to two significant digits, which suits arithmetic by hand.

    >>> two_digits(Fraction(2, 3))
    Fraction(67, 100)
    """
    context = Context(2, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
    return Fraction(context.divide(rate.numerator, rate.denominator))


def largest_eigenvalue(A: Matrix[Fraction]) -> Fraction:
    """λmax of a positive definite matrix, to about 9 digits.

    This is the power method. λmax dominates a high power P of A, so it is trace(AP) / trace(P).

    >>> round(largest_eigenvalue(Matrix([[2, 1], [1, 2]])), 9)
    Fraction(3, 1)
    """
    # Each matrix is scaled to a trace of 1, so that its powers stay within the float range.
    size = _trace(A)
    first = (A / size).to(float)
    power = first
    for _ in range(_SQUARINGS):
        power = power @ power
        power = power * (1 / _trace(power))
    return Fraction(_trace(first @ power)) * size


def _trace(A: Matrix[Scalar]) -> Scalar:
    return total(A[j, j] for j in range(len(A)))
