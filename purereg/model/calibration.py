"""This module does inverse prediction: it estimates a sample's x from its measured signals y."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import isinf

from ..data.column import Numbers
from ..errors import CellError, PureregError
from ..exact.real import Real, rounded
from ..formula.design import Design
from ..formula.expression import columns_of, shown
from ..formula.expression_values import evaluate_numbers
from ..textbook import argument_checks, statistics
from ..textbook.results import InversePrediction
from .covariance import Covariance

_ZERO = Real.of(0)


class Calibration:
    """A calibration inverts a fitted straight line at one confidence level.

    It refuses any other model, and a slope that is not significant at that level.
    """

    def __init__(self, covariance: Covariance, level: float) -> None:
        self._solution = solution = covariance.solution
        self._design = design = solution.state.design
        argument_checks.require_line(
            len(design.plain_terms) == 1 and not design.is_target_transformed
        )
        argument_checks.require_interval("prediction", level, solution.residual_df)
        self._t_star = statistics.critical_t(level, covariance.d)

        w, V, slope = solution.w, covariance.entry, solution.c
        t = (
            None
            if solution.not_kept
            else statistics.t_value(w[slope], V(slope, slope), solution.RSS)
        )
        argument_checks.require_slope(rounded(t), self._t_star, level)
        self._w = (w[0], w[1]) if design.intercept else (_ZERO, w[0])
        self._V = (V(0, 0), V(0, 1), V(1, 1)) if design.intercept else (_ZERO, _ZERO, V(0, 0))

        self.needs_weight = (
            solution.state.counts.weighted_rows > 0 and not _has_weights_from_x_and_y(design)
        )
        """This is true if the fit has weights that cannot be computed from x and y."""

    def read(self, signals: Sequence[Fraction], weight: Fraction | None) -> InversePrediction:
        """Estimate the x of a sample that gave these signals, each with this weight."""
        y = sum(signals, Fraction(0)) / len(signals)
        x = statistics.inverse_estimate(Real.of(y), self._w)
        estimate = rounded(x)
        if isinf(estimate):
            raise PureregError("the estimate is beyond the float range")
        v = self._own_weight(estimate, y) if weight is None else weight
        argument_checks.require_sample_weight(v)
        variance, total_weight = self._solution.variance, Real.of(v * len(signals))
        error = rounded(statistics.inverse_error(x, self._w, self._V, variance, total_weight))
        return InversePrediction(
            estimate, error, *statistics.interval(estimate, error, self._t_star)
        )

    def _own_weight(self, x: float, y: Fraction) -> Fraction:
        """Return the weight that the fit would give a row with this x and y."""
        if self.needs_weight:
            raise PureregError(argument_checks.SAMPLE_WITHOUT_WEIGHT)
        design = self._design
        if design.weights is None or not _has_weights_from_x_and_y(design):
            return Fraction(1)
        row = {design.target_name: Numbers.exactly([y]), design.names[0]: Numbers.exactly([x])}
        try:
            return evaluate_numbers(design.weights, row, rows=1)[0]
        except CellError as error:
            raise PureregError(
                f"the sample's weight {shown(design.weights)}: {error.cause}"
            ) from None


def _has_weights_from_x_and_y(design: Design) -> bool:
    """Tell whether the weights are an expression of x and y alone, such as 1/x^2."""
    known = {*design.names, *columns_of(design.target)}
    return design.weights is not None and known.issuperset(columns_of(design.weights))
