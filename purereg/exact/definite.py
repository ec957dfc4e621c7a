"""Whether a symmetric matrix of integers could be XᵀX for some real X.

That is so just if it is positive semidefinite. Eliminating positive definite columns keeps that
property, and lowers the rank by their number. Every way here does so, and they differ in cost.
"""

from __future__ import annotations

from .fast.block import DiagonalBlock
from .fast.rank_by_bounds import rank_by_bounds
from .integers import IntegerMatrix, submatrix

# Plain elimination is the quickest way while columns² × bits of an entry stays below this.
_SMALL = 30_000


def gram_rank(a: IntegerMatrix) -> int | None:
    """The fewest rows that an X with XᵀX = A could have. None if there is no such X.

    >>> gram_rank([[1, 2], [2, 5]]), gram_rank([[1, 2], [2, 4]]), gram_rank([[1, 2], [2, 3]])
    (2, 1, None)
    """
    largest = max((abs(entry) for row in a for entry in row), default=0)
    if len(a) ** 2 * largest.bit_length() < _SMALL:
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
