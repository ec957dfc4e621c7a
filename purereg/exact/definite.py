"""This module decides whether a symmetric integer matrix equals XᵀX for some real X.

That holds if and only if it is positive semidefinite. The two tests below differ only in speed.
"""

from __future__ import annotations

from fractions import Fraction

from .echelon import in_integers
from .fast.block import DiagonalBlock
from .integers import IntegerMatrix, combined
from .rank import leading_basis

# Plain elimination is the quickest way while columns² × bits of an entry stays below this.
_SMALL = 30_000


def gram_rank(a: IntegerMatrix) -> int | None:
    """Return the rank of A, or None if A is not positive semidefinite.

    >>> gram_rank([[1, 2], [2, 5]]), gram_rank([[1, 2], [2, 4]]), gram_rank([[1, 2], [2, 3]])
    (2, 1, None)
    """
    if block := DiagonalBlock.find(a):
        # A positive diagonal block adds its size to the rank, and its Schur complement decides.
        rank = gram_rank(block.complement)
        return None if rank is None else rank + len(a) - len(block.rest)
    largest = max((abs(entry) for row in a for entry in row), default=0)
    is_small = len(a) ** 2 * largest.bit_length() < _SMALL
    return rank_by_elimination(a) if is_small else rank_by_factor(a)


def rank_by_factor(a: IntegerMatrix) -> int | None:
    """Compute `gram_rank` from a Cholesky factor, which keeps a positive definite submatrix.

    A is positive semidefinite if and only if the other columns are combinations of the kept ones.
    """
    basis = leading_basis(a, rounded=(), most=len(a))
    for dependence in basis.dependences:
        relation, _ = in_integers({**dependence.factors, dependence.column: Fraction(-1)})
        if any(combined(a, relation)):
            return None
    return len(basis.kept)


def rank_by_elimination(a: IntegerMatrix) -> int | None:
    """Compute `gram_rank` by Bareiss's elimination, in which every division is exact.

    No pivot may be negative, and a pivot of 0 must have only zeros beside it. By symmetry the
    triangle below the diagonal is enough, and the last column is eliminated first.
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
