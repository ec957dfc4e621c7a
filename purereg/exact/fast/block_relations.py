"""This module finds the exact dependences of a matrix from those of its Schur complement.

In the notation of block.py, Az = 0 if and only if Ãzᵣ = 0 and zₑ = −Aₑₑ⁻¹Aₑᵣzᵣ. If towns are nested
in fifty regions, this gives all 49 dependences at once, without a factorisation for each.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from ..echelon import Equation, echelon, in_integers
from .block import DiagonalBlock


def dependent_columns(
    block: DiagonalBlock, of_complement: Iterable[Equation]
) -> dict[int, Equation]:
    """Map each dependent column of A, in order, to its coefficients on earlier kept columns.

    `of_complement` is any basis of the zᵣ with Ãzᵣ = 0.

    >>> block = DiagonalBlock([[5, 2, 3], [2, 2, 0], [3, 0, 3]], [1, 2])  # A constant, two levels.
    >>> dependent_columns(block, [{0: Fraction(1)}])
    {2: {0: Fraction(1, 1), 1: Fraction(-1, 1)}}
    """
    # An echelon's pivot is its first unknown. Negating the positions makes that the last column,
    # which then appears in only one relation, together with earlier columns that are kept.
    relations = []
    for relation in of_complement:
        integers, _ = in_integers(relation)
        z = block.null_vector(integers)
        relations.append({-j: Fraction(factor) for j, factor in z.items()})
    found: dict[int, Equation] = {}
    for pivot, relation in sorted(echelon(relations).items(), reverse=True):
        others = sorted(relation.keys() - {pivot}, reverse=True)
        found[-pivot] = {-j: -relation[j] for j in others}
    return found
