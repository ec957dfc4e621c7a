"""This module finds the minimum-norm solution by projecting out the null space of X.

If z is any solution, the shortest is z minus its least-squares fit by the relations that span the
null space. That fit has one unknown for each dependent column. This suits a model with many levels,
where the independent columns are cheap to solve for and few columns are dependent.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...support.progress import report
from ..integers import IntegerMatrix, Sparse, dense, sparse, sparse_dot, submatrix
from ..interval import Enclosure
from ..real import RealVector
from ..solving import solver_of


def slopes_by_projection(
    a: IntegerMatrix, b: Sequence[int], kept: Sequence[int], intercept: bool
) -> RealVector:
    """Return the minimum-norm slopes of all columns.

    `kept` lists the independent columns. An intercept is column 0.
    """
    size = len(a) - intercept

    def by_slope(values: Sequence[int]) -> Sparse:
        """Index the kept columns' values by slope, leaving out the intercept."""
        by_column = {kept[place]: value for place, value in sparse(values).items()}
        return {j - intercept: value for j, value in by_column.items() if j >= intercept}

    solver = solver_of(submatrix(a, kept))
    solution = solver.solve([b[j] for j in kept])
    relations: list[Sparse] = []
    for column in sorted(set(range(len(a))).difference(kept)):
        report(f"finding the smallest solution: column {column + 1} of {len(a)}")
        fit = solver.solve([a[column][j] for j in kept]).exactly()
        relations.append({**by_slope(fit.centres), column - intercept: -fit.scale})
    columns = [dense(relation, size) for relation in relations]
    along = solver_of([[sparse_dot(column, other) for other in relations] for column in columns])

    def enclose(stage: int) -> Enclosure:
        """Project the centre of z. Its error is projected too, which cannot lengthen it."""
        found = solution.at(stage)
        z = dense(by_slope(found.centres), size)
        shares = along.solve([sparse_dot(z, relation) for relation in relations]).at(stage)
        centres = [value * shares.scale for value in z]
        error_length = sum(by_slope(found.radii).values())
        radii = [error_length * shares.scale] * size
        for relation, centre, radius in zip(relations, shares.centres, shares.radii):
            for j, factor in relation.items():
                centres[j] -= factor * centre
                radii[j] += abs(factor) * radius
        return Enclosure(centres, radii, found.scale * shares.scale)

    return RealVector(enclose)
