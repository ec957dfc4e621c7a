"""This module has the public `reference`, which turns columns of numbers into a `Reference`.

Nothing is computed here. The statistics are in reference_fit.py and the files that it imports.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import compress

from ..data.containers import Data, Values
from ..data.numeric_data import numeric_rows
from ..data.pieces import require_sequence
from ..data.sample import exact_signals, exact_weight
from ..data.selection import require_intercept
from ..errors import CellError, DependentColumnsError, PureregError, ShapeError
from ..linalg import Matrix, Vector
from ..linalg.root import rounded
from . import argument_checks
from .ones import refuse_own_ones
from .reference_covariance import ReferenceCovariance
from .reference_fit import ReferenceFit
from .reference_rows import ReferenceRow, score_of
from .reference_solution import ReferenceSolution
from .results import AnovaRow, Heteroskedastic, IntervalKind, InversePrediction, Prediction, Score


def reference(
    x: Data, y: Values, intercept: bool = True, weights: Values | None = None
) -> Reference:
    """The statistics of `fit`, from the hand-written Matrix on Fractions.

    >>> result = reference([1, 2, 4], [2, 3, 8])
    >>> result.coefficients, result.r_squared
    ((-0.5, 2.0714285714285716), 0.9688940092165899)
    """
    require_intercept(intercept)
    given = numeric_rows(x, _required(y), weights)
    solution = ReferenceSolution.of_rows(given.x, given.y, intercept, given.weights)
    if solution.relations:
        column = min(solution.relations)
        if intercept:
            refuse_own_ones(solution.X)
        raise DependentColumnsError(f"the column of w{column} is 0, or depends on the earlier ones")
    return Reference(ReferenceCovariance(solution), given.names)


class Reference(ReferenceFit):
    """The reference's statistics, and those methods of `Fit` that take rows of numbers."""

    def __init__(self, covariance: ReferenceCovariance, names: Sequence[str]) -> None:
        super().__init__(covariance)
        self._names = names
        self._is_weighted = any(v_i != 1 for v_i in self._solution.v)

    def anova_table(self) -> tuple[AnovaRow, ...]:
        """A row that tests each slope with all the others in the model, and the residual row."""
        argument_checks.require_residual_df(self.residual_df, "tests")
        slopes = list(Matrix.identity(self.rank))[self._solution.c :]
        rows = (self.anova_row(name, [], [slope]) for name, slope in zip(self._names, slopes))
        return (*rows, self.residual_row())

    def predict(self, x: Data) -> list[float]:
        """The prediction for each row."""
        return [rounded(row.prediction) for row in self._rows(x, None, None)]

    def residuals(self, x: Data, y: Values) -> list[float]:
        """The residual of each row: y minus the prediction."""
        return [rounded(row.r) for row in self._rows(x, _required(y), None)]

    def predict_intervals(
        self,
        x: Data,
        kind: IntervalKind = "confidence",
        level: float = 0.95,
        weights: Values | None = None,
    ) -> list[Prediction]:
        """Intervals for the mean ("confidence") or for one new observation ("prediction")."""
        argument_checks.require_interval(kind, level, self.residual_df)
        if kind == "confidence":
            return [self.interval_at(row, kind, level) for row in self._rows(x, None, weights)]
        rows = self._weighted_rows(x, None, weights)
        for i, row in enumerate(rows):
            if row.v == 0:
                raise CellError(i, argument_checks.INTERVAL_WITHOUT_WEIGHT, "weights")
        return [self.interval_at(row, kind, level) for row in rows]

    def inverse_predict(
        self, signals: Values | float, weight: float | None = None, level: float = 0.95
    ) -> InversePrediction:
        """The x at which the line gives the mean of `signals`, one sample's measured y values."""
        argument_checks.require_line(len(self.slopes) == 1)
        argument_checks.require_interval("prediction", level, self.residual_df)
        if weight is None and self._is_weighted:
            raise PureregError(argument_checks.SAMPLE_WITHOUT_WEIGHT)
        v = Fraction(1) if weight is None else exact_weight(weight)
        argument_checks.require_sample_weight(v)
        return self.read_backwards(exact_signals(signals), v, level)

    def leverage(self, x: Data, weights: Values | None = None) -> list[float]:
        """The leverage of each row."""
        return [rounded(row.h) for row in self._weighted_rows(x, None, weights)]

    def standardised_residuals(
        self, x: Data, y: Values, weights: Values | None = None
    ) -> list[float | None]:
        """Each residual over its standard error."""
        return [rounded(row.e) for row in self._weighted_rows(x, _required(y), weights)]

    def studentised_residuals(
        self, x: Data, y: Values, weights: Values | None = None
    ) -> list[float | None]:
        """Each residual over its standard error, with σ from all the other rows."""
        return [row.studentised_residual() for row in self._weighted_rows(x, _required(y), weights)]

    def cooks_distance(
        self, x: Data, y: Values, weights: Values | None = None
    ) -> list[float | None]:
        """How far leaving out each row would move the fit."""
        return [row.cooks_distance() for row in self._weighted_rows(x, _required(y), weights)]

    def score(self, x: Data, y: Values, weights: Values | None = None) -> Score:
        """The errors of prediction on these rows."""
        rows = [row for row in self._weighted_rows(x, _required(y), weights) if row.v > 0]
        if not rows:
            raise PureregError("there are no rows to score")
        return score_of(rows, self._are_fitted(rows))

    def robust(
        self,
        x: Data,
        y: Values,
        weights: Values | None = None,
        *,
        errors: Heteroskedastic | None = None,
        cluster: Iterable[Hashable] | None = None,
        newey_west: int | None = None,
    ) -> Reference:
        """A copy of this fit with one kind of robust errors. Give the fitted rows again."""
        argument_checks.require_one_robust_kind(errors, cluster, newey_west)
        argument_checks.require_residual_df(self.residual_df, "robust errors")
        argument_checks.require_few_lags(newey_west or 0, self.observations)
        rows = self._weighted_rows(x, _required(y), weights)
        counted = [row for row in rows if row.v > 0]
        if not self._are_fitted(counted):
            raise PureregError("these are not the rows that were fitted")
        clusters = None if cluster is None else _counted_labels(cluster, rows)
        # The rows may now come in another order, which matters to clusters and to lags.
        solution = ReferenceSolution(
            Matrix.unchecked(row.x for row in counted),
            Vector.unchecked(row.y for row in counted),
            Vector.unchecked(row.v for row in counted),
            self._solution.intercept,
        )
        return Reference(ReferenceCovariance(solution, errors, clusters, newey_west), self._names)

    def _rows(self, x: Data, y: Values | None, weights: Values | None) -> list[ReferenceRow]:
        given = numeric_rows(x, y, weights, self._names)
        ones = [Fraction(1)] * self._solution.c
        X = (Vector.unchecked([*ones, *row]) for row in given.x)
        return [ReferenceRow(self._solution, *row) for row in zip(X, given.y, given.weights)]

    def _weighted_rows(
        self, x: Data, y: Values | None, weights: Values | None
    ) -> list[ReferenceRow]:
        if weights is None and self._is_weighted:
            raise PureregError("the fit is weighted, so this needs the rows' weights too")
        return self._rows(x, y, weights)

    def _are_fitted(self, rows: Iterable[ReferenceRow]) -> bool:
        fitted = zip(self._solution.X, self._solution.y, self._solution.v)
        return Counter((row.x, row.y, row.v) for row in rows) == Counter(fitted)


def _required(y: Values | None) -> Values:
    """Refuse a y of None, which `numeric_rows` would read as a column of zeros."""
    if y is None:
        raise PureregError("y must be given")
    return y


def _counted_labels(cluster: Iterable[Hashable], rows: Sequence[ReferenceRow]) -> list[Hashable]:
    """The cluster labels of the rows whose weight is above 0."""
    labels = list(require_sequence(cluster, "cluster"))
    if len(labels) != len(rows):
        raise ShapeError(f"cluster needs a label for each of {len(rows)} rows, not {len(labels)}")
    counted = list(compress(labels, (row.v for row in rows)))
    argument_checks.require_several_clusters(len(set(counted)))
    return counted
