"""This module computes a fixed-point Cholesky factor of A, and from it proven bounds on A⁻¹.

Powers of two scale the symmetric K × K matrix A to Â, whose diagonal is from 1/4 to below 1. All
else is in fixed point, with the unit u = 2^−precision. docs/rounding.md proves each of these steps.

1. L is Â's Cholesky factor, rounded down, with K·u subtracted from each pivot. The remainder,
   Â − LLᵀ, is diagonally dominant: 0 ⪯ Â − LLᵀ ⪯ (2K + 2)u·I.
2. P is L⁻¹ by forward substitution, rounded down, so every entry of I − LP is from 0 to below u.
3. With θ = 8K·u·ΣP² below 1/16, |xᵀÂ⁻¹y − Px·Py| ≤ θ·|Px|·|Py| for all x and y.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from math import isqrt
from typing import NamedTuple

from ..support.progress import report
from .integers import IntegerMatrix, dot

# CPython stores 120 bits in four 30-bit digits. One bit is spare, for an entry of P above 1.
_FIRST_PRECISION = 119
# The gain is −log₂ θ. With θ below 2⁻⁸⁰, the first bounds suffice to round nearly every result.
LEAST_GAIN = 80
# A matrix with fewer columns is factored too quickly to need a progress report.
_FEWEST_REPORTED = 10


def precisions() -> Iterator[int]:
    """Yield ever higher precisions. For a positive definite matrix, one is eventually enough."""
    return (_FIRST_PRECISION << doublings for doublings in count())


class Scaled(NamedTuple):
    """This holds Â = rows / 2^point, where rows[i][j] is Aᵢⱼ·2^(shifts[i] + shifts[j])."""

    rows: IntegerMatrix
    point: int
    shifts: Sequence[int]

    @staticmethod
    def of(a: IntegerMatrix) -> Scaled:
        """Scale A so that each positive entry of its diagonal is at least 1/4 and below 1.

        >>> Scaled.of([[3, 5], [5, 60]])
        Scaled(rows=[[48, 20], [20, 60]], point=6, shifts=[2, 0])
        """
        root_bits = [(row[j].bit_length() + 1) // 2 for j, row in enumerate(a)]
        longest = max(root_bits, default=0)
        shifts = [longest - bits for bits in root_bits]
        rows = [
            [entry << (row_shift + shift) for entry, shift in zip(row, shifts)]
            for row, row_shift in zip(a, shifts)
        ]
        return Scaled(rows, 2 * longest, shifts)

    def leading(self, size: int) -> Scaled:
        """Return the submatrix of the first `size` rows and columns."""
        if size == len(self.rows):
            return self
        return Scaled([row[:size] for row in self.rows[:size]], self.point, self.shifts[:size])


def cholesky_rows(scaled: Scaled, precision: int) -> Iterator[list[int]]:
    """Yield each row of L/u, up to its diagonal, until a pivot is not positive (step 1).

    >>> list(cholesky_rows(Scaled.of([[1, 2, 0], [2, 4, 0], [0, 0, 3]]), precision=8))
    [[124]]
    """
    K = len(scaled.rows)
    margin = K << precision
    factor: list[list[int]] = []
    for i, row in enumerate(scaled.rows):
        if K >= _FEWEST_REPORTED:
            report(f"solving: column {i + 1} of {K}")
        entries = [(entry << 2 * precision) >> scaled.point for entry in row[: i + 1]]
        own: list[int] = []
        for entry, earlier in zip(entries, factor):
            own.append((entry - dot(own, earlier)) // earlier[-1])
        square = entries[i] - dot(own, own) - margin
        if square <= 0:
            return
        factor.append([*own, isqrt(square)])
        yield factor[-1]


class InverseFactor(NamedTuple):
    """This holds P ≈ L⁻¹ for the matrix `scaled`, in units of u = 2^−precision.

    The relative error θ of step 3 is at most 2^−gain.
    """

    scaled: Scaled
    precision: int
    gain: int
    rows: IntegerMatrix
    """This holds each row of P, up to its diagonal."""
    columns: IntegerMatrix
    """This holds each column of P, from its diagonal down."""
    lengths: Sequence[int]
    """This is the length of each column of P, rounded up."""

    def times(self, x: Sequence[int]) -> list[int]:
        """Return Px."""
        return [dot(row, x) for row in self.rows]

    def transposed_times(self, x: Sequence[int]) -> list[int]:
        """Return Pᵀx."""
        return [dot(column, x[j:]) for j, column in enumerate(self.columns)]


def inverse_factor(scaled: Scaled, precision: int) -> InverseFactor:
    """Return P for as many leading columns as keep θ ≤ 2^−LEAST_GAIN (steps 2 and 3).

    If it stops early, the next column depends on those before it, or needs more precision.

    >>> len(inverse_factor(Scaled.of([[1, 2, 0], [2, 4, 0], [0, 0, 3]]), precision=119).rows)
    1
    """
    K = len(scaled.rows)
    rows: list[list[int]] = []
    columns: list[list[int]] = []
    squares = 0
    for *beside, pivot in cholesky_rows(scaled, precision):
        p_row = [-dot(beside[j:], column) // pivot for j, column in enumerate(columns)]
        p_row.append((1 << 2 * precision) // pivot)
        with_this_row = squares + dot(p_row, p_row)
        if _gain(K, precision, with_this_row) < LEAST_GAIN:
            break
        squares = with_this_row
        rows.append(p_row)
        columns.append([])
        for column, entry in zip(columns, p_row):
            column.append(entry)
    gain = _gain(K, precision, squares) if rows else LEAST_GAIN
    lengths = list(map(length_of, columns))
    return InverseFactor(scaled.leading(len(rows)), precision, gain, rows, columns, lengths)


def _gain(K: int, precision: int, squares: int) -> int:
    """Return a gain with θ = 8K·u·ΣP² ≤ 2^−gain. `squares` is ΣP² in units of u²."""
    return 3 * precision - (8 * K * squares).bit_length()


def length_of(vector: Sequence[int]) -> int:
    """Return an integer above the vector's Euclidean length."""
    return isqrt(dot(vector, vector)) + 1
