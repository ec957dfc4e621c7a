"""A regression in one call."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from ..data.containers import Data, Values, name_of
from ..errors import PureregError
from ..formula.formula import Formula
from ..formula.request import Weights
from .accumulator import options_of, summed
from .rank_rule import Dependent, RankRule
from .regression import Fit, solved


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
) -> Fit:
    """The exact least-squares solution, equation 26, with each coefficient rounded once.

    x is a flat sequence, rows, records, or a mapping or data frame of named columns.

    >>> fit({"hours": [1, 2, 4]}, [2, 3, 8])
    <Fit y = -0.5 + 2.07143·hours, 3 rows>
    """
    rule = RankRule(dependent, tolerance)  # A bad option is refused before any row is read.
    if isinstance(x, str):
        raise PureregError("x must be data, not text; for a formula, use fit_formula")
    if isinstance(y, str) or isinstance(weights, str):
        raise PureregError("y and weights must be numbers; to name their columns, use fit_formula")
    if y is None:
        raise PureregError("y must be a dense sequence, not NoneType")
    options = options_of(intercept, names, degree, categorical, name_of(y))
    return solved(summed(options, x, y, weights), rule)


def fit_formula(
    formula: str,
    data: Data,
    weights: Weights = None,
    dependent: Dependent = "error",
    tolerance: float | None = None,
) -> Fit:
    """`fit` for a model in R's notation. The data are named columns, a frame or records.

    >>> fit_formula("log2(y) ~ x", {"x": [1, 2, 3], "y": [8, 32, 128]}, weights="1/x")
    <Fit log2(y) = 1 + 2·x, 3 rows>
    """
    rule = RankRule(dependent, tolerance)  # A bad option is refused before any row is read.
    if isinstance(weights, str):
        return solved(summed(Formula(formula, weights), data, None, None), rule)
    return solved(summed(Formula(formula), data, None, weights), rule)
