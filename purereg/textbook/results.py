"""This module defines the small records that `Fit` and the reference both return."""

from __future__ import annotations

from typing import Literal, NamedTuple, Optional

from ..support.formatting import strict_json

PerTerm = tuple[Optional[float], ...]
"""A number for each term, or None where it is undefined."""

Intervals = tuple[Optional[tuple[float, float]], ...]
"""The lower and the upper end for each term, or None where they are undefined."""

IntervalKind = Literal["confidence", "prediction"]

Heteroskedastic = Literal["hc0", "hc1", "hc2", "hc3"]
"""The kinds of heteroskedasticity-robust errors."""


class Anova(NamedTuple):
    """Sums of squares about the mean, or about 0 with no intercept, and degrees of freedom."""

    regression: float
    residual: float
    total: float
    regression_df: int
    residual_df: int


RESIDUALS = "Residuals"
"""The name of an ANOVA table's last row."""


class AnovaRow(NamedTuple):
    """An effect's row of the ANOVA table, or the residual's. None means undefined."""

    name: str
    df: int
    sum_of_squares: float
    mean_square: float | None = None
    f_statistic: float | None = None
    p_value: float | None = None

    def to_dict(self) -> dict[str, object]:
        """The fields as strict JSON values."""
        return {key: strict_json(value) for key, value in self._asdict().items()}


class Prediction(NamedTuple):
    """A prediction and its interval. The bounds are None if `fitted` is not unique."""

    fitted: float
    lower: float | None
    upper: float | None


class InversePrediction(NamedTuple):
    """The x at which a straight line gives a sample's measured y, and an interval for that x."""

    estimate: float
    standard_error: float
    lower: float
    upper: float


class Score(NamedTuple):
    """Errors on the scale of the fit's target, weighted if the rows are. None means undefined."""

    observations: int
    rmse: float
    mae: float
    r_squared: float | None
    """R² about the mean of these rows. It is negative if that mean predicts them better."""
    leave_one_out_rmse: float | None
    """The leave-one-out RMSE, which is None unless these are the rows that were fitted."""
    durbin_watson: float | None

    def to_dict(self) -> dict[str, object]:
        """The fields as strict JSON values."""
        return {key: strict_json(value) for key, value in self._asdict().items()}
