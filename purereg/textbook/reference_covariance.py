"""This module computes the reference's covariance V of the coefficients, and its Wald tests.

V is classical or robust, and is computed on Fractions from the formulas in statistics.py.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf

from ..errors import CellError, SingularMatrixError
from ..linalg import Matrix, Vector
from ..linalg.root import rounded
from ..support.caching import cached
from . import statistics
from .argument_checks import leverage_of_one
from .reference_rows import ReferenceRow
from .reference_solution import ReferenceSolution


@dataclass(frozen=True)
class ReferenceCovariance:
    """The covariance of a solution. It is classical unless one of the robust kinds is given."""

    solution: ReferenceSolution
    errors: str | None = None
    """The kind of heteroskedasticity-robust errors, from "hc0" to "hc3"."""
    clusters: Sequence[Hashable] | None = None
    """The cluster label of each row, for clustered errors."""
    lags: int | None = None
    """The number of lags for Newey-West errors."""

    @property
    def is_robust(self) -> bool:
        """Whether V is a robust (sandwich) estimate."""
        return any(kind is not None for kind in (self.errors, self.clusters, self.lags))

    @cached
    def d(self) -> int:
        """The degrees of freedom: N − K, or one fewer than there are clusters."""
        if self.clusters is not None:
            return len(set(self.clusters)) - 1
        return self.solution.N - self.solution.K

    @cached
    def _V(self) -> Matrix[Fraction]:
        """V before any rounding noise is set to 0."""
        A_inverse, variance = self.solution.A_inverse, self.solution.variance
        if self.is_robust:
            return statistics.sandwich(A_inverse, self._middle())
        return Matrix.unchecked(
            [statistics.classical_covariance(variance, entry) for entry in row] for row in A_inverse
        )

    def _middle(self) -> Matrix[Fraction]:
        """The middle matrix Ω of the sandwich A⁻¹ΩA⁻¹, with its small-sample correction."""
        N, K = self.solution.N, self.solution.K
        rows = self._rows()
        scores = Matrix.unchecked(statistics.row_score(row.v, row.short_r, row.x) for row in rows)
        if self.errors is not None:
            middle = statistics.hc_middle(scores, self._leave_out_factors(self.errors), self.errors)
            return middle * statistics.hc_correction(self.errors, N, K)
        if self.clusters is not None:
            totals = _totals(scores, self.clusters)
            middle = statistics.cluster_middle(totals)
            return middle * statistics.cluster_correction(len(totals), N, K)
        return statistics.newey_west_middle(scores, self.lags or 0)

    def _rows(self) -> Iterator[ReferenceRow]:
        solution = self.solution
        return (ReferenceRow(solution, *row) for row in zip(solution.X, solution.y, solution.v))

    def _leave_out_factors(self, kind: str) -> Iterator[Fraction]:
        """Each row's 1/(1 − h), or just 1 for a kind that does not use it."""
        for i, row in enumerate(self._rows()):
            factor = row.short_leave_out_factor if statistics.LEVERAGE_POWERS[kind] else Fraction(1)
            if factor is None:
                raise CellError(i, leverage_of_one(kind), "x")
            yield factor

    def form(self, x: Vector[Fraction]) -> Fraction:
        """The quadratic form xᵀVx, which is the variance of xᵀw. Rounding noise gives 0."""
        value = x @ (self._V @ x)
        if self.clusters is None:
            return value
        is_noise = statistics.is_noise(value, self._hc0.form(x), self.solution.N)
        return Fraction(0) if is_noise else value

    @cached
    def _hc0(self) -> ReferenceCovariance:
        return ReferenceCovariance(self.solution, errors="hc0")

    @cached
    def V(self) -> Matrix[Fraction]:
        """The covariance matrix. A term whose variance is rounding noise gets only zeros."""
        if self.clusters is None:
            return self._V
        varies = [self.form(unit) != 0 for unit in Matrix.identity(len(self._V))]
        return Matrix.unchecked(
            [V_ij if varies[i] and varies[j] else Fraction(0) for j, V_ij in enumerate(row)]
            for i, row in enumerate(self._V)
        )

    def f_statistic(self, R: Matrix[Fraction], b: Vector[Fraction]) -> float | None:
        """F for the independent restrictions Rw = b, rounded once. It is None if `wald` is.

        In a perfect fit it is instead infinite if w breaks a restriction, and None otherwise.
        """
        discrepancy = R @ self.solution.w - b
        if self.solution.RSS == 0:
            return inf if any(discrepancy) else None
        W = self.wald(R, discrepancy)
        return None if W is None else rounded(statistics.wald_f(W, len(R)))

    def wald(self, R: Matrix[Fraction], discrepancy: Vector[Fraction]) -> Fraction | None:
        """The Wald statistic for independent restrictions, where `discrepancy` is Rw − b.

        It is None if RVRᵀ is singular, or under robust errors if it is singular to within rounding.
        """
        if self.clusters is not None and (len(R) > self.d or not all(map(self.form, R))):
            return None
        RVR = R @ self._V @ R.T
        try:
            RVR_inverse = RVR.inverse()
        except SingularMatrixError:
            return None
        if self.is_robust and statistics.is_nearly_singular(RVR, RVR_inverse):
            return None
        return statistics.wald(discrepancy, RVR_inverse)


def _totals(scores: Matrix[Fraction], clusters: Sequence[Hashable]) -> Matrix[Fraction]:
    """A row for each cluster, which is the total of its rows' scores."""
    totals: dict[Hashable, Vector[Fraction]] = {}
    for cluster, score in zip(clusters, scores):
        totals[cluster] = totals[cluster] + score if cluster in totals else score
    return Matrix.unchecked(totals.values())
