"""This module defines `ReferenceFit`, the plain computation that a `Fit` is verified against.

It has the same statistics under the same names. Each is computed on Fractions and rounded once,
except that p-values, intervals, the log-likelihood, AIC and BIC are finished in floats, and that
robust errors start from each row's residual and 1/(1 − leverage), both rounded to 53 bits.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction

from ..linalg import Matrix, Vector, total
from ..linalg.root import Root, rounded
from ..linalg.rounding import logarithm, to_53_bits
from ..support.caching import cached
from ..support.limits import MAX_ROBUST_SLOPES
from . import statistics
from .argument_checks import require_level, require_slope
from .reference_covariance import ReferenceCovariance
from .reference_rows import ReferenceRow
from .results import (
    RESIDUALS,
    Anova,
    AnovaRow,
    IntervalKind,
    Intervals,
    InversePrediction,
    PerTerm,
    Prediction,
)


class ReferenceFit:
    """A regression's statistics, from its exact solution and covariance. None means undefined."""

    def __init__(self, covariance: ReferenceCovariance) -> None:
        self._covariance = covariance
        self._solution = solution = covariance.solution
        self._terms = range(solution.X.shape[1])
        self.observations = solution.N
        self.rank = solution.K
        self.residual_df = solution.N - solution.K
        self.exact_coefficients = tuple(solution.coefficients)
        self.coefficients = tuple(rounded(w_j) for w_j in solution.coefficients)
        self.intercept = self.coefficients[0] if solution.intercept else 0.0
        self.slopes = self.coefficients[solution.c :]

    # For each term

    def _for_each_term(
        self, formula: Callable[[int], Fraction | Root[Fraction] | float | None]
    ) -> PerTerm:
        without_error = self._solution.without_error
        return tuple(None if j in without_error else rounded(formula(j)) for j in self._terms)

    @cached
    def standard_errors(self) -> PerTerm | None:
        """√Vⱼⱼ for each term."""
        if not self.residual_df:
            return None
        V = self._covariance.V
        return self._for_each_term(lambda j: statistics.standard_error(V[j, j]))

    @cached
    def t_values(self) -> PerTerm | None:
        """Each coefficient over its standard error."""
        if not self.residual_df:
            return None
        w, V, RSS = self._solution.coefficients, self._covariance.V, self._solution.RSS
        return self._for_each_term(lambda j: statistics.t_value(w[j], V[j, j], RSS))

    @cached
    def p_values(self) -> PerTerm | None:
        """The two-sided p-value of each t."""
        if self.t_values is None:
            return None
        return tuple(statistics.p_value(t, self._covariance.d) for t in self.t_values)

    def confidence_intervals(self, level: float = 0.95) -> Intervals | None:
        """The lower and the upper end for each coefficient."""
        require_level(level)
        if self.standard_errors is None:
            return None
        t_star = statistics.critical_t(level, self._covariance.d)
        return tuple(
            None if error is None else statistics.interval(w_j, error, t_star)
            for w_j, error in zip(self.coefficients, self.standard_errors)
        )

    @cached
    def covariance(self) -> tuple[PerTerm, ...] | None:
        """The covariance matrix V of the coefficients, as a tuple of rows."""
        if not self.residual_df:
            return None
        blank = (None,) * len(self._terms)
        return tuple(
            blank if i in self._solution.without_error else self._for_each_term(row.__getitem__)
            for i, row in enumerate(self._covariance.V)
        )

    @cached
    def variance_inflation_factors(self) -> PerTerm:
        """Each slope's 1/(1 − R²), with the R² of its column regressed on the others."""
        solution, columns = self._solution, self._solution.X.T

        def factor(j: int) -> Fraction:
            column_TSS = solution.total_squares(columns[j])
            return statistics.variance_inflation_factor(solution.A_inverse[j, j], column_TSS)

        return self._for_each_term(factor)[solution.c :]

    # For the fit overall

    @cached
    def r_squared(self) -> float | None:
        """The explained share of the total sum of squares."""
        return rounded(statistics.r_squared(self._solution.RSS, self._solution.TSS))

    @cached
    def adjusted_r_squared(self) -> float | None:
        """R² with each sum of squares over its degrees of freedom."""
        if not self.residual_df:
            return None
        solution = self._solution
        return rounded(
            statistics.adjusted_r_squared(solution.variance, solution.TSS, solution.N, solution.c)
        )

    @cached
    def residual_standard_error(self) -> float | None:
        """σ, the estimated standard deviation of the errors."""
        if not self.residual_df:
            return None
        return rounded(statistics.residual_standard_error(self._solution.variance))

    @cached
    def anova(self) -> Anova:
        """The sums of squares and their degrees of freedom."""
        RSS, TSS = self._solution.RSS, self._solution.TSS
        regression = statistics.regression_sum_of_squares(RSS, TSS)
        regression_df = self.rank - self._solution.c
        return Anova(
            rounded(regression), rounded(RSS), rounded(TSS), regression_df, self.residual_df
        )

    @cached
    def f_statistic(self) -> float | None:
        """F for the hypothesis that every slope is 0."""
        slopes = self._solution.kept[self._solution.c :]
        is_left_out = self._covariance.is_robust and len(slopes) > MAX_ROBUST_SLOPES
        if not self.residual_df or not slopes or is_left_out:
            return None
        identity = Matrix.identity(len(self._terms))
        R = Matrix.unchecked(identity[j] for j in slopes)
        return self._covariance.f_statistic(R, b=Vector([0] * len(slopes)))

    @cached
    def f_p_value(self) -> float | None:
        """The p-value of `f_statistic`."""
        return statistics.f_p_value(self.f_statistic, self.anova.regression_df, self._covariance.d)

    @cached
    def log_likelihood(self) -> float:
        """The maximum log-likelihood, for normal errors with the variances σ²/v."""
        RSS = to_53_bits(*self._solution.RSS.as_integer_ratio())
        logs = (Fraction(logarithm(*v_i.as_integer_ratio())) for v_i in self._solution.v)
        return statistics.log_likelihood(RSS, self.observations, total(logs))

    @property
    def aic(self) -> float:
        """Akaike's information criterion."""
        return statistics.aic(self.log_likelihood, self.rank)

    @property
    def bic(self) -> float:
        """Schwarz's Bayesian information criterion."""
        return statistics.bic(self.log_likelihood, self.observations, self.rank)

    # The ANOVA table

    def anova_row(
        self, name: str, larger: Sequence[Vector[Fraction]], smaller: Sequence[Vector[Fraction]]
    ) -> AnovaRow:
        """An effect's ANOVA row, which compares two nested models.

        Each model is the fit restricted to Rw = 0, and is given by the rows of its R.
        """
        solution, q = self._solution, len(smaller) - len(larger)
        if not q:
            return AnovaRow(name, 0, 0.0)
        (added_0, W_0), (added_1, W_1) = self._restricted(smaller), self._restricted(larger)
        SS = added_0 - added_1
        if solution.RSS == 0:
            F = rounded(statistics.classical_f(SS, solution.RSS, q, solution.variance))
        else:
            F = None if W_0 is None or W_1 is None else rounded(statistics.wald_f(W_0 - W_1, q))
        p = statistics.f_p_value(F, q, self._covariance.d)
        return AnovaRow(name, q, rounded(SS), rounded(statistics.mean_square(SS, q)), F, p)

    def _restricted(self, rows: Sequence[Vector[Fraction]]) -> tuple[Fraction, Fraction | None]:
        """How much the restrictions Rw = 0 add to RSS, and their Wald statistic."""
        if not rows:
            return Fraction(0), Fraction(0)
        R = Matrix.unchecked(rows)
        discrepancy = R @ self._solution.w
        added = statistics.wald(discrepancy, (R @ self._solution.A_inverse @ R.T).inverse())
        return added, self._covariance.wald(R, discrepancy)

    def residual_row(self) -> AnovaRow:
        """The last row of the ANOVA table, which is for the residuals."""
        RSS, variance = rounded(self._solution.RSS), rounded(self._solution.variance)
        return AnovaRow(RESIDUALS, self.residual_df, RSS, variance)

    # For each row

    def interval_at(self, row: ReferenceRow, kind: IntervalKind, level: float) -> Prediction:
        """A row's prediction, with an interval for the mean or for one new observation."""
        x_V_x = self._covariance.form(row.x)
        if kind == "confidence":
            error = statistics.confidence_error(x_V_x)
        else:
            error = statistics.prediction_error(x_V_x, self._solution.variance, row.v)
        fitted, t_star = rounded(row.prediction), statistics.critical_t(level, self._covariance.d)
        return Prediction(fitted, *statistics.interval(fitted, rounded(error), t_star))

    # Inverse prediction

    def read_backwards(
        self, signals: Sequence[Fraction], v: Fraction, level: float
    ) -> InversePrediction:
        """The x at which the line gives the mean of `signals`: measured y values of weight v."""
        t_star = statistics.critical_t(level, self._covariance.d)
        require_slope(self.t_values[-1] if self.t_values else None, t_star, level)
        solution, V, zero = self._solution, self._covariance.V, Fraction(0)
        if solution.intercept:
            w, V_of_line = (solution.w[0], solution.w[1]), (V[0, 0], V[0, 1], V[1, 1])
        else:
            w, V_of_line = (zero, solution.w[0]), (zero, zero, V[0, 0])
        N_0 = len(signals)
        x = statistics.inverse_estimate(total(signals) / N_0, w)
        error = rounded(statistics.inverse_error(x, w, V_of_line, solution.variance, v * N_0))
        return InversePrediction(rounded(x), error, *statistics.interval(rounded(x), error, t_star))
