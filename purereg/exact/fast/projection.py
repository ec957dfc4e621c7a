"""The shortest solution as any one solution, less its part along the relations among the columns.

If the columns of N are those relations and v is one solution, the shortest is w = v − Nt, with
NᵀNt = Nᵀv. That system has a row for each relation only, which suits many levels: they are kept
cheaply, and few of them are dependent.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...support.progress import report
from ..solution import Enclosure, exactly
from ..system import System
from .packed import IntegerMatrix, Sparse, dense, sparse, sparse_dot, submatrix


class Projection:
    """The shortest slopes that solve the kept columns' equations. An intercept is column 0."""

    def __init__(
        self, a: IntegerMatrix, b: Sequence[int], kept: Sequence[int], intercept: bool
    ) -> None:
        self._kept = kept
        self._first_slope = 1 if intercept else 0
        self._size = len(a) - self._first_slope
        system = System.of_regular(submatrix(a, kept))
        self._solution = system.solve([b[j] for j in kept])
        self._relations: list[Sparse] = []
        for column in sorted(set(range(len(a))).difference(kept)):
            report(f"finding the smallest solution: column {column + 1} of {len(a)}")
            fit = exactly(system.solve([a[column][j] for j in kept]))
            relation = {**self._by_slope(fit.centres), column - self._first_slope: -fit.scale}
            self._relations.append(relation)
        columns = [dense(relation, self._size) for relation in self._relations]
        gram = [[sparse_dot(column, other) for other in self._relations] for column in columns]
        self._along = System.of_regular(gram)

    def _by_slope(self, values: Sequence[int]) -> Sparse:
        """Values of the kept columns by their places among the slopes, without the intercept's."""
        columns = {self._kept[place]: value for place, value in sparse(values).items()}
        return {j - self._first_slope: v for j, v in columns.items() if j >= self._first_slope}

    def at(self, stage: int) -> Enclosure:
        """Project the centre of v. Its error is projected too, which cannot lengthen it."""
        found = self._solution.at(stage)
        v = dense(self._by_slope(found.centres), self._size)
        t = self._along.solve([sparse_dot(v, relation) for relation in self._relations]).at(stage)
        centres = [value * t.scale for value in v]
        error_length = sum(self._by_slope(found.radii).values())
        radii = [error_length * t.scale] * self._size
        for relation, centre, radius in zip(self._relations, t.centres, t.radii):
            for j, factor in relation.items():
                centres[j] -= factor * centre
                radii[j] += abs(factor) * radius
        return Enclosure(centres, radii, found.scale * t.scale)
