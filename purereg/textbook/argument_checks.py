"""This module checks the arguments of the statistics, such as a confidence level or the lags.

`Fit` and the reference share these checks, so that both refuse the same input in the same words.
"""

from __future__ import annotations

from fractions import Fraction
from numbers import Integral
from typing import get_args

from ..errors import PureregError
from ..support.formatting import quoted, significant
from .results import Heteroskedastic, IntervalKind

INTERVAL_WITHOUT_WEIGHT = "a prediction interval needs a weight above 0"
SAMPLE_WITHOUT_WEIGHT = "the fit is weighted, so this needs the sample's weight too"


def require_level(level: float) -> None:
    """Refuse a confidence level that is not between 0 and 1."""
    if not isinstance(level, (float, Fraction)) or not 0 < level < 1:
        raise PureregError(
            f"level must lie between 0 and 1, as the float 0.95 does, not {quoted(level)}"
        )


def require_interval(kind: str, level: float, residual_df: int) -> None:
    """Refuse an unknown kind of interval, a bad level, or 0 residual degrees of freedom."""
    if kind not in get_args(IntervalKind):
        raise PureregError(f"kind must be 'confidence' or 'prediction', not {quoted(kind)}")
    require_level(level)
    require_residual_df(residual_df, "intervals")


def require_residual_df(residual_df: int, wanted: str) -> None:
    """Refuse the `wanted` results, such as "intervals", if no degree of freedom is left for σ."""
    if not residual_df:
        raise PureregError(f"there are no {wanted}: the fit has no residual degrees of freedom")


def require_line(is_line: bool) -> None:
    """Refuse inverse prediction for any model but a straight line."""
    if not is_line:
        raise PureregError(
            "inverse prediction needs a straight line, y ~ x, of two plain columns of numbers"
        )


def require_slope(t: float | None, t_star: float, level: float) -> None:
    """Refuse a line whose slope may be 0, since a measured y then sets no bounds to x."""
    if t is None or abs(t) <= t_star:
        raise PureregError(
            f"the slope cannot be told from 0 at the level {level}, so a signal sets no bounds to x"
        )


def require_sample_weight(weight: Fraction) -> None:
    """Refuse a weight of 0 or less for the sample whose x an inverse prediction estimates."""
    if weight <= 0:
        raise PureregError(f"the sample's weight must be above 0, not {significant(weight)}")


def require_one_robust_kind(errors: str | None, cluster: object, newey_west: int | None) -> None:
    """Refuse anything but one well-formed choice of robust errors."""
    if sum(each is not None for each in (errors, cluster, newey_west)) != 1:
        raise PureregError('choose one of errors= (such as "hc3"), cluster= and newey_west=')
    if errors not in (None, *get_args(Heteroskedastic)):
        choices = ", ".join(get_args(Heteroskedastic))
        raise PureregError(f"errors must be one of {choices}, not {quoted(errors)}")
    lags = 0 if newey_west is None else newey_west
    if not isinstance(lags, Integral) or isinstance(lags, bool) or lags < 0:
        raise PureregError(f"the lags must be an integer from 0 up, not {quoted(lags)}")


def require_few_lags(lags: int, rows: int) -> None:
    """Refuse a number of Newey-West lags that is not below the number of rows."""
    if lags >= rows:
        raise PureregError(f"{rows} rows allow {rows - 1} lags at most, not {lags}")


def require_several_clusters(clusters: int) -> None:
    """Refuse a single cluster, which leaves no degree of freedom."""
    if clusters < 2:
        raise PureregError("all rows are in one cluster; clustered errors need two or more")


def leverage_of_one(kind: str) -> str:
    """The message with which HC2 or HC3 refuses a row whose leverage is 1."""
    return f"its leverage is 1, so {kind} would divide by 0; hc0 and hc1 do not"
