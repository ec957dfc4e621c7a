"""Whether a symmetric matrix of integers could be XᵀX for some real X.

That is so just if it is positive semidefinite. Eliminating positive definite columns keeps that
property, and lowers the rank by their number. Every way here does so, and they differ in cost.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..support.progress import report
from .cholesky import definite_columns
from .fast.block import DiagonalBlock
from .fast.packed import IntegerMatrix, longest_entry, submatrix
from .interval import Interval, sign
from .inverse import precisions
from .solution import Enclosure, exactly
from .system import System

# Plain elimination is the quickest way while columns² × bits of an entry stays below this.
_SMALL = 30_000


def gram_rank(a: IntegerMatrix) -> int | None:
    """The fewest rows that an X with XᵀX = A could have. None if there is no such X.

    >>> gram_rank([[1, 2], [2, 5]]), gram_rank([[1, 2], [2, 4]]), gram_rank([[1, 2], [2, 3]])
    (2, 1, None)
    """
    if len(a) ** 2 * longest_entry(a) < _SMALL:
        return rank_by_elimination(a)
    nonzero = [j for j, row in enumerate(a) if any(row)]
    if len(nonzero) < len(a):
        return gram_rank(submatrix(a, nonzero))
    block = DiagonalBlock.find(a)
    if block is None:
        return rank_by_bounds(a)
    rank = gram_rank(block.complement)
    return None if rank is None else rank + len(a) - len(block.rest)


def rank_by_elimination(a: IntegerMatrix) -> int | None:
    """`gram_rank` by Bareiss's elimination, in which every division is exact.

    No pivot may be negative, and a pivot of 0 must have only zeros beside it. By symmetry the
    triangle below the diagonal is enough, and the last column goes first.
    """
    triangle = [row[: i + 1] for i, row in enumerate(a)]
    rank, previous = 0, 1
    while triangle:
        *beside, pivot = triangle.pop()
        if pivot < 0 or (pivot == 0 and any(beside)):
            return None
        if pivot > 0:
            triangle = [
                [(pivot * entry - own * other) // previous for entry, other in zip(row, beside)]
                for row, own in zip(triangle, beside)
            ]
            rank, previous = rank + 1, pivot
    return rank


def rank_by_bounds(a: IntegerMatrix) -> int | None:
    """`gram_rank` with no long integers, unless some columns depend on others in a long way.

    Most columns are proven positive definite. The complement that they leave must then be all 0,
    unless a higher precision can prove more of them.
    """
    tries = precisions()
    while True:
        kept = definite_columns(a, next(tries))
        if len(kept) == len(a):
            return len(a)
        complement = _Complement(a, kept)
        # The first diagonal entry that is not 0 decides.
        first_sign = next(filter(None, map(complement.diagonal_sign, complement.columns)), 0)
        if first_sign < 0:
            return None
        if first_sign == 0:
            return len(kept) if complement.is_zero() else None


class _Complement:
    """What is left of A's other columns, once the positive definite `kept` are eliminated."""

    def __init__(self, a: IntegerMatrix, kept: Sequence[int]) -> None:
        self._a = a
        self.columns = [j for j in range(len(a)) if j not in kept]
        self._borders = {j: [a[j][k] for k in kept] for j in self.columns}
        system = System.of_regular(submatrix(a, kept))
        self._fits = {j: system.solve(border) for j, border in self._borders.items()}

    def _entry(self, i: int, j: int, fit: Enclosure) -> Interval:
        """From bounds on the fit of column j to the kept ones."""
        return Interval.at(self._a[i][j]) - fit.dot(self._borders[i])

    def diagonal_sign(self, j: int) -> int:
        report(f"checking the sums: column {j + 1} of {len(self._a)}")
        return sign(lambda stage: self._entry(j, j, self._fits[j].at(stage)))

    def is_zero(self) -> bool:
        for j, fit in self._fits.items():
            exact = exactly(fit)
            if any(self._entry(i, j, exact).low for i in self.columns):
                return False
        return True
