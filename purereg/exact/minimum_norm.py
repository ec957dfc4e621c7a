"""Among all least-squares solutions, the one with the smallest slopes."""

from __future__ import annotations

from collections.abc import Sequence

from ..support.progress import report
from .fast.block import worthwhile_columns
from .fast.packed import IntegerMatrix, dot, submatrix
from .fast.projection import Projection
from .solution import Enclosed, Enclosure
from .system import System


class MinimumNorm:
    """Of the normal equations Aw = b, those of the kept columns imply all the others.

    The intercept, which is column 0, stays outside the norm. It is recovered from the slopes by
    the first equation, which says that the fit passes through the means.
    """

    def __init__(
        self, a: IntegerMatrix, b: Sequence[int], kept: Sequence[int], intercept: bool
    ) -> None:
        self._first_equation = [*a[0], b[0]] if intercept else None
        self._slopes: Enclosed
        if worthwhile_columns(submatrix(a, kept)):
            self._slopes = Projection(a, b, kept, intercept)
        else:
            self._slopes = RowCombination(a, b, kept, intercept)
        self._stages: dict[int, Enclosure] = {}

    def at(self, stage: int) -> Enclosure:
        """Bounds on every coefficient."""
        if stage not in self._stages:
            self._stages[stage] = self._with_intercept(self._slopes.at(stage))
        return self._stages[stage]

    def _with_intercept(self, slopes: Enclosure) -> Enclosure:
        if self._first_equation is None:
            return slopes
        count, *totals, target_total = self._first_equation
        centre = target_total * slopes.scale - dot(totals, slopes.centres)
        radius = dot(map(abs, totals), slopes.radii)
        return Enclosure(
            [centre, *(count * each for each in slopes.centres)],
            [radius, *(count * each for each in slopes.radii)],
            count * slopes.scale,
        )


class RowCombination:
    """The shortest solution of the kept equations Gw = h, as w = Gᵀz with GGᵀz = h.

    An intercept is eliminated first, which centres the sums and leaves the slopes.
    """

    def __init__(
        self, a: IntegerMatrix, b: Sequence[int], kept: Sequence[int], intercept: bool
    ) -> None:
        equations = [[*a[i], b[i]] for i in kept]
        if intercept:
            equations = [_without_intercept(row, equations[0]) for row in equations[1:]]
        g = [row[:-1] for row in equations]
        h = [row[-1] for row in equations]
        slopes = len(a) - 1 if intercept else len(a)
        self._g_transposed = [[row[j] for row in g] for j in range(slopes)]
        gram = []
        for i, row in enumerate(g):
            report(f"finding the smallest solution: row {i + 1} of {len(g)}")
            gram.append([dot(row, other) for other in g])
        self._z = System.of_regular(gram).solve(h)

    def at(self, stage: int) -> Enclosure:
        """Bounds on the slopes."""
        z = self._z.at(stage)
        centres = [dot(row, z.centres) for row in self._g_transposed]
        radii = [dot(map(abs, row), z.radii) for row in self._g_transposed]
        return Enclosure(centres, radii, z.scale)


def _without_intercept(equation: Sequence[int], first: Sequence[int]) -> list[int]:
    """The equation, less the multiple of the first that clears column 0."""
    return [first[0] * own - equation[0] * other for own, other in zip(equation[1:], first[1:])]
