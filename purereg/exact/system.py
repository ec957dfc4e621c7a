"""A positive definite matrix A of integers, and all that is asked of A⁻¹."""

from __future__ import annotations

from collections.abc import Sequence

from .fast.packed import IntegerMatrix, Sparse, dense
from .interval import Interval
from .solution import Enclosed
from .solver import Solver, solver_of


class System:
    """Bounds narrow as the stage rises. Stage 0 is cheap, and nearly always enough."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self._columns: dict[int, Enclosed] = {}

    @staticmethod
    def of_regular(a: IntegerMatrix) -> System:
        """For a matrix that is known to be positive definite."""
        return System(solver_of(a))

    def solve(self, b: Sequence[int]) -> Enclosed:
        """A⁻¹b."""
        return self.solver.solve(b)

    def entry(self, i: int, j: int, stage: int) -> Interval:
        """(A⁻¹)ᵢⱼ."""
        if stage == 0:
            return self.solver.entry(i, j)
        if j not in self._columns:
            self._columns[j] = self.solve(dense({j: 1}, self.solver.size))
        return self._columns[j].at(stage).entry(i)

    def quadratic(self, x: Sparse, stage: int) -> Interval:
        """xᵀA⁻¹x, where x is given by its entries other than 0."""
        if stage == 0:
            return self.solver.bilinear(x, x)
        return self.solve(dense(x, self.solver.size)).at(stage).sparse_dot(x)
