"""This module solves Aw = B and bounds A⁻¹, for a positive definite matrix A of integers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from operator import lshift

from .cholesky import InverseFactor, length_of
from .fast.bounds import Bounds
from .integers import Sparse, combined, dense, dot, sparse
from .interval import Interval
from .real import Real, RealVector
from .refinement import Refinement


class Solver(ABC):
    """A solver gives quick first bounds on A⁻¹, and narrows them by solving systems in A."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._columns: dict[int, RealVector] = {}
        self._diagonal: dict[int, Interval] = {}

    @abstractmethod
    def solve(self, b: Sequence[int]) -> RealVector:
        """Return A⁻¹B."""

    @abstractmethod
    def first_bounds(self, x: Sparse, y: Sparse) -> Interval:
        """Return bounds on xᵀA⁻¹y that are quick to find, and good to about 80 bits."""

    @abstractmethod
    def first_forms(self, vectors: Sequence[Sparse], unsure: set[int]) -> Bounds:
        """Bound xᵀA⁻¹x quickly for many vectors x at once. `unsure` is as in `Bounds`."""

    @abstractmethod
    def rough_inflation(self, j: int) -> int:
        """Estimate Aⱼⱼ·(A⁻¹)ⱼⱼ, which is 1 for a column that is orthogonal to the others."""

    def form(self, x: Sparse) -> Real:
        """Return xᵀA⁻¹x."""

        def bounds(stage: int) -> Interval:
            if stage == 0:
                return self.first_bounds(x, x)
            return self.solve(dense(x, self.size)).at(stage).dot(x)

        return Real(bounds)

    def entry(self, i: int, j: int) -> Real:
        """Return (A⁻¹)ᵢⱼ."""

        def bounds(stage: int) -> Interval:
            if stage == 0:
                return self._first_diagonal(j) if i == j else self._first_entry(i, j)
            return self.column(j).at(stage).entry(i)

        return Real(bounds)

    def column(self, j: int) -> RealVector:
        """Return column j of A⁻¹."""
        if j not in self._columns:
            self._columns[j] = self.solve(dense({j: 1}, self.size))
        return self._columns[j]

    def _first_entry(self, i: int, j: int) -> Interval:
        return self.first_bounds({i: 1}, {j: 1})

    def _first_diagonal(self, j: int) -> Interval:
        """Return the first bounds on (A⁻¹)ⱼⱼ. They are kept, since most statistics need them."""
        if j not in self._diagonal:
            self._diagonal[j] = self._first_entry(j, j)
        return self._diagonal[j]


class CholeskySolver(Solver):
    """This solver takes any positive definite matrix. The notation is that of cholesky.py."""

    def __init__(self, factor: InverseFactor) -> None:
        super().__init__(len(factor.rows))
        self._factor = factor
        self._scale = 1 << (2 * factor.precision + factor.scaled.point)

    def solve(self, b: Sequence[int]) -> RealVector:
        return RealVector(Refinement(self._factor, b).at)

    def first_bounds(self, x: Sparse, y: Sparse) -> Interval:
        """Return the interval Px·Py ± θ·|Px|·|Py|."""
        left = self._image(x)
        right = left if y == x else self._image(y)
        centre = dot(left, right)
        lengths = centre if right is left else length_of(left) * length_of(right)
        return Interval.around(centre, self._share_of(lengths), self._scale)

    def first_forms(self, vectors: Sequence[Sparse], unsure: set[int]) -> Bounds:
        columns = [[x.get(j, 0) for x in vectors] for j in range(self.size)]
        return self.forms_of_rows(
            lambda factors: combined(columns, sparse(factors)), len(vectors), unsure
        )

    def forms_of_rows(
        self, X_times: Callable[[list[int]], list[int]], rows: int, unsure: set[int]
    ) -> Bounds:
        """Bound xᵀA⁻¹x for each row x of a matrix X by |Px|², give or take θ times that.

        `X_times` multiplies X by a vector. It is given only that vector's first entries, and must
        take the rest as 0.
        """
        factor = self._factor
        squares = [0] * rows
        for row in factor.rows:
            z = X_times(list(map(lshift, row, factor.scaled.shifts)))
            squares = [total + z_i * z_i for total, z_i in zip(squares, z)]
        point = self._scale.bit_length() - 1
        return Bounds(squares, squares, point, unsure).shortened().widened(factor.gain)

    def _first_entry(self, i: int, j: int) -> Interval:
        """Return `first_bounds` for the unit vectors i and j, using columns i and j of P."""
        factor = self._factor
        # Each column of P is stored from its diagonal down, so the lists line up at their ends.
        centre = dot(reversed(factor.columns[i]), reversed(factor.columns[j]))
        radius = self._share_of(factor.lengths[i] * factor.lengths[j])
        shift = factor.scaled.shifts[i] + factor.scaled.shifts[j]
        return Interval.around(centre << shift, radius << shift, self._scale)

    def rough_inflation(self, j: int) -> int:
        return self._factor.scaled.rows[j][j] * self._factor.lengths[j] ** 2 // self._scale

    def _image(self, x: Sparse) -> list[int]:
        """Return Px, after scaling x by the same powers of two as A."""
        scaled = [0] * self.size
        for j, value in x.items():
            scaled[j] = value << self._factor.scaled.shifts[j]
        return self._factor.times(scaled)

    def _share_of(self, number: int) -> int:
        """Return θ times the number, rounded up."""
        return -(-number >> self._factor.gain)
