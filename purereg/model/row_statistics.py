"""This module computes the statistics of one row, by the formulas of textbook/statistics.py."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from ..exact.integers import Sparse
from ..exact.real import Real, rounded
from ..linalg.root import Root
from ..linalg.rounding import to_53_bits
from ..support.caching import cached
from ..textbook import statistics
from ..textbook.results import IntervalKind
from .covariance import Covariance
from .decimals import mixes_floats_and_decimals
from .solution import Solution


@dataclass
class RowStatistics:
    """This is one row of the design, x / denominator, with its target y and its weight v."""

    solution: Solution
    x: Sparse
    denominator: int
    y: Real
    v: Real

    def is_determined(self) -> bool:
        """Tell whether all least-squares solutions give this row one prediction."""
        return self.solution.determines_row(self.x, self.denominator)

    @property
    def prediction(self) -> Real:
        """Return the prediction (equation 21 of docs/spec.md)."""
        return self.solution.coefficients.dot(self.x, self.denominator)

    @property
    def r(self) -> Real:
        """Return the residual."""
        return statistics.residual(self.y, self.prediction)

    @cached
    def h(self) -> Real:
        """Return the leverage."""
        return statistics.leverage(self.v, self.solution.inverse_form(self.x, self.denominator))

    @cached
    def e(self) -> Root[Real] | None:
        """Return the standardised residual."""
        if not self.is_determined() or self._hides_a_leverage_of_one():
            return None
        return statistics.standardised_residual(self.r, self.v, self.h, self.solution.variance)

    def _hides_a_leverage_of_one(self) -> bool:
        """Tell whether this may be a fitted row of leverage 1 that has since been rounded.

        That happens when a file's 0.1 comes back as a float. r and 1 − h are then only noise.
        """
        solution = self.solution
        if self.h < solution.leverage_near_one:
            return False
        v = self.v.rounded_by(Fraction)
        squares = {j: v * Fraction(value, self.denominator) ** 2 for j, value in self.x.items()}
        sums = solution.state.sums
        return any(
            mixes_floats_and_decimals(each, solution.terms[j], sums) for j, each in squares.items()
        )

    def leverage(self) -> float | None:
        return rounded(self.h) if self.is_determined() else None

    def standardised_residual(self) -> float | None:
        return rounded(self.e)

    def studentised_residual(self) -> float | None:
        if self.e is None:
            return None
        return rounded(statistics.studentised_residual(self.e, self.solution.N, self.solution.K))

    def cooks_distance(self) -> float | None:
        if self.e is None:
            return None
        return rounded(statistics.cooks_distance(self.e, self.h, self.solution.K))

    def short_leave_out_factor(self) -> Fraction | None:
        """Return 1/(1 − h), rounded to 53 bits for use in a sum over the rows."""
        factor = statistics.leave_out_factor(self.h)
        return None if factor is None else factor.rounded_by(to_53_bits)

    def standard_error(self, covariance: Covariance, kind: IntervalKind) -> float | None:
        """Return the standard error of the mean prediction, or of one new observation."""
        if not self.is_determined():
            return None
        x_V_x = covariance.form(self.x, self.denominator)
        if kind == "confidence":
            return rounded(statistics.confidence_error(x_V_x))
        return rounded(statistics.prediction_error(x_V_x, self.solution.variance, self.v))
