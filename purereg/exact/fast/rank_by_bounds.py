"""The rank of a matrix that should be positive semidefinite, with no long integers.

It equals `definite.rank_by_elimination`, whose integers grow with every column.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...support.progress import report
from ..cholesky import Scaled, cholesky_rows, precisions
from ..integers import IntegerMatrix, sparse, submatrix
from ..real import Real
from ..solving import solver_of


def rank_by_bounds(a: IntegerMatrix) -> int | None:
    """The rank of A, or None if A is not positive semidefinite.

    Most columns are proven positive definite. The complement that they leave must then be all 0,
    unless a higher precision can prove more of them.
    """
    scaled, tries = Scaled.of(a), precisions()
    while True:
        kept = [j for j, row in enumerate(cholesky_rows(scaled, next(tries))) if row]
        if len(kept) == len(a):
            return len(a)
        complement = _Complement(a, kept)
        # The first diagonal entry that is not 0 decides.
        signs = (complement.entry(j, j).sign() for j in complement.columns)
        first_sign = next(filter(None, signs), 0)
        if first_sign < 0:
            return None
        if first_sign == 0:
            return len(kept) if complement.is_zero() else None


class _Complement:
    """What is left of A's other columns, once the positive definite `kept` are eliminated."""

    def __init__(self, a: IntegerMatrix, kept: Sequence[int]) -> None:
        self._a = a
        self.columns = [j for j in range(len(a)) if j not in kept]
        borders = {j: [a[j][k] for k in kept] for j in self.columns}
        solver = solver_of(submatrix(a, kept))
        self._borders = {j: sparse(border) for j, border in borders.items()}
        self._fits = {j: solver.solve(border) for j, border in borders.items()}

    def entry(self, i: int, j: int) -> Real:
        report(f"checking the sums: column {j + 1} of {len(self._a)}")
        return self._a[i][j] - self._fits[j].dot(self._borders[i])

    def is_zero(self) -> bool:
        return all(self.entry(i, j) == 0 for j in self.columns for i in self.columns)
