"""Forms in A⁻¹MA⁻¹ where M is a sum of a few outer products, as it is with few clusters."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from ..integers import Sparse, dense, sparse_dot
from ..interval import Enclosure
from ..real import Real, RealVector
from ..solver import Solver


class LowRankSandwich:
    """With M = unit·Σ ttᵀ and u = A⁻¹t, the form is xᵀVy = unit·Σ (u·x)(u·y).

    That takes one solution for each t, where `Sandwich` takes one for each x.
    """

    def __init__(self, solver: Solver, vectors: Sequence[Sparse], unit: Fraction) -> None:
        self._solutions = [solver.solve(dense(t, solver.size)) for t in vectors]
        self._unit = Real.of(unit)

    def between(self, x: Sparse, y: Sparse) -> Real:
        """Give xᵀVy."""
        left = self._products(x)
        right = left if y == x else self._products(y)
        return (left @ right) * self._unit

    def _products(self, x: Sparse) -> RealVector:
        """Give u·x for each u."""

        def enclose(stage: int) -> Enclosure:
            solutions = [u.at(stage) for u in self._solutions]
            scale = lcm(*(u.scale for u in solutions))
            centres = [sparse_dot(u.centres, x) * (scale // u.scale) for u in solutions]
            radii = [u.radius_along(x) * (scale // u.scale) for u in solutions]
            return Enclosure(centres, radii, scale)

        return RealVector(enclose)
