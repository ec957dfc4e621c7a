"""This module finds the least-squares solution whose slopes have the smallest Euclidean norm."""

from __future__ import annotations

from collections.abc import Sequence

from ..support.progress import report
from .fast.block import worthwhile_columns
from .fast.projection import slopes_by_projection
from .integers import IntegerMatrix, dot, submatrix
from .interval import Enclosure
from .real import RealVector
from .solving import solver_of


def minimum_norm(
    a: IntegerMatrix, b: Sequence[int], kept: Sequence[int], intercept: bool
) -> RealVector:
    """Return all the coefficients. The kept columns' equations in Aw = B must imply the others.

    The intercept, which is column 0, stays outside the norm. It is recovered from the slopes by
    the first equation, which says that the fit passes through the means.
    """
    has_many_levels = worthwhile_columns(submatrix(a, kept))
    slopes = (slopes_by_projection if has_many_levels else shortest_slopes)(a, b, kept, intercept)
    if not intercept:
        return slopes
    count, *totals = a[0]

    def with_intercept(found: Enclosure) -> Enclosure:
        centre = b[0] * found.scale - dot(totals, found.centres)
        radius = dot(map(abs, totals), found.radii)
        return Enclosure(
            [centre, *(count * each for each in found.centres)],
            [radius, *(count * each for each in found.radii)],
            count * found.scale,
        )

    return slopes.mapped(with_intercept)


def shortest_slopes(
    a: IntegerMatrix, b: Sequence[int], kept: Sequence[int], intercept: bool
) -> RealVector:
    """Return the shortest solution of the kept equations Gw = h, as w = Gᵀz with GGᵀz = h.

    An intercept is eliminated first, which centres the sums and leaves the slopes.
    """
    equations = [[*a[i], b[i]] for i in kept]
    if intercept:
        equations = [_without_intercept(row, equations[0]) for row in equations[1:]]
    g = [row[:-1] for row in equations]
    h = [row[-1] for row in equations]
    g_transposed = [[row[j] for row in g] for j in range(len(a) - intercept)]
    gram = []
    for i, row in enumerate(g):
        report(f"finding the smallest solution: row {i + 1} of {len(g)}")
        gram.append([dot(row, other) for other in g])

    def slopes(z: Enclosure) -> Enclosure:
        centres = [dot(row, z.centres) for row in g_transposed]
        radii = [dot(map(abs, row), z.radii) for row in g_transposed]
        return Enclosure(centres, radii, z.scale)

    return solver_of(gram).solve(h).mapped(slopes)


def _without_intercept(equation: Sequence[int], first: Sequence[int]) -> list[int]:
    """Clear column 0 with the first equation, and return the other entries times `first[0]`."""
    return [first[0] * own - equation[0] * other for own, other in zip(equation[1:], first[1:])]
