"""Proving columns positive definite, by a Cholesky factor in short integers.

Scale A so that its diagonal is just under u², with u = 2^precision. Find an integer L row by row,
rounding down, so that A − LLᵀ has entries of at most u beside its diagonal and at least n·u on it.
Such a matrix is diagonally dominant, and so positive definite. Adding LLᵀ leaves it so.
"""

from __future__ import annotations

from math import isqrt

from ..support.progress import report
from .fast.packed import IntegerMatrix, dot
from .inverse import equilibrated


def definite_columns(a: IntegerMatrix, precision: int) -> list[int]:
    """Columns whose part of A is surely positive definite. Each one in doubt is passed over.

    >>> definite_columns([[1, 2, 0], [2, 4, 0], [0, 0, 3]], precision=20)
    [0, 2]
    """
    matrix, point, _ = equilibrated(a)
    margin = len(a) << precision
    factor: dict[int, list[int]] = {}
    for i, row in enumerate(matrix):
        report(f"checking the sums: column {i + 1} of {len(a)}")
        scaled = [(entry << 2 * precision) >> point for entry in row[: i + 1]]
        own: list[int] = []
        for j, earlier in factor.items():
            # What this division leaves is below the earlier diagonal entry, which is below u.
            own.append((scaled[j] - dot(own, earlier)) // earlier[-1])
        square = scaled[i] - dot(own, own) - margin
        if square > 0:
            factor[i] = [*own, isqrt(square)]
    return list(factor)
