"""This module makes worked examples of the textbook's methods, for `purereg vectors`."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice

from ...linalg import Matrix, Vector, eliminate
from ...textbook import design, equations
from ...textbook.descent import Descent
from ...textbook.scaling import curvature, safe_rate
from ..cases.case import Case, select

_WORKED = (
    *("hand/three-points", "hand/five-points", "hand/falling", "hand/negative-x", "hand/plane"),
    *("hand/groups", "origin/line", "origin/plane", "perfect/line"),
)
_STEPS = 20


def worked_sections(cases: Sequence[Case]) -> dict[str, list[dict[str, object]]]:
    """The records of each method, by the name of its section."""
    worked = select(cases, _WORKED)
    lines = [case for case in worked if case.intercept and len(case.x[0]) == 1]
    return {
        "moment_system": [_moment_system(case) for case in lines],
        "normal_equation": [_normal_equation(case) for case in worked],
        "gradient_descent": [_gradient_descent(case) for case in worked],
    }


def _moment_system(case: Case) -> dict[str, object]:
    X, y = _exact(case)
    x = X.T[1]
    A, B = equations.moment_sums(x, y)
    return {
        **case.request(),
        "sums": {"n": A[0, 0], "x": A[0, 1], "y": B[0], "xx": A[1, 1], "xy": B[1]},
        "a": A,
        "b": B,
        "inverse": A.inverse(),
        "coefficients": equations.moment_system(x, y),
    }


def _normal_equation(case: Case) -> dict[str, object]:
    X, y = _exact(case)
    A = X.T @ X
    return {
        **case.request(),
        "a": A,
        "b": X.T @ y,
        "pivots": [
            {"row": pivot.found_in_row, "value": pivot.value, "after": pivot.rows}
            for pivot in eliminate(A.rows)
        ],
        "inverse": A.inverse(),
        "coefficients": equations.normal_equation(X, y),
    }


def _gradient_descent(case: Case) -> dict[str, object]:
    X, y = _exact(case)
    # The rate is a power of two, so that another implementation reads it without rounding.
    halvings = int(1 / safe_rate(curvature(X))).bit_length()
    rate = Fraction(1, 2**halvings)
    start = Vector([0] * X.shape[1])
    steps = islice(Descent(X, y, start, rate).steps(), _STEPS + 1)
    return {
        **case.request(),
        "learning_rate": float(rate),
        "steps": [
            {"coefficients": step.coefficients, "error": step.error, "gradient": step.gradient}
            for step in steps
        ],
    }


def _exact(case: Case) -> tuple[Matrix[Fraction], Vector[Fraction]]:
    rows = [list(map(Fraction, row)) for row in case.x]
    return design(rows, map(Fraction, case.y), case.intercept)
