"""This module finds the range of values that is accepted for each statistic of an answer.

Every statistic is made of the coefficients, ‖r‖ and √Cⱼⱼ. Bounds on those three, for a sound
method or for a weak one, are carried through its formula. The notation is that of allowances.py.
"""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from math import inf
from typing import NamedTuple

from ...linalg import Vector
from ...textbook.distributions import t_quantile, t_two_sided
from ..cases.precision import FLOAT64
from .allowances import Allowances
from .rational import inner, ratio, square_root
from .truth import AbsoluteErrors, Coefficients

_UPPER_END = Fraction(39, 40)  # The probability below the upper end of a 95% interval.


class Range(NamedTuple):
    """All numbers from low to high."""

    low: float
    high: float

    @classmethod
    def between(cls, low: Fraction, high: Fraction) -> Range:
        """The range with these ends, each rounded to a double."""
        return cls(FLOAT64.round(low), FLOAT64.round(high))

    @classmethod
    def around(cls, centre: Fraction, radius: Fraction) -> Range:
        """The numbers within the radius of the centre."""
        return cls.between(centre - radius, centre + radius)

    def holds(self, value: float) -> bool:
        """Whether the value lies in the range. NaN lies in none."""
        return self.low <= value <= self.high


class Slack(NamedTuple):
    """The error bounds of one method, for each of the numbers that statistics are made of."""

    coefficients: list[Fraction]
    fitted: Fraction
    squares: Fraction
    """The error of a sum of squares that is found by subtraction."""
    root_C: list[Fraction]
    """The error of each √Cⱼⱼ."""
    distribution: Fraction
    """The relative error of a tail probability or a quantile of Student's t."""
    probability: Fraction
    """The absolute error of a p-value."""
    terms: Vector[Fraction]
    """The error of each term wⱼxⱼ of a prediction, per unit of |xⱼ|."""


def stable_slack(allowances: Allowances, given: Coefficients, errors: AbsoluteErrors) -> Slack:
    """The errors of a stable method, widened to the actual errors of the answer's coefficients."""
    epsilon, precision = allowances.epsilon, allowances.precision
    coefficients = list(map(max, allowances.stable.coefficients, errors.coefficients))
    return Slack(
        coefficients=coefficients,
        fitted=max(allowances.stable.fitted, errors.fitted),
        squares=Fraction(0),
        root_C=[epsilon * reach for reach in allowances.truth.reaches],
        # Libraries only approximate Student's t distribution, so half the digits are enough.
        distribution=square_root(precision.roundoff),
        probability=precision.smallest,
        terms=Vector.unchecked(slack + epsilon * abs(w) for slack, w in zip(coefficients, given)),
    )


def weak_slack(allowances: Allowances, stable: Slack, errors: AbsoluteErrors) -> Slack:
    """The errors of a weak method.

    It may find a sum of squares by subtraction, C from XᵀX or an SVD, and p as 1 minus the CDF.
    """
    truth, epsilon = allowances.truth, allowances.epsilon
    design_length = square_root(inner(truth.lengths, truth.lengths))
    root_C = []
    for row, reach, root in zip(truth.inverse, truth.reaches, truth.root_C):
        by_normal_equations = epsilon * reach * reach / root if root else Fraction(0)
        by_svd = epsilon * design_length * square_root(inner(row, row))
        root_C.append(max(by_normal_equations, by_svd))
    return stable._replace(
        # The second term is the error that the answer's inexact w causes in yᵀy − wᵀXᵀy.
        squares=epsilon * allowances.term_size**2 + errors.fitted * truth.target_length,
        root_C=root_C,
        probability=epsilon,
    )


class Ranges:
    """The values that one method could give for each statistic."""

    def __init__(self, allowances: Allowances, slack: Slack) -> None:
        self._allowances, self._slack = allowances, slack
        self._truth = allowances.truth
        self._df = self._truth.fit.residual_df
        # Changing the data by ε changes any residual by at most this.
        self._rounding = allowances.epsilon * allowances.term_size
        self._unweighted_slack = cache(self._slack_at)  # Many rows share a weight.

    def _residual_lengths(self) -> tuple[Fraction, Fraction]:
        """The least and greatest ‖r‖. An error in the fitted values can only lengthen r."""
        length, slack = self._truth.residual_length, self._slack
        shortest = square_root(length**2 - slack.squares) - self._rounding
        longest = square_root(length**2 + slack.fitted**2 + slack.squares) + self._rounding
        return max(shortest, Fraction(0)), longest

    def _standard_errors(self, j: int) -> tuple[Fraction, Fraction]:
        """The least and greatest standard error of coefficient j, ‖r‖·√Cⱼⱼ/√(N − K)."""
        shortest, longest = self._residual_lengths()
        root, slack = self._truth.root_C[j], self._slack.root_C[j]
        root_df = square_root(Fraction(self._df))
        least = shortest * max(root - slack, Fraction(0))
        return least / root_df, longest * (root + slack) / root_df

    def standard_error(self, j: int) -> Range:
        """The range of the standard error of coefficient j."""
        return Range.between(*self._standard_errors(j))

    def t_value(self, j: int) -> Range:
        """The range of wⱼ over its standard error. It is unbounded if that divisor may be 0."""
        least, most = self._standard_errors(j)
        size, slack = abs(self._truth.w[j]), self._slack.coefficients[j]
        high = ratio(size + slack, least) if least else inf
        if size > slack:
            low = ratio(size - slack, most)
        else:
            low = -ratio(slack - size, least) if least else -inf
        return Range(low, high) if self._truth.w[j] >= 0 else Range(-high, -low)

    def p_value(self, j: int) -> Range:
        """The range of the two-sided p-value of coefficient j, which falls as |t| grows."""
        t = self.t_value(j)
        nearest = 0.0 if t.holds(0) else min(map(abs, t))
        least = Fraction(t_two_sided(max(map(abs, t)), self._df))
        most = Fraction(t_two_sided(nearest, self._df))
        relative, absolute = self._slack.distribution, self._slack.probability
        low = max(least * (1 - relative) - absolute, Fraction(0))
        return Range.between(low, most * (1 + relative) + absolute)

    def interval_end(self, j: int, side: int) -> Range:
        """The lower (side −1) or upper (side 1) end of the 95% interval of coefficient j."""
        least, most = self._standard_errors(j)
        quantile = Fraction(t_quantile(_UPPER_END, self._df))
        share = self._slack.distribution
        nearest = side * quantile * least * (1 - share)
        furthest = side * quantile * most * (1 + share)
        centre, slack = self._truth.w[j], self._slack.coefficients[j]
        low = centre - slack + min(nearest, furthest)
        return Range.between(low, centre + slack + max(nearest, furthest))

    def r_squared(self) -> Range:
        """The range of R², a ratio of two squared lengths that may both err."""
        truth = self._truth
        total = truth.target_spread if truth.case.intercept else truth.target_length
        share = (self._slack.fitted + self._rounding) / total
        radius = 4 * share * (1 + share) + 2 * self._slack.squares / total**2
        return Range.around(1 - (truth.residual_length / total) ** 2, radius)

    def prediction(self, row: Coefficients, centre: Fraction, weight: float) -> Range:
        """The range of one row's prediction, whether computed as x·w or as y minus the residual."""
        radius = Vector.unchecked(map(abs, row)) @ self._slack.terms
        if weight:
            radius += self._unweighted_slack(weight)
        return Range.around(centre, radius)

    def _slack_at(self, weight: float) -> Fraction:
        """The error allowed in a row's residual: that of the weighted residual, over √weight.

        The weight is taken as at least u times the mean weight, so even a tiny weight costs only
        half the digits.
        """
        mean_weight = self._truth.total_weight / self._truth.fit.observations
        least = self._allowances.precision.roundoff * mean_weight
        return self._slack.fitted / square_root(max(Fraction(weight), least))
