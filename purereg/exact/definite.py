"""Whether a symmetric matrix of integers could be XᵀX for some real X.

That is so just if it is positive semidefinite. The two ways here differ only in their cost.
"""

from __future__ import annotations

from fractions import Fraction

from .echelon import in_integers
from .integers import IntegerMatrix, combined
from .rank import leading_basis

# Plain elimination is the quickest way while columns² × bits of an entry stays below this.
_SMALL = 30_000


def gram_rank(a: IntegerMatrix) -> int | None:
    """The fewest rows that an X with XᵀX = A could have. None if there is no such X.

    >>> gram_rank([[1, 2], [2, 5]]), gram_rank([[1, 2], [2, 4]]), gram_rank([[1, 2], [2, 3]])
    (2, 1, None)
    """
    largest = max((abs(entry) for row in a for entry in row), default=0)
    is_small = len(a) ** 2 * largest.bit_length() < _SMALL
    return rank_by_elimination(a) if is_small else rank_by_factor(a)


def rank_by_factor(a: IntegerMatrix) -> int | None:
    """`gram_rank` from the solver's factor, which keeps only columns that are positive definite.

    A is then positive semidefinite just if each other column is a combination of those.
    """
    basis = leading_basis(a, rounded=(), most=len(a))
    for dependence in basis.dependences:
        relation, _ = in_integers({**dependence.factors, dependence.column: Fraction(-1)})
        if any(combined(a, relation)):
            return None
    return len(basis.kept)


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
