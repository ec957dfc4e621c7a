"""Gauss-Jordan elimination with partial pivoting: row operations turn [A | I] into [I | A⁻¹]."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic

from ..errors import SingularMatrixError
from .scalar import Scalar, convert, roundoff, total


@dataclass(frozen=True)
class Pivot(Generic[Scalar]):
    """The row operations that cleared one column, and the augmented matrix after them."""

    column: int
    found_in_row: int
    value: Scalar
    factors: Sequence[Scalar]
    rows: Sequence[Sequence[Scalar]]


def eliminate(a: Sequence[Sequence[Scalar]]) -> Iterator[Pivot[Scalar]]:
    """Reduce [A | I], one column a step. This is the inverse of equations 17 and 26.

    >>> [step.rows for step in eliminate([[1.0, 2.0], [2.0, 0.0]])][-1]
    [[1.0, 0.0, 0.0, 0.5], [0.0, 1.0, 0.5, -0.25]]
    """
    n = len(a)
    zero, one = convert(0, a[0][0]), convert(1, a[0][0])
    rows = [list(a[i]) + [one if j == i else zero for j in range(n)] for i in range(n)]
    for k in range(n):
        # The largest pivot magnifies rounding errors least.
        sizes = [abs(row[k]) for row in rows[k:]]
        best = k + sizes.index(max(sizes))
        pivot = rows[best][k]
        if pivot == 0:
            raise SingularMatrixError(k)
        rows[k], rows[best] = rows[best], rows[k]
        rows[k] = [entry / pivot for entry in rows[k]]
        factors = [zero if i == k else rows[i][k] for i in range(n)]
        for i, factor in enumerate(factors):
            if factor != 0:
                rows[i] = [entry - factor * above for entry, above in zip(rows[i], rows[k])]
        yield Pivot(k, best, pivot, factors, list(rows))


def invert(a: Sequence[Sequence[Scalar]]) -> list[Sequence[Scalar]]:
    """A⁻¹, the right half of the last step, unless rounding alone kept a pivot from zero.

    The products aᵢⱼ·(A⁻¹)ⱼᵢ of a column sum to 1, and no change of units in a row or a column
    of A alters them. If they miss 1, or dwarf it, the inverse is made of rounding errors.

    >>> invert([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]])
    Traceback (most recent call last):
    purereg.errors.SingularMatrixError: the matrix is singular: column 2 depends on ...
    """
    n = len(a)
    for step in eliminate(a):
        inverse = [row[n:] for row in step.rows]
    noise = convert(n * roundoff(a[0][0]), a[0][0])
    for j in reversed(range(n)):
        products = [a[i][j] * inverse[j][i] for i in range(n)]
        doubt = abs(total(products) - 1) + noise * total([abs(p) for p in products])
        if not 10 * doubt < 1:
            raise SingularMatrixError(j)
    return inverse
