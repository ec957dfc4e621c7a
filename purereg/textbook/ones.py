"""This module looks for a column of ones in x, which would duplicate the intercept's."""

from __future__ import annotations

from ..errors import DependentColumnsError
from ..linalg import Matrix, Scalar


def refuse_own_ones(X: Matrix[Scalar], remedy: str = "pass intercept=False") -> None:
    """Refuse a column of ones besides column 0 of X, which was added for the intercept."""
    for j, column in enumerate(X.T[1:]):
        if all(value == 1 for value in column):
            raise DependentColumnsError(
                f"column {j} of x is all ones, and the intercept has such a column already; "
                f"leave yours out, or {remedy}"
            )
