"""The methods of `Fit` that take rows. A fit keeps none, so it is given them again."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ..data.containers import Data, Values
from ..formula.request import Request, Weights
from ..textbook.arguments import require_interval, require_one_robust_kind
from ..textbook.results import Heteroskedastic, IntervalKind, Prediction, Score
from .fit_statistics import FitStatistics
from .one_row import predict_one
from .robust import robust_sums
from .row_statistics import RowStatistics
from .rows import read_rows
from .score import score_of_batches
from .second_pass import counted_rows, fitted_rows

if TYPE_CHECKING:
    from typing import Self

    from ..plot import Svg


class FitRows(FitStatistics):
    """Each method takes the data with the target's column, or else x and y."""

    def predict(self, x: Data) -> list[float]:
        """Equation 21 with the exact coefficients, each result rounded once."""
        if (only := predict_one(self._solution, x)) is not None:
            return [only]
        return [value for rows in read_rows(self._solution, Request(x)) for value in rows.fitted()]

    def predict_intervals(
        self,
        x: Data,
        kind: IntervalKind = "confidence",
        level: float = 0.95,
        weights: Weights = None,
    ) -> list[Prediction]:
        """Intervals for the mean ("confidence") or for one new observation ("prediction")."""
        require_interval(kind, level, self.residual_df)
        request = self._weighted(x, weights) if kind == "prediction" else Request(x, None, weights)
        batches = read_rows(self._solution, request)
        return [each for rows in batches for each in rows.intervals(self._covariance, kind, level)]

    def residuals(self, x: Data, y: Values | None = None) -> list[float]:
        """y less the prediction, for each row."""
        batches = read_rows(self._solution, Request(x, y, needs_target=True))
        return [value for rows in batches for value in rows.residuals()]

    def leverage(self, x: Data, weights: Weights = None) -> list[float | None]:
        """Each row's leverage, or None for a row that the fitted data do not determine."""
        batches = read_rows(self._solution, self._weighted(x, weights))
        return [row.leverage() for rows in batches for row in rows]

    def standardised_residuals(
        self, x: Data, y: Values | None = None, weights: Weights = None
    ) -> list[float | None]:
        """Each residual over its standard error. None at a leverage of 1 and in a perfect fit."""
        return [row.standardised_residual() for row in self._each_row(x, y, weights)]

    def studentised_residuals(
        self, x: Data, y: Values | None = None, weights: Weights = None
    ) -> list[float | None]:
        """Each residual over its standard error, with σ from all the other rows."""
        return [row.studentised_residual() for row in self._each_row(x, y, weights)]

    def cooks_distance(
        self, x: Data, y: Values | None = None, weights: Weights = None
    ) -> list[float | None]:
        """How far leaving out each row would move the fit."""
        return [row.cooks_distance() for row in self._each_row(x, y, weights)]

    def score(self, x: Data, y: Values | None = None, weights: Weights = None) -> Score:
        """The errors of prediction on these rows."""
        batches = counted_rows(self._solution, self._observed(x, y, weights))
        return score_of_batches(self._solution, batches)

    def robust(
        self,
        x: Data,
        y: Values | None = None,
        weights: Weights = None,
        *,
        errors: Heteroskedastic | None = None,
        cluster: str | Values | None = None,
        newey_west: int | None = None,
    ) -> Self:
        """The same fit with one kind of robust errors. It takes the fitted rows again."""
        require_one_robust_kind(errors, cluster, newey_west)
        batches = fitted_rows(
            self._solution, replace(self._observed(x, y, weights), cluster=cluster)
        )
        name = cluster if isinstance(cluster, str) else None
        robust = robust_sums(self._solution, batches, errors, name, newey_west)
        return type(self)(self._state, self._rule, robust)

    def plot(self, x: Data, y: Values | None = None, weights: Weights = None) -> Svg:
        """The fit beside these rows, and three views of their residuals."""
        from .pictures import draw  # Slow to load, and most fits are never drawn.

        return draw(self._covariance, self._observed(x, y, weights))

    def verify(
        self,
        x: Data,
        y: Values | None = None,
        weights: Weights = None,
        *,
        cluster: str | Values | None = None,
    ) -> str:
        """Compute the results again from the fitted rows, by the hand-written Matrix on Fractions.

        It raises VerificationError if a bit differs, and else says what it compared.
        """
        from .verification import verify  # Most fits are never verified.

        return verify(self, replace(self._observed(x, y, weights), cluster=cluster))

    def _each_row(self, x: Data, y: Values | None, weights: Weights) -> Iterator[RowStatistics]:
        batches = read_rows(self._solution, self._observed(x, y, weights))
        return (row for rows in batches for row in rows)

    def _weighted(self, x: Data, weights: Weights) -> Request:
        is_weighted = self._state.counts.weighted_rows > 0
        return Request(x, None, weights, takes_weights=True, needs_weights=is_weighted)

    def _observed(self, x: Data, y: Values | None, weights: Weights) -> Request:
        return replace(self._weighted(x, weights), y=y, needs_target=True)
