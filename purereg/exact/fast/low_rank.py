"""This module computes xᵀVy for V = A⁻¹ΩA⁻¹ when Ω has low rank, as it has with few clusters.

V is the robust covariance, A is XᵀX, and each τ is the total of one cluster's scores. See
"Clusters" in docs/rounding.md."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from ..integers import Sparse, dense, sparse_dot
from ..interval import Enclosure
from ..real import Real, RealVector
from ..solver import Solver


class LowRankSandwich:
    """This computes xᵀVy = unit·Σ (z·x)(z·y), where Ω = unit·Σ ττᵀ and z = A⁻¹τ.

    It needs one linear solve for each τ, whereas `Sandwich` needs one for each x.
    """

    def __init__(self, solver: Solver, vectors: Sequence[Sparse], unit: Fraction) -> None:
        self._solutions = [solver.solve(dense(tau, solver.size)) for tau in vectors]
        self._unit = Real.of(unit)

    def between(self, x: Sparse, y: Sparse) -> Real:
        """Return xᵀVy."""
        left = self._products(x)
        right = left if y == x else self._products(y)
        return (left @ right) * self._unit

    def _products(self, x: Sparse) -> RealVector:
        """Return z·x for each z."""

        def enclose(stage: int) -> Enclosure:
            solutions = [z.at(stage) for z in self._solutions]
            scale = lcm(*(z.scale for z in solutions))
            centres = [sparse_dot(z.centres, x) * (scale // z.scale) for z in solutions]
            radii = [z.radius_along(x) * (scale // z.scale) for z in solutions]
            return Enclosure(centres, radii, scale)

        return RealVector(enclose)
