"""This module computes statistics such as leverage for all the rows of a batch at once.

Each formula of textbook/statistics.py runs once, in interval arithmetic, with an interval for each
row. `RowStatistics` recomputes any row whose interval has ends that round to different floats.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..data.arithmetic import ones
from ..data.column import Numbers
from ..errors import CellError
from ..exact.fast.bounds import Bounds, settled
from ..exact.integers import Sparse
from ..exact.solver import CholeskySolver
from ..linalg.root import Root
from ..support.caching import cached
from ..textbook import statistics
from ..textbook.argument_checks import INTERVAL_WITHOUT_WEIGHT
from ..textbook.results import IntervalKind, Prediction
from .covariance import Covariance, RobustCovariance, above_hc0
from .row_statistics import RowStatistics
from .rows import Answer, Rows, column_of

# With K terms, a batch is faster than single rows once it has at least _FEWEST_ROWS + K/2 rows.
_FEWEST_ROWS = 4
# Computing all of a robust covariance V takes about as long as _ROWS_PER_TERM·K single rows.
_ROWS_PER_TERM = 4


class BatchStatistics:
    """This gives each statistic of `RowStatistics` as a list, with an entry for each row."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._solution = rows.solution
        self._unsure = set(rows.undetermined)

    def leverages(self) -> list[float | None]:
        """Return each row's leverage."""
        return self._each(lambda: self._h, RowStatistics.leverage)

    def standardised_residuals(self) -> list[float | None]:
        """Return each row's residual over its standard error."""
        return self._signed(lambda: self._e, RowStatistics.standardised_residual)

    def studentised_residuals(self) -> list[float | None]:
        """Return each row's residual over its standard error, with σ from all the other rows."""
        N, K = self._solution.N, self._solution.K
        return self._signed(
            lambda: self._e and statistics.studentised_residual(self._e, N, K),
            RowStatistics.studentised_residual,
        )

    def cooks_distances(self) -> list[float | None]:
        """Return each row's Cook's distance."""
        return self._each_from_e(
            lambda: self._e and statistics.cooks_distance(self._e, self._h, self._solution.K),
            RowStatistics.cooks_distance,
        )

    def leave_out_factors(self) -> Numbers | int:
        """Return each row's 1/(1 − h) to 53 bits, or the index of the first row with h ≥ 1."""
        factors = self._each(
            lambda: statistics.leave_out_factor(self._h), RowStatistics.short_leave_out_factor
        )
        defined = [factor for factor in factors if factor is not None]
        return column_of(defined) if len(defined) == len(factors) else factors.index(None)

    def intervals(
        self, covariance: Covariance, kind: IntervalKind, level: float
    ) -> list[Prediction]:
        """Return each prediction, with an interval for the mean or for one new observation."""
        batch = self._rows.batch
        if kind == "prediction" and batch.weights is not None and not all(batch.weights.numerators):
            refusal = CellError(batch.weights.numerators.index(0), INTERVAL_WITHOUT_WEIGHT)
            raise batch.located(refusal, "weights")
        t_star = statistics.critical_t(level, covariance.d)
        errors = self._each(
            lambda: self._error(covariance, kind),
            lambda row: row.standard_error(covariance, kind),
        )
        return [
            Prediction(fitted, None, None)
            if error is None
            else Prediction(fitted, *statistics.interval(fitted, error, t_star))
            for fitted, error in zip(self._rows.fitted(), errors)
        ]

    def _each(
        self,
        formula: Callable[[], Bounds | Root[Bounds] | float | None],
        of_row: Callable[[RowStatistics], Answer],
    ) -> list[float | Answer]:
        """Return the formula's value in each row, rounded once.

        `of_row` computes a row instead if its interval is too wide to round, or if the batch is
        small.
        """
        rows = self._rows
        value = formula() if len(rows) >= _FEWEST_ROWS + self._solution.K // 2 else None
        if isinstance(value, (Bounds, Root)):
            return settled(value, lambda i: of_row(rows.row(i)))
        return [of_row(row) for row in rows]

    def _each_from_e(
        self,
        formula: Callable[[], Bounds | Root[Bounds] | float | None],
        of_row: Callable[[RowStatistics], float | None],
    ) -> list[float | None]:
        """Round a formula of the standardised residual e, which no row of a perfect fit has."""
        if self._solution.is_perfect:
            return [None] * len(self._rows)
        return self._each(formula, of_row)

    def _signed(
        self,
        formula: Callable[[], Root[Bounds] | float | None],
        of_row: Callable[[RowStatistics], float | None],
    ) -> list[float | None]:
        """Round a formula of the absolute residual, and give the result the residual's sign."""
        r = self._rows.residual_bounds
        # If the bounds leave a row's sign open, `of_row` has computed it, with the right sign.
        return [
            -abs(value) if value and centre < -r.radius else value
            for value, centre in zip(self._each_from_e(formula, of_row), r.centres)
        ]

    @cached
    def _kept_vectors(self) -> Sequence[Sparse]:
        solution, vectors = self._solution, self._rows.X.vectors
        return list(map(solution.among_kept, vectors)) if solution.not_kept else vectors

    @cached
    def _inverse_form(self) -> Bounds:
        """Bound xᵀA⁻¹x. The solver works on integer numerators, so apply the denominators here."""
        solution, rows = self._solution, self._rows
        solver = solution.solver
        if isinstance(solver, CholeskySolver):
            forms = solver.forms_of_rows(
                lambda factors: rows.X.times(dict(zip(solution.kept, factors))),
                len(rows),
                self._unsure,
            )
        else:
            forms = solver.first_forms(self._kept_vectors, self._unsure)
        return forms * solution.state.sums.denominator / rows.X.denominator**2

    @cached
    def _v(self) -> Bounds:
        weights = self._rows.batch.weights or ones(len(self._rows))
        return Bounds.of(weights.numerators, weights.denominator, self._unsure)

    @cached
    def _variance(self) -> Bounds:
        return self._v.constant(self._solution.variance.narrow_bounds())

    @cached
    def _h(self) -> Bounds:
        return statistics.leverage(self._v, self._inverse_form).shortened()

    @cached
    def _e(self) -> Root[Bounds] | None:
        """Bound the absolute standardised residual. Return None if most leverages may be 1."""
        r = self._rows.residual_bounds
        lows = [abs(centre) - r.radius for centre in r.centres]
        highs = [abs(centre) + r.radius for centre in r.centres]
        size = (Bounds.between(lows, highs, 0, self._unsure) / r.scale).shortened()
        near_one = size.constant(self._solution.leverage_near_one.narrow_bounds())
        if self._h < near_one:
            return statistics.standardised_residual(size, self._v, self._h, self._variance)
        return None

    def _x_V_x(self, covariance: Covariance) -> Bounds | None:
        """Bound xᵀVx, or return None if the rows are to be computed one at a time.

        That is so if they are too few to justify computing a robust V, or if most of their
        clustered variances may be rounding noise.
        """
        solution, rows = self._solution, self._rows
        if not isinstance(covariance, RobustCovariance):
            return statistics.classical_covariance(self._variance, self._inverse_form)
        if len(rows) < _ROWS_PER_TERM * solution.K:
            return None
        x_V_x = covariance.forms(self._kept_vectors, self._unsure) / rows.X.denominator**2
        if not covariance.is_clustered:
            return x_V_x
        bound = above_hc0(x_V_x.constant(solution.RSS.narrow_bounds()), self._inverse_form)
        return None if statistics.is_noise(x_V_x, bound, solution.N) else x_V_x

    def _error(self, covariance: Covariance, kind: IntervalKind) -> Root[Bounds] | None:
        if (x_V_x := self._x_V_x(covariance)) is None:
            return None
        if kind == "confidence":
            return statistics.confidence_error(x_V_x)
        return statistics.prediction_error(x_V_x, self._variance, self._v)
