"""This module has the basic operations on vectors and matrices of Python integers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from operator import mul

from ..data.column import rows_where

IntegerMatrix = Sequence[Sequence[int]]

Sparse = Mapping[int, int]
"""A sparse vector maps positions to entries, and may leave out the zeros."""


def dot(a: Iterable[int], b: Iterable[int]) -> int:
    """Return Σ aᵢbᵢ. The longer vector is cut to the length of the shorter."""
    return sum(map(mul, a, b))


def sparse_dot(a: Sequence[int], x: Sparse) -> int:
    """Return Σ aⱼxⱼ, over the entries that x has."""
    return sum(map(mul, map(a.__getitem__, x), x.values()))


def sparse(vector: Sequence[int]) -> dict[int, int]:
    """Return the entries other than 0, by position."""
    return {j: vector[j] for j in rows_where(vector)}


def dense(x: Sparse, size: int) -> list[int]:
    """Return the vector with its zeros."""
    vector = [0] * size
    for j, value in x.items():
        vector[j] = value
    return vector


def submatrix(a: IntegerMatrix, columns: Sequence[int]) -> list[list[int]]:
    """Return the principal submatrix that has these columns and the same rows."""
    return [list(map(a[i].__getitem__, columns)) for i in columns]


def combined(rows: IntegerMatrix, factors: Sparse) -> list[int]:
    """Return Σ factorᵢ·rowᵢ."""
    total = [0] * len(rows[0])
    for i, factor in factors.items():
        total = [so_far + factor * entry for so_far, entry in zip(total, rows[i])]
    return total


def divide_up(top: int, bottom: int) -> int:
    """Return top/bottom, rounded up to an integer.

    >>> divide_up(7, 2), divide_up(-7, 2)
    (4, -3)
    """
    return -(-top // bottom)
