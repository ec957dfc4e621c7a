"""The statistics of a fit as a whole. All are computed on first use, and None if undefined."""

from __future__ import annotations

from fractions import Fraction
from math import inf, log, pi
from typing import NamedTuple

from ..exact.interval import Interval, root, rounded
from ..formula.terms import ONE
from ..support.caching import cached
from ..support.limits import MAX_ROBUST_SLOPES
from ..textbook.distributions import f_tail
from .covariance import Classical, Covariance, classical_f
from .estimate import Estimate


class Anova(NamedTuple):
    """Sums of squares about the mean, or about 0 with no intercept, and degrees of freedom."""

    regression: float
    residual: float
    total: float
    regression_df: int
    residual_df: int


class OverallStatistics:
    def __init__(self, estimate: Estimate, covariance: Covariance) -> None:
        self._covariance = covariance
        self.denominator_df = covariance.df
        self._estimate = estimate
        self._observations = estimate.state.counts.observations
        self._constants = int(estimate.state.design.outline.intercept)
        self._total = estimate.total_squares()
        self.regression_df = len(estimate.kept) - self._constants

    def _explained(self, stage: int) -> Interval:
        return Interval.at(self._total) - self._estimate.residual_squares(stage)

    @cached
    def anova(self) -> Anova:
        return Anova(
            rounded(self._explained),
            rounded(self._estimate.residual_squares),
            rounded(lambda _: Interval.at(self._total)),
            self.regression_df,
            self._estimate.residual_df,
        )

    @cached
    def r_squared(self) -> float | None:
        """The explained share of the total sum of squares."""
        if not self._total:
            return None
        return rounded(lambda stage: self._explained(stage) / Interval.at(self._total))

    @cached
    def adjusted_r_squared(self) -> float | None:
        """1 − σ² / (the variance of y)."""
        if not self._total or not self._estimate.residual_df:
            return None
        spread = Interval.at(self._total / (self._observations - self._constants))
        return rounded(lambda stage: Interval.at(1) - self._estimate.variance(stage) / spread)

    @cached
    def residual_standard_error(self) -> float | None:
        """σ."""
        return rounded(self._estimate.variance, root) if self._estimate.residual_df else None

    @cached
    def f_statistic(self) -> float | None:
        """For the hypothesis that every slope is 0."""
        estimate = self._estimate
        if not self._total or not estimate.residual_df or not self.regression_df:
            return None
        if isinstance(self._covariance, Classical):
            return classical_f(estimate, lambda _: Interval.at(self._total), self.regression_df)
        if self.regression_df > MAX_ROBUST_SLOPES:
            return None
        slopes = (j for j in estimate.kept if estimate.terms[j] != ONE)
        return self._covariance.f_statistic({j: {j: Fraction(1)} for j in slopes})

    @cached
    def f_p_value(self) -> float | None:
        if self.f_statistic is None:
            return None
        return f_tail(self.f_statistic, self.regression_df, self.denominator_df)

    @cached
    def log_likelihood(self) -> float | None:
        """Of normal errors with variance σ²/weight, at its maximum. Infinite for a perfect fit."""
        estimate, n = self._estimate, self._observations
        log_weights = estimate.state.counts.log_weights
        if log_weights is None:
            return None
        if estimate.is_perfect:
            return inf
        # The sum of squares may lie outside the float range, so split off a power of two.
        twos = estimate.residual_exponent
        unit = Interval.at(Fraction(2) ** twos)
        share = rounded(lambda stage: estimate.residual_squares(stage) / unit)
        log_squares = log(share) + twos * log(2)
        return (float(log_weights) - n * (log(2 * pi / n) + 1 + log_squares)) / 2

    @property
    def aic(self) -> float | None:
        return self._penalised(2)

    @property
    def bic(self) -> float | None:
        return self._penalised(log(self._observations))

    def _penalised(self, cost: float) -> float | None:
        """The variance counts as a parameter."""
        if self.log_likelihood is None:
            return None
        return cost * (len(self._estimate.kept) + 1) - 2 * self.log_likelihood
