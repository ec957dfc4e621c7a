"""This module turns [A | I] into [I | A⁻¹] by Gauss-Jordan elimination with partial pivoting."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic

from ..errors import ShapeError, SingularMatrixError
from ..support.progress import report
from .scalar import Scalar, convert, roundoff, total


@dataclass(frozen=True)
class Pivot(Generic[Scalar]):
    """The row operations that cleared one column, and the augmented matrix after them."""

    column: int
    found_in_row: int  # Before the swap.
    value: Scalar
    factors: Sequence[Scalar]  # The multiple of the pivot's row that was taken from each row.
    rows: Sequence[Sequence[Scalar]]


def eliminate(a: Sequence[Sequence[Scalar]]) -> Iterator[Pivot[Scalar]]:
    """Reduce [A | I], one column a step, and yield a record of each.

    `a` holds the rows of a square matrix, as `Matrix(…).rows` does: all floats, all Fractions or
    all Decimals. Nothing is converted here, so bare ints would be divided into floats.

    >>> [step.rows for step in eliminate([[1.0, 2.0], [2.0, 0.0]])][-1]
    [[1.0, 0.0, 0.0, 0.5], [0.0, 1.0, 0.5, -0.25]]
    """
    n = len(a)
    if len(a[0]) != n:
        raise ShapeError(
            f"cannot invert shape {(n, len(a[0]))}: it is not square; did you mean X.T @ X?"
        )
    number_type = type(a[0][0])
    zero, one = number_type(0), number_type(1)
    rows = [list(a[i]) + [one if j == i else zero for j in range(n)] for i in range(n)]
    for k in range(n):
        # 1. Swap the largest entry into row k, as it magnifies rounding errors least.
        sizes = [abs(row[k]) for row in rows[k:]]
        best = k + sizes.index(max(sizes))
        pivot = rows[best][k]
        if pivot == 0:
            raise SingularMatrixError(k)
        rows[k], rows[best] = rows[best], rows[k]
        # 2. Divide that row by the pivot.
        rows[k] = [entry / pivot for entry in rows[k]]
        # 3. Clear column k in every other row.
        factors = [zero if i == k else rows[i][k] for i in range(n)]
        for i, factor in enumerate(factors):
            if factor != 0:
                rows[i] = [a_ij - factor * a_kj for a_ij, a_kj in zip(rows[i], rows[k])]
        yield Pivot(k, best, pivot, factors, list(rows))


def invert(a: Sequence[Sequence[Scalar]]) -> list[Sequence[Scalar]]:
    """A⁻¹: the right half of [I | A⁻¹], once the last column is cleared.

    >>> invert([[1.0, 2.0], [2.0, 0.0]])
    [[0.0, 0.5], [0.5, -0.25]]
    """
    n = len(a)
    for step in eliminate(a):
        report(f"inverting a matrix, column {step.column + 1} of {n}")
        rows = step.rows
    inverse = [row[n:] for row in rows]
    _refuse_a_hidden_zero(a, inverse)
    return inverse


def _refuse_a_hidden_zero(
    a: Sequence[Sequence[Scalar]], inverse: Sequence[Sequence[Scalar]]
) -> None:
    """Equation G1: raise if rounding alone kept a pivot from being 0.

    Passing this test does not show that the inverse is accurate.

    >>> invert([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]])
    Traceback (most recent call last):
    purereg.errors.SingularMatrixError: the matrix is singular: column 2 depends on ...
    """
    n = len(a)
    number_type = type(a[0][0])
    u = convert(roundoff(number_type), number_type)
    # Every column that takes part in a dependence may fail the test. The last of them is a
    # combination of columns before it, which is what the error says. So go from the right.
    for j in reversed(range(n)):
        q = [inverse[j][i] * a[i][j] for i in range(n)]
        error_bound = abs(total(q) - 1) + n * u * total([abs(q_i) for q_i in q])
        if not 10 * error_bound < 1:  # (G1), written with "not" so that a NaN fails too
            raise SingularMatrixError(j)
