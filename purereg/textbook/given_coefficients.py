"""This module has the public `predict`, `residuals`, `gradient` and others that take a given w.

Each checks the caller's lists, and then calls its equation in equations.py.
"""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Number
from typing import cast

from ..data.containers import Data, layout_of
from ..data.selection import require_intercept
from ..errors import PureregError, ShapeError
from ..linalg import Matrix, Scalar, Vector
from ..support.formatting import counted
from . import equations
from .correct_digits import all_finite
from .observations import Predictors, checked_predictors, design, values_in_order
from .ones import refuse_own_ones


def predict(x: Predictors[Scalar], w: Iterable[Scalar], intercept: bool = True) -> Vector[Scalar]:
    """ŷ = Xw for each row of x. The columns of x are unnamed, and in the order of w.

    >>> print(predict([[4, 5], [0, 1]], w=[3, 2, 1]))
    [ 16  4 ]
    """
    require_intercept(intercept)
    if isinstance(x, Number):
        raise ShapeError(f"x must hold a value or a row for each prediction; pass [{x}]")
    w = _coefficients(w)
    if intercept and len(w) == 1:
        raise ShapeError(
            "w needs an intercept and a slope; call predict(x, w) in that order, or for a lone "
            "slope pass intercept=False"
        )
    layout = layout_of(cast("Data", x), {})
    if layout.is_named and len(layout.names) > 1:
        raise ShapeError(
            "w has no names to match those of x. Give bare rows, in the order of the fit, as in "
            "list(zip(x['a'], x['b'])); or use purereg.fit, whose predict goes by name"
        )
    X = Matrix(cast("list[list[Scalar]]", checked_predictors(layout)))
    if intercept:
        X = Matrix([[1]] * len(X)).to(X.number_type).hstack(X)
    if X.shape[1] != len(w):
        row = ", ".join(f"x{j + 1}" for j in range(len(w) - intercept))
        remedy = f"give x as rows, even if there is only one: [[{row}]]"
        if intercept and X.shape[1] == len(w) + 1:
            refuse_own_ones(X)
            remedy += ". If w has no intercept, pass intercept=False"
        if not intercept and X.shape[1] == len(w) - 1:
            remedy += ". If w has an intercept, leave out intercept=False"
        columns, slopes = X.shape[1] - intercept, len(w) - intercept
        raise ShapeError(
            f"x has {counted(columns, 'column')}, but w has {counted(slopes, 'slope')}; {remedy}"
        )
    return equations.fitted_values(X, w)


def residuals(X: Predictors[Scalar], y: Iterable[Scalar], w: Iterable[Scalar]) -> Vector[Scalar]:
    """r = y − f(x, w). A Matrix X must include its column of ones, and any other X must not.

    >>> print(residuals([1, 2, 4], [2, 3, 8], w=[0, 2]))
    [ 0  -1  0 ]
    """
    return equations.residuals(*_operands(X, y, w))


def mean_squared_error(X: Predictors[Scalar], y: Iterable[Scalar], w: Iterable[Scalar]) -> Scalar:
    """E(w). A Matrix X must include its column of ones, and any other X must not.

    >>> print(mean_squared_error([1, 2, 4], [2, 3, 8], w=[0, 0]))
    77/3
    """
    return equations.mean_squared_error(*_operands(X, y, w))


def gradient(X: Predictors[Scalar], y: Iterable[Scalar], w: Iterable[Scalar]) -> Vector[Scalar]:
    """∂E/∂wⱼ for each j. A Matrix X must include its column of ones, and any other X must not.

    >>> print(gradient([1, 2, 4], [2, 3, 8], w=[0, 0]))
    [ -26/3  -80/3 ]
    """
    return equations.gradient(*_operands(X, y, w))


def hypothesis(row: Iterable[Scalar], w: Iterable[Scalar]) -> Scalar:
    """f(x, w) for one row of X, which starts with x₀ = 1.

    >>> print(hypothesis([1, 4, 5], w=[3, 2, 1]))
    16
    """
    w = _coefficients(w)
    if isinstance(row, Number) or len(values := Vector(row)) != len(w):
        raise ShapeError(
            f"the row needs a value for each of {len(w)} coefficients; start it with x0 = 1, "
            "or call textbook.predict([row], w), which adds that"
        )
    return equations.hypothesis(values, w)


def _coefficients(w: Iterable[Scalar]) -> Vector[Scalar]:
    if hasattr(w, "coefficients"):
        raise ShapeError(f"w must be numbers, not a {type(w).__name__}; pass its .coefficients")
    if isinstance(w, Matrix):
        raise ShapeError("w must be a Vector, not a Matrix; its column is w[:, 0]")
    if isinstance(w, Number):
        raise ShapeError("w comes after the data, and is a list such as [intercept, slope]")
    values = cast("list[Scalar]", values_in_order(w, "w"))
    if not all_finite(values):
        raise PureregError("w is not finite; if a descent diverged, lower its learning rate")
    return Vector(values)


def _operands(
    x: Predictors[Scalar], y: Iterable[Scalar], w: Iterable[Scalar]
) -> tuple[Matrix[Scalar], Vector[Scalar], Vector[Scalar]]:
    """X, y and w as the equations take them. Only a Matrix is taken to have its ones already."""
    w = _coefficients(w)
    if isinstance(x, Matrix) and isinstance(y, Vector):
        X, target = x, y  # They were checked when they were made.
    else:
        X, target = design(x, y, intercept=not isinstance(x, Matrix))
    size = X.shape[1]
    if size == len(w):
        return X, target, w
    if isinstance(x, Matrix):
        remedy = "a Matrix must hold its column of ones, which X, y = textbook.design(x, y) adds"
    else:
        refuse_own_ones(X, "pass Matrix(x)")
        remedy = f"give the intercept and then each slope, as in w = {[0] * size}"
    raise ShapeError(
        f"w has {counted(len(w), 'value')} for {counted(size, 'column')} of X; {remedy}"
    )
