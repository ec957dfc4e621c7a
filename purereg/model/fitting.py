"""This module holds `fit` and `fit_formula`, which fit a regression in one call."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from ..data.containers import Data, Values, name_of
from ..data.conventions import Conventions
from ..data.source import is_file
from ..errors import PureregError
from ..formula.spec import ModelSpec
from ..support.formatting import quoted
from .intake import AnyData, Given, Weights, first_state
from .rank_rule import Dependent, RankRule
from .regression import Fit, solved
from .state import State, require_state


def fit(
    x: Data,
    y: Values,
    intercept: bool = True,
    weights: Values | None = None,
    names: Iterable[str] | None = None,
    degree: int = 1,
    dependent: Dependent = "error",
    categorical: Collection[str] = (),
    tolerance: float | None = None,
    *,
    drop_missing: bool = False,
) -> Fit:
    """Return the exact solution w = (XᵀX)⁻¹Xᵀy (equation 26), with each coefficient rounded once.

    x is a flat sequence, rows, records, or a mapping or data frame of named columns.

    >>> fit({"hours": [1, 2, 4]}, [2, 3, 8])
    <Fit y = -0.5 + 2.07143·hours, 3 rows>
    """
    rule = RankRule(dependent, tolerance)
    if is_file(x):
        raise PureregError(
            "x must be rows or columns, not a string or a file; use fit_formula or fit_file"
        )
    if isinstance(y, str) or isinstance(weights, str):
        raise PureregError("y and weights must be numbers; to name their columns, use fit_formula")
    if y is None:
        raise PureregError("y must be a dense sequence, not NoneType")
    spec = ModelSpec.of(None, name_of(y), names, (), categorical, degree, intercept)
    return solved(state_of_rows(spec, Given(x, y, weights), drop_missing), rule)


def fit_formula(
    formula: str,
    data: AnyData,
    weights: Weights = None,
    dependent: Dependent = "error",
    tolerance: float | None = None,
    *,
    drop_missing: bool = False,
) -> Fit:
    """Fit a model in R's notation. The data are named columns, a frame, records or a file.

    >>> fit_formula("log2(y) ~ x", {"x": [1, 2, 3], "y": [8, 32, 128]}, weights="1/x")
    <Fit log2(y) = 1 + 2·x, 3 rows>
    """
    rule, given = RankRule(dependent, tolerance), Given(data, None, weights)
    spec = ModelSpec.of_formula(formula, given.weights_text)
    return solved(state_of_rows(spec, given, drop_missing), rule)


def state_of_rows(spec: ModelSpec, given: Given, drop_missing: bool = False) -> State:
    """Return the sums of the given rows, of which there must be some."""
    if not isinstance(drop_missing, bool):
        raise PureregError(f"drop_missing must be True or False, not {quoted(drop_missing)}")
    with given.open_first(spec, Conventions(drops_missing=drop_missing)) as source:
        return require_state(first_state(spec, source))
