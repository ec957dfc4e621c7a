"""This module finds the true result of a step, and how far rounding can move each entry.

Each tolerance is a worst case, so it holds for any order of summing. It rests on one fact: a sum
of products whose terms each pass through k roundings errs by at most γₖ = k·u/(1 − k·u) times the
sum of the terms' sizes. |a| is a with every sign removed.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from ...errors import SingularMatrixError
from ...linalg import Matrix, Vector
from ...textbook import equations
from ..cases.precision import Precision
from ..cases.step_cases import Rows, StepCase


class Result(NamedTuple):
    """A step's exact result, with a tolerance for each entry. A flat result is a column."""

    values: Matrix[Fraction]
    tolerances: Matrix[Fraction]


def true_result(case: StepCase, precision: Precision) -> Result | None:
    """The step's exact result with its tolerances, or None for a singular matrix."""
    try:
        return _STEPS[case.family](case, precision.roundoff)
    except SingularMatrixError:
        return None


def _transpose(case: StepCase, _: Fraction) -> Result:
    a = exactly(case.a)
    return Result(a.T, a.T * 0)


def _multiply(case: StepCase, u: Fraction) -> Result:
    """a·b. Each of n terms is rounded as a product, and in at most n − 1 additions."""
    a, b = exactly(case.a), exactly(case.b)
    return Result(a @ b, _absolute(a) @ _absolute(b) * _gamma(len(b), u))


def _inverse(case: StepCase, u: Fraction) -> Result:
    """The inverse of a. To first order, elimination errs by 8n·u·|a⁻¹|·J·|a⁻¹|.

    J bounds the product of the two triangular factors without their signs. In any order of pivots
    whose multipliers are at most 1, a step at most doubles the entries. So no entry of that product
    reaches 2ⁿ times a's greatest, and J holds that bound in every place.
    """
    a = exactly(case.a)
    n, inverse = len(a), a.inverse()
    growth = 2**n * max(max(row) for row in _absolute(a))
    J = Matrix.unchecked([[growth] * n] * n)
    return Result(inverse, _absolute(inverse) @ J @ _absolute(inverse) * (8 * n * u))


def _moment_sums(case: StepCase, u: Fraction) -> Result:
    """N, Σx, Σx², Σy and Σxy, from equations 13 and 14."""

    def sums(x: Vector[Fraction], y: Vector[Fraction]) -> list[Fraction]:
        A, B = equations.moment_sums(x, y)
        return [A[0, 0], A[0, 1], A[1, 1], B[0], B[1]]

    x, y = exactly(case.x).T, exactly([case.y])
    _, *sizes = sums(_absolute(x)[0], _absolute(y)[0])
    tolerances = [Fraction(0), *(_gamma(len(case.y), u) * size for size in sizes)]
    return Result(_column(sums(x[0], y[0])), _column(tolerances))


def _descent_step(case: StepCase, u: Fraction) -> Result:
    """Equations 18 and 19, whose terms have the sizes |w| + (2η/N)·|X|ᵀ(|y| + |X|·|w|).

    With M predictors, a term is rounded M + 2 times in its residual and N times in the sum over
    the rows. It is then scaled by 2/N and η, which round three times, and taken from w.
    """
    X, y, w, rate = exactly(case.x), exactly([case.y]).T, exactly([case.w]).T, Fraction(case.rate)
    N, M = len(X), len(w) - 1
    residual_sizes = _absolute(y) + _absolute(X) @ _absolute(w)
    sizes = _absolute(w) + _absolute(X).T @ residual_sizes * (2 * abs(rate) / N)
    new_w = equations.descent_step(X, y.T[0], w.T[0], rate)
    return Result(_column(new_w), sizes * _gamma(N + M + 6, u))


_STEPS = {
    "transpose": _transpose,
    "multiply": _multiply,
    "inverse": _inverse,
    "moment_sums": _moment_sums,
    "descent_step": _descent_step,
}


def exactly(rows: Rows) -> Matrix[Fraction]:
    """The rows of floats as a Matrix of their exact values."""
    return Matrix.unchecked(map(Fraction, row) for row in rows)


def _gamma(roundings: int, u: Fraction) -> Fraction:
    return roundings * u / (1 - roundings * u)


def _absolute(a: Matrix[Fraction]) -> Matrix[Fraction]:
    return Matrix.unchecked(map(abs, row) for row in a)


def _column(values: Iterable[Fraction]) -> Matrix[Fraction]:
    return Matrix.unchecked([value] for value in values)
