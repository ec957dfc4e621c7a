"""This module computes the coefficients' covariance V, for errors, tests and intervals."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from ..exact.echelon import Echelon, in_integers
from ..exact.fast.bounds import Bounds
from ..exact.fast.low_rank import LowRankSandwich
from ..exact.fast.quadratic import quadratic_forms
from ..exact.integers import Sparse
from ..exact.real import Real, rounded
from ..exact.restriction import restricted_squares
from ..exact.sandwich import Sandwich, SparseMatrix
from ..exact.sums import Sums
from ..formula.terms import TARGET
from ..linalg.root import Exact
from ..support.caching import cached
from ..support.formatting import counted
from ..textbook import statistics
from .solution import Solution

RobustKind = Literal["hc0", "hc1", "hc2", "hc3", "cluster", "newey-west"]


class ClusterTotals(NamedTuple):
    """This holds the total τ of each cluster's scores, in integers, with Ω = unit·Σ ττᵀ."""

    vectors: Sequence[Sparse]
    unit: Fraction


class RobustSums(NamedTuple):
    """This holds the sums from the second pass over the rows, for one kind of robust errors."""

    kind: RobustKind
    middle: Sums[int]
    """This is Ω in V = A⁻¹ΩA⁻¹, with its small-sample factor, indexed by the terms' positions."""
    cluster: str | None = None
    """This is the name of the clusters' column, if they had one."""
    clusters: int | None = None
    lags: int | None = None
    unordered: tuple[str, ...] = ()
    """These are the model's date columns that were out of order. Only Newey-West checks them."""
    unclustered: Sums[int] | None = None
    """Clustered errors also keep the Ω of HC0 here. A model saved in version 2 lacks it."""
    totals: ClusterTotals | None = None
    """These give V faster when there are fewer clusters than terms. They are not saved."""

    def __str__(self) -> str:
        if self.clusters is not None:
            by = "" if self.cluster is None else f" by {self.cluster}"
            return f"clustered{by} ({self.clusters} clusters)"
        if self.lags is not None:
            return f"Newey-West ({counted(self.lags, 'lag')})"
        return f"{self.kind.upper()}, robust to unequal variances"


def above_hc0(RSS: Exact, x_inverse_x: Exact) -> Exact:
    """Return 2·RSS·xᵀA⁻¹x, which HC0's variance of x·w cannot exceed; see docs/rounding.md."""
    return 2 * RSS * x_inverse_x


class Covariance:
    """This is the classical V = σ²A⁻¹, for the kept terms."""

    robust: RobustSums | None = None

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.d = solution.residual_df
        """These are the degrees of freedom of t, and of the denominator of F."""

    def entry(self, i: int, j: int) -> Real:
        """Return Vᵢⱼ."""
        return statistics.classical_covariance(self.solution.variance, self.solution.inverse(i, j))

    def form(self, x: Sparse, denominator: int = 1) -> Real:
        """Return xᵀVx for the vector x / denominator. It is the variance of x·w."""
        of_inverse = self.solution.inverse_form(x, denominator)
        return statistics.classical_covariance(self.solution.variance, of_inverse)

    def f_statistic(self, equations: Echelon) -> float | None:
        """Return F for independent equations Rw = b. Each stores its b after the last term."""
        return self.classical_f(self.restricted_squares(equations), len(equations))

    def restricted_squares(self, equations: Echelon) -> Real:
        """Return RSS₀, the least residual sum of squares that obeys the equations."""
        solution, sums = self.solution, self.solution.state.sums
        if len(equations) == 1:
            # A shortcut: one equation x·w = b adds (x·w − b)²/xᵀA⁻¹x, with no second solving.
            x, _ = in_integers(*equations.values())
            b = x.pop(len(solution.terms), 0)
            discrepancy = solution.w.dot(x) - b
            return solution.RSS + discrepancy * discrepancy / solution.inverse_form(x)
        places = {**solution.kept, len(solution.terms): solution.K}
        moved = {
            places[pivot]: {places[j]: factor for j, factor in equation.items()}
            for pivot, equation in equations.items()
        }
        gram = sums.matrix([*(solution.terms[j] for j in solution.kept), TARGET])
        return restricted_squares(gram, moved) / sums.denominator

    def classical_f(self, RSS_0: Real, q: int) -> float | None:
        """Return F against a fit with q fewer coefficients and the residual sum of squares RSS₀."""
        return rounded(statistics.classical_f(RSS_0, self.solution.RSS, q, self.solution.variance))


class RobustCovariance(Covariance):
    """This is the robust V = A⁻¹ΩA⁻¹, for the kept terms."""

    def __init__(self, solution: Solution, robust: RobustSums) -> None:
        super().__init__(solution)
        self.robust = robust
        self.is_clustered = robust.clusters is not None
        if robust.clusters is not None:
            self.d = robust.clusters - 1
        self._sums = robust
        self._variances: dict[int, Real] = {}
        self._entries: dict[tuple[int, int], Real] = {}
        self._between: Callable[[Sparse, Sparse], Real] = self._from_the_middle
        if robust.totals is not None:
            vectors = list(map(solution.among_kept, robust.totals.vectors))
            unit = robust.totals.unit * solution.state.sums.denominator**2
            self._between = LowRankSandwich(solution.solver, vectors, unit).between
        # A and Ω are each stored as integers over a denominator. `Sandwich` uses only the
        # integers, so this factor puts the denominators back.
        self._unit = Real.of(solution.state.sums.denominator**2, robust.middle.denominator)

    @cached
    def _sandwich(self) -> Sandwich:
        return Sandwich(self.solution.solver, SparseMatrix(self._sums.middle, self.solution.kept))

    def _from_the_middle(self, x: Sparse, y: Sparse) -> Real:
        return self._sandwich.between(x, y) * self._unit

    @cached
    def _unclustered(self) -> Covariance:
        """Return the covariance with which a clustered variance is compared to detect noise."""
        if self._sums.unclustered is None:
            return Covariance(self.solution)
        return RobustCovariance(self.solution, RobustSums("hc0", self._sums.unclustered))

    def entry(self, i: int, j: int) -> Real:
        if i == j:
            return self._variance(j)
        if self._variance(i) == 0 or self._variance(j) == 0:
            return Real.of(0)
        kept = self.solution.kept
        return self._between({kept[i]: 1}, {kept[j]: 1})

    def _variance(self, j: int) -> Real:
        if j not in self._variances:
            self._variances[j] = self.form({j: 1})
        return self._variances[j]

    def form(self, x: Sparse, denominator: int = 1) -> Real:
        kept = self.solution.among_kept(x)
        value = self._between(kept, kept) / denominator**2
        return Real.of(0) if self.is_clustered and self._is_noise(value, x, denominator) else value

    def forms(self, vectors: Sequence[Sparse], unsure: set[int]) -> Bounds:
        """Bound xᵀVx for many x over the kept terms. Rounding noise is not set to 0 here."""
        return quadratic_forms(self._plain_entry, vectors, unsure)

    def _plain_entry(self, i: int, j: int) -> Real:
        if (i, j) not in self._entries:
            self._entries[i, j] = self._between({i: 1}, {j: 1})
        return self._entries[i, j]

    def _is_noise(self, clustered: Real, x: Sparse, denominator: int) -> bool:
        """Tell whether the clustered variance of x·w / denominator is only rounding noise.

        A bound on HC0's variance is quick to find, and nearly always decides.
        """
        solution = self.solution
        bound = above_hc0(solution.RSS, solution.inverse_form(x, denominator))
        if not statistics.is_noise(clustered, bound, solution.N):
            return False
        return statistics.is_noise(clustered, self._unclustered.form(x, denominator), solution.N)

    def f_statistic(self, equations: Echelon) -> float | None:
        """Return Wald's F for independent equations Rw = b, or None if RVRᵀ is singular.

        A perfect fit, whose V is 0, gets the classical F instead.
        """
        if self.solution.is_perfect:
            return super().f_statistic(equations)
        W = self.wald(equations)
        return None if W is None else rounded(statistics.wald_f(W, len(equations)))

    def wald(self, equations: Echelon) -> Real | None:
        """Return Wald's W for independent equations Rw = b, or None if RVRᵀ is singular."""
        solution = self.solution
        if self.is_clustered and len(equations) > self.d:
            return None
        R = [in_integers(equation)[0] for equation in equations.values()]
        b = [row.pop(len(solution.terms), 0) for row in R]
        if any(self.form(row) == 0 for row in R):
            return None
        discrepancies = [solution.w.dot(row) - b_k for row, b_k in zip(R, b)]
        rows = list(map(solution.among_kept, R))
        form = self._sandwich.inverse_form(rows, discrepancies, statistics.NOISE)
        return None if form is None else form / self._unit
