"""All the exact dependences of a matrix with a diagonal block, from those of its complement.

In the notation of block.py, Ac = 0 just if Sc₂ = 0 and c₁ = −D⁻¹Bc₂. Levels that nest in fifty
regions thus give their fifty relations at once, where a search would invert for each.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from ..echelon import Equation, echelon, in_integers
from .block import DiagonalBlock


def dependent_columns(
    block: DiagonalBlock, of_complement: Iterable[Equation]
) -> dict[int, Equation]:
    """Each column of A that depends on earlier ones, in order, with its factors for those kept.

    `of_complement` is any basis of the c₂ with Sc₂ = 0.

    >>> block = DiagonalBlock([[5, 2, 3], [2, 2, 0], [3, 0, 3]], [1, 2])  # A constant, two levels.
    >>> dependent_columns(block, [{0: Fraction(1)}])
    {2: {0: Fraction(1, 1), 1: Fraction(-1, 1)}}
    """
    # An echelon's pivot is its first unknown. Negating the positions makes that the last column,
    # which then stands in one relation only, beside earlier columns that are kept.
    relations = []
    for relation in of_complement:
        whole_numbers, _ = in_integers(relation)
        c = block.null_vector(whole_numbers)
        relations.append({-j: Fraction(factor) for j, factor in c.items()})
    found: dict[int, Equation] = {}
    for pivot, relation in sorted(echelon(relations).items(), reverse=True):
        others = sorted(relation.keys() - {pivot}, reverse=True)
        found[-pivot] = {-j: -relation[j] for j in others}
    return found
