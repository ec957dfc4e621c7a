"""A Cholesky factor in short integers, and the bounds on A⁻¹ that it proves.

Powers of two scale the symmetric n × n matrix A to Â, whose diagonal is just under 1. All else is
in fixed point, with the unit u = 2^−precision. docs/rounding.md proves each of these steps.

1. L is Â's Cholesky factor, rounded down, with n·u held back from each pivot. What is left,
   Â − LLᵀ, is diagonally dominant: 0 ⪯ Â − LLᵀ ⪯ (2n + 2)u·I.
2. M is L⁻¹ by forward substitution, rounded down, so every entry of LM − I is below u.
3. With ε = 8n·u·ΣM² below 1/16, |xᵀÂ⁻¹y − Mx·My| ≤ ε·|Mx|·|My| for all x and y.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from math import isqrt
from typing import NamedTuple

from ..support.progress import report
from .integers import IntegerMatrix, dot

# Four of CPython's 30-bit digits hold this, with a bit to spare for an entry of M above 1.
_FIRST_PRECISION = 119
# With ε below 2⁻⁸⁰, the first bounds settle the rounding of nearly every result.
LEAST_GAIN = 80
# Fewer columns are factored in no time.
_FEWEST_REPORTED = 10


def precisions() -> Iterator[int]:
    """The precisions to try in turn. One of them is enough for any positive definite matrix."""
    return (_FIRST_PRECISION << doublings for doublings in count())


class Scaled(NamedTuple):
    """Â = rows / 2^point, where entry i, j of the rows is Aᵢⱼ·2^(shifts[i] + shifts[j])."""

    rows: IntegerMatrix
    point: int
    shifts: Sequence[int]

    @staticmethod
    def of(a: IntegerMatrix) -> Scaled:
        """A, scaled so that each positive entry of its diagonal is from 1/4 to under 1.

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
        """The first rows and columns."""
        if size == len(self.rows):
            return self
        return Scaled([row[:size] for row in self.rows[:size]], self.point, self.shifts[:size])


def cholesky_rows(scaled: Scaled, precision: int) -> Iterator[list[int]]:
    """Step 1: each row of L/u, up to its diagonal, until a pivot fails.

    >>> list(cholesky_rows(Scaled.of([[1, 2, 0], [2, 4, 0], [0, 0, 3]]), precision=8))
    [[124]]
    """
    n = len(scaled.rows)
    margin = n << precision
    factor: list[list[int]] = []
    for i, row in enumerate(scaled.rows):
        if n >= _FEWEST_REPORTED:
            report(f"solving: column {i + 1} of {n}")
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
    """M for the matrix `scaled`, in units of u = 2^−precision, with ε ≤ 2^−gain."""

    scaled: Scaled
    precision: int
    gain: int
    rows: IntegerMatrix
    """Row i of M, up to its diagonal."""
    columns: IntegerMatrix
    """Column j of M, from its diagonal down."""
    lengths: Sequence[int]
    """The length of each column of M, rounded up."""

    def times(self, x: Sequence[int]) -> list[int]:
        """Mx."""
        return [dot(row, x) for row in self.rows]

    def transposed_times(self, x: Sequence[int]) -> list[int]:
        """Mᵀx."""
        return [dot(column, x[j:]) for j, column in enumerate(self.columns)]


def inverse_factor(scaled: Scaled, precision: int) -> InverseFactor:
    """Steps 2 and 3, for as many leading columns as this precision proves to LEAST_GAIN bits.

    If that is not all, the next column depends on those before it, or else needs more precision.

    >>> len(inverse_factor(Scaled.of([[1, 2, 0], [2, 4, 0], [0, 0, 3]]), precision=119).rows)
    1
    """
    n = len(scaled.rows)
    rows: list[list[int]] = []
    columns: list[list[int]] = []
    squares = 0
    for *beside, pivot in cholesky_rows(scaled, precision):
        m_row = [-dot(beside[j:], column) // pivot for j, column in enumerate(columns)]
        m_row.append((1 << 2 * precision) // pivot)
        with_this_row = squares + dot(m_row, m_row)
        if _gain(n, precision, with_this_row) < LEAST_GAIN:
            break
        squares = with_this_row
        rows.append(m_row)
        columns.append([])
        for column, entry in zip(columns, m_row):
            column.append(entry)
    gain = _gain(n, precision, squares) if rows else LEAST_GAIN
    lengths = list(map(length_of, columns))
    return InverseFactor(scaled.leading(len(rows)), precision, gain, rows, columns, lengths)


def _gain(n: int, precision: int, squares: int) -> int:
    """A g with ε = 8n·u·ΣM² ≤ 2^−g. `squares` is ΣM² in units of u²."""
    return 3 * precision - (8 * n * squares).bit_length()


def length_of(vector: Sequence[int]) -> int:
    """An integer above the vector's Euclidean length."""
    return isqrt(dot(vector, vector)) + 1
