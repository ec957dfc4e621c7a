"""This module holds the public textbook solvers.

Each checks its input and calls its equation. All but `descent_steps` verify the answer to 6 digits.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import TypeVar

from ..errors import PureregError, ShapeError
from ..linalg import Scalar, Vector
from ..linalg.scalar import Number, checked
from ..support.formatting import quoted
from . import equations
from .advice import with_advice
from .correct_digits import naming_the_cause, verify
from .descent import Step
from .observations import Predictors, read_observations
from .ones import refuse_own_ones
from .request import read_request

Rounded = TypeVar("Rounded", float, Decimal)


def moment_system(x: Predictors[Scalar], y: Iterable[Scalar]) -> Vector[Scalar]:
    """The line through one predictor, from the 2 × 2 system of its sums.

    >>> moment_system([1, 2, 4], [2, 3, 8])
    Vector([Fraction(-1, 2), Fraction(29, 14)])
    """
    data = read_observations(x, y, intercept=True)
    predictors = data.X.shape[1] - 1
    if predictors != 1:
        raise ShapeError(
            f"the moment system takes one predictor, not {predictors}; call normal_equation(x, y), "
            "with intercept=False if x has its own column of ones"
        )

    with naming_the_cause(data.X):
        w = equations.moment_system(data.X[:, 1], data.y)

    verify(w, data)
    return w


def normal_equation(
    x: Predictors[Scalar], y: Iterable[Scalar], intercept: bool = True
) -> Vector[Scalar]:
    """The coefficients for any number of predictors, as w = (XᵀX)⁻¹Xᵀy.

    >>> normal_equation([[1, 0], [0, 1], [1, 1]], [1, 2, 3], intercept=False)
    Vector([Fraction(1, 1), Fraction(2, 1)])
    """
    data = read_observations(x, y, intercept)
    if intercept:
        refuse_own_ones(data.X)

    with naming_the_cause(data.X):
        w = equations.normal_equation(data.X, data.y)

    verify(w, data)
    return w


def gradient_descent(
    x: Predictors[Rounded] | Predictors[Fraction],
    y: Iterable[Rounded | Fraction],
    learning_rate: Number | None = None,
    start: Iterable[Number] | None = None,
    intercept: bool = True,
    max_steps: int = 100_000,
) -> Step[Rounded]:
    """The last step of Algorithm 1, whose coefficients are verified to 6 digits.

    The descent runs until they have an estimated 7 digits.

    The result is approximate, so ints and Fractions give floats. Without a learning rate, the
    descent takes a safe one and runs on scaled columns. If it stops short of the answer, it
    raises UnfinishedDescentError, whose `last_step` is the step that was reached. An overflow
    raises a plain ConvergenceError instead.

    >>> [round(w, 6) for w in gradient_descent([1, 2, 4], [2, 3, 8]).coefficients]
    [-0.5, 2.071429]
    """
    if not (isinstance(max_steps, Real) and max_steps >= 0):
        raise PureregError(f"max_steps must be a number of steps, not {quoted(max_steps)}")
    request = read_request(x, y, learning_rate, start, intercept, rounded=True)
    if intercept:
        refuse_own_ones(request.data.X)

    try:
        last, inverse = request.converge(max_steps)
    except PureregError as failure:
        raise with_advice(failure, request, max_steps) from None

    verify(last.coefficients, request.data, inverse)
    return last


def descent_steps(
    x: Predictors[Scalar],
    y: Iterable[Scalar],
    learning_rate: Number,
    start: Iterable[Number] | None = None,
    intercept: bool = True,
) -> Iterator[Step[Scalar]]:
    """The steps of Algorithm 1 after the start, made on demand. Nothing stops or verifies them.

    >>> next(descent_steps([1, 3], [2, 6], learning_rate=Fraction(1, 8))).coefficients
    Vector([Fraction(1, 1), Fraction(5, 2)])
    """
    rate = checked(learning_rate, "learning_rate")
    request = read_request(x, y, rate, start, intercept, rounded=False)
    steps = request.as_given(rate).steps()
    next(steps)  # The start.
    return steps
