"""The covariance of the coefficients, from which errors, tests and intervals follow."""

from __future__ import annotations

from math import inf
from typing import Protocol

from ..exact.interval import Bounds, Interval, rounded, sign
from ..exact.restriction import Echelon, restricted_squares
from ..formula.terms import TARGET
from .estimate import Estimate, TermVector


class Covariance(Protocol):
    """V, for the kept terms."""

    df: int
    """The degrees of freedom of t, and of the denominator of F."""

    def entry(self, i: int, j: int, stage: int) -> Interval:
        """Vᵢⱼ."""

    def of_combination(self, x: TermVector, stage: int) -> Interval:
        """xᵀVx, the variance of x·w."""

    def f_statistic(self, equations: Echelon) -> float | None:
        """(Rw − c)ᵀ(RVRᵀ)⁻¹(Rw − c) / q, for q equations Rw = c. c stands after the last term."""


class Classical:
    """V = σ²(XᵀWX)⁻¹."""

    def __init__(self, estimate: Estimate) -> None:
        self._estimate = estimate
        self.df = estimate.residual_df

    def entry(self, i: int, j: int, stage: int) -> Interval:
        return self._estimate.variance(stage) * self._estimate.inverse(i, j, stage)

    def of_combination(self, x: TermVector, stage: int) -> Interval:
        return self._estimate.variance(stage) * self._estimate.spread(x, stage)

    def f_statistic(self, equations: Echelon) -> float | None:
        """With this V, the quadratic form is the rise in the residual sum of squares over σ²."""
        estimate, sums = self._estimate, self._estimate.state.sums
        places = {**estimate.kept, len(estimate.terms): len(estimate.kept)}
        moved = {
            places[pivot]: {places[j]: factor for j, factor in equation.items()}
            for pivot, equation in equations.items()
        }
        gram = sums.matrix([*(estimate.terms[j] for j in estimate.kept), TARGET])
        squares, unit = restricted_squares(gram, moved), Interval.at(sums.denominator)
        return classical_f(estimate, lambda stage: squares(stage) / unit, len(equations))


def classical_f(estimate: Estimate, restricted: Bounds, df: int) -> float | None:
    """F for a restricted fit with that residual sum of squares, and df fewer coefficients."""
    if estimate.is_perfect:
        return inf if sign(restricted) else None

    def f(stage: int) -> Interval:
        rise = restricted(stage) - estimate.residual_squares(stage)
        return rise / Interval.at(df) / estimate.variance(stage)

    # A quotient in floats, as I(x/3) is, can leave a restricted fit better by a rounding error.
    return max(0.0, rounded(f))
