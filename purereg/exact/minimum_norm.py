"""Among all least-squares solutions, the one with the smallest slopes."""

from __future__ import annotations

from collections.abc import Sequence

from .inverse import Inverse
from .packed import dot
from .solution import Enclosure, Solution
from .sums import ONE, TARGET, Sums, Term


class MinimumNorm:
    """The normal equations of the kept terms, Gw = h, imply all the others.

    Their shortest solution is w = Gᵀz with GGᵀz = h. The intercept stays outside the norm: it is
    eliminated first, which centres the sums, and recovered from the means.
    """

    def __init__(self, sums: Sums, terms: Sequence[Term], kept: Sequence[Term]) -> None:
        self._sums, self._intercept = sums, ONE in terms
        self._slopes = [term for term in terms if term != ONE]
        equations = [term for term in kept if term != ONE]
        g = [[self._centred(a, b) for b in self._slopes] for a in equations]
        self._g_transposed = [[row[j] for row in g] for j in range(len(self._slopes))]
        gram = [[dot(a, b) for b in g] for a in g]
        self._z = Solution(Inverse.of_regular(gram), [self._centred(a, TARGET) for a in equations])
        self._levels: dict[int, Enclosure] = {}

    def _centred(self, a: Term, b: Term) -> int:
        of = self._sums.of
        return of(ONE, ONE) * of(a, b) - of(ONE, a) * of(ONE, b) if self._intercept else of(a, b)

    def at(self, level: int) -> Enclosure:
        if level not in self._levels:
            self._levels[level] = self._expand(self._z.at(level))
        return self._levels[level]

    def _expand(self, z: Enclosure) -> Enclosure:
        centres = [dot(row, z.centres) for row in self._g_transposed]
        radii = [dot(list(map(abs, row)), z.radii) for row in self._g_transposed]
        if not self._intercept:
            return Enclosure(centres, radii, z.scale)
        of = self._sums.of
        count, totals = of(ONE, ONE), [of(ONE, term) for term in self._slopes]
        return Enclosure(
            [of(ONE, TARGET) * z.scale - dot(totals, centres), *(count * c for c in centres)],
            [dot(list(map(abs, totals)), radii), *(count * radius for radius in radii)],
            z.scale * count,
        )
