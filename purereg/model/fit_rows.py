"""This module holds the methods of `Fit` that need data rows, which a fit does not store."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import nan
from typing import TYPE_CHECKING

from ..data.batch import Batch
from ..data.containers import Values
from ..textbook.argument_checks import require_interval, require_one_robust_kind
from ..textbook.results import Heteroskedastic, IntervalKind, Prediction, Score
from .batch_statistics import BatchStatistics
from .fit_statistics import FitStatistics
from .intake import AnyData, Given, Weights, read
from .robust import robust_sums
from .rows import Answer, Rows, answers_for
from .scoring import score_of_batches
from .second_pass import counted_rows, fitted_rows
from .single_row import predict_one

if TYPE_CHECKING:
    from typing import Self

    from ..plot import Svg


class FitRows(FitStatistics):
    """A method that needs the target takes x and y, or a single table with the target's column.

    A row that is dropped for a missing value keeps its place in a list, as NaN or None.
    """

    def predict(self, x: AnyData) -> list[float]:
        """Return the predictions Σ wⱼxⱼ (equation 21 of docs/spec.md), each rounded once."""
        if (only := predict_one(self._solution, x)) is not None:
            return [only]
        batches = read(self._state, Given(x), with_target=False, with_weights=False)
        return self._answers(batches, Rows.fitted, nan)

    def predict_intervals(
        self,
        x: AnyData,
        kind: IntervalKind = "confidence",
        level: float = 0.95,
        weights: Weights = None,
    ) -> list[Prediction]:
        """Return intervals for the mean ("confidence") or one new observation ("prediction")."""
        require_interval(kind, level, self.residual_df)
        given = Given(x, None, weights)
        batches = read(self._state, given, with_target=False, with_weights=kind == "prediction")
        blank = Prediction(nan, None, None)
        return self._answers(
            batches,
            lambda rows: BatchStatistics(rows).intervals(self._covariance, kind, level),
            blank,
        )

    def residuals(self, x: AnyData, y: Values | None = None) -> list[float]:
        """Return y minus the prediction, for each row."""
        batches = read(self._state, Given(x, y), with_target=True, with_weights=False)
        return self._answers(batches, Rows.residuals, nan)

    def leverage(self, x: AnyData, weights: Weights = None) -> list[float | None]:
        """Return each row's leverage, or None if the fit does not determine its prediction."""
        batches = read(self._state, Given(x, None, weights), with_target=False, with_weights=True)
        return self._answers(batches, lambda rows: BatchStatistics(rows).leverages(), None)

    def standardised_residuals(
        self, x: AnyData, y: Values | None = None, weights: Weights = None
    ) -> list[float | None]:
        """Return each residual divided by its standard error.

        The value is None at a leverage of 1 and in a perfect fit.
        """
        return self._diagnostic(BatchStatistics.standardised_residuals, Given(x, y, weights))

    def studentised_residuals(
        self, x: AnyData, y: Values | None = None, weights: Weights = None
    ) -> list[float | None]:
        """Return each residual over its standard error, with σ from all the other rows."""
        return self._diagnostic(BatchStatistics.studentised_residuals, Given(x, y, weights))

    def cooks_distance(
        self, x: AnyData, y: Values | None = None, weights: Weights = None
    ) -> list[float | None]:
        """Return each row's Cook's distance, which is how far leaving it out would move the fit."""
        return self._diagnostic(BatchStatistics.cooks_distances, Given(x, y, weights))

    def score(self, x: AnyData, y: Values | None = None, weights: Weights = None) -> Score:
        """Return the errors of prediction on these rows."""
        return score_of_batches(self._solution, counted_rows(self._solution, Given(x, y, weights)))

    def robust(
        self,
        x: AnyData,
        y: Values | None = None,
        weights: Weights = None,
        *,
        errors: Heteroskedastic | None = None,
        cluster: str | Values | None = None,
        newey_west: int | None = None,
    ) -> Self:
        """Return this fit with robust standard errors. Pass the rows that were fitted."""
        require_one_robust_kind(errors, cluster, newey_west)
        given = Given(x, y, weights, cluster)
        batches = fitted_rows(self._solution, given)
        robust = robust_sums(self._solution, batches, errors, given.cluster_name, newey_west)
        return type(self)(self._state, self._rule, robust)

    def plot(self, x: AnyData, y: Values | None = None, weights: Weights = None) -> Svg:
        """Return a figure of the fit with these rows, and three plots of their residuals."""
        from .pictures import draw  # Slow to load, and most fits are never drawn.

        return draw(self._covariance, Given(x, y, weights))

    def verify(
        self,
        x: AnyData,
        y: Values | None = None,
        weights: Weights = None,
        *,
        cluster: str | Values | None = None,
    ) -> str:
        """Compute the results again from the fitted rows, by the hand-written Matrix on Fractions.

        Raise VerificationError if any bit differs. Otherwise return a report of what was compared.
        """
        from .reference_check import verify  # Most fits are never verified.

        return verify(self, Given(x, y, weights, cluster))

    def _diagnostic(
        self, statistic: Callable[[BatchStatistics], list[float | None]], given: Given
    ) -> list[float | None]:
        batches = read(self._state, given, with_target=True, with_weights=True)
        return self._answers(batches, lambda rows: statistic(BatchStatistics(rows)), None)

    def _answers(
        self, batches: Iterable[Batch], answer: Callable[[Rows], Iterable[Answer]], blank: Answer
    ) -> list[Answer]:
        answers: list[Answer] = []
        for batch in batches:
            answers += answers_for(self._solution, batch, answer, blank)
        return answers
