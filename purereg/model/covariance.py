"""The covariance V of the coefficients, from which errors, tests and intervals follow."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ..exact.echelon import Echelon, in_integers
from ..exact.integers import Sparse
from ..exact.real import Real, rounded
from ..exact.restriction import restricted_squares
from ..exact.sandwich import Sandwich, SparseMatrix
from ..exact.sums import Sums
from ..formula.terms import TARGET
from ..support.formatting import counted
from ..textbook import statistics
from .solution import Solution

RobustKind = Literal["hc0", "hc1", "hc2", "hc3", "cluster", "newey-west"]


@dataclass(frozen=True)
class RobustSums:
    """What a second pass over the rows found for one kind of robust errors."""

    kind: RobustKind
    middle: Sums[int]
    """M in V = A⁻¹MA⁻¹, with its small-sample factor, by the terms' positions."""
    cluster: str | None = None
    """The name of the clusters' column, if they had one."""
    clusters: int | None = None
    lags: int | None = None
    unordered: tuple[str, ...] = ()
    """For Newey-West, the model's dates that were not in order."""
    unclustered: Sums[int] | None = None
    """For clusters, the M of HC0. A model saved in version 2 lacks it."""

    def __str__(self) -> str:
        if self.clusters is not None:
            by = "" if self.cluster is None else f" by {self.cluster}"
            return f"clustered{by} ({self.clusters} clusters)"
        if self.lags is not None:
            return f"Newey-West ({counted(self.lags, 'lag')})"
        return f"{self.kind.upper()}, robust to unequal variances"


class Covariance:
    """The classical V = σ²A⁻¹, for the kept terms."""

    robust: RobustSums | None = None

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.d = solution.residual_df
        """The degrees of freedom of t, and of the denominator of F."""

    def entry(self, i: int, j: int) -> Real:
        """Vᵢⱼ."""
        return statistics.classical_covariance(self.solution.variance, self.solution.inverse(i, j))

    def form(self, x: Sparse, denominator: int = 1) -> Real:
        """xᵀVx for the vector x / denominator, which is the variance of its product with w."""
        of_inverse = self.solution.inverse_form(x, denominator)
        return statistics.classical_covariance(self.solution.variance, of_inverse)

    def f_statistic(self, equations: Echelon) -> float | None:
        """F for independent equations Rw = b. Each has its b after the last term."""
        return self.classical_f(self.restricted_squares(equations), len(equations))

    def restricted_squares(self, equations: Echelon) -> Real:
        """RSS₀, the least residual sum of squares that obeys the equations."""
        solution, sums = self.solution, self.solution.state.sums
        if len(equations) == 1:
            # A shortcut: one equation x·w = b adds (x·w − b)²/xᵀA⁻¹x, with no second solving.
            x, _ = in_integers(*equations.values())
            b = x.pop(len(solution.terms), 0)
            miss = solution.w.dot(x) - b
            return solution.RSS + miss * miss / solution.inverse_form(x)
        places = {**solution.kept, len(solution.terms): solution.K}
        moved = {
            places[pivot]: {places[j]: factor for j, factor in equation.items()}
            for pivot, equation in equations.items()
        }
        gram = sums.matrix([*(solution.terms[j] for j in solution.kept), TARGET])
        return restricted_squares(gram, moved) / sums.denominator

    def classical_f(self, RSS_0: Real, q: int) -> float | None:
        """F against a fit with q fewer coefficients and that residual sum of squares."""
        return rounded(statistics.classical_f(RSS_0, self.solution.RSS, q, self.solution.variance))


class RobustCovariance(Covariance):
    """The robust V = A⁻¹MA⁻¹, for the kept terms."""

    def __init__(self, solution: Solution, robust: RobustSums) -> None:
        super().__init__(solution)
        self.robust = robust
        self._is_clustered = robust.clusters is not None
        if robust.clusters is not None:
            self.d = robust.clusters - 1
        self._sandwich = Sandwich(solution.solver, SparseMatrix(robust.middle, solution.kept))
        # The sandwich has only the numerators of A and of M.
        self._unit = Real.of(
            Fraction(solution.state.sums.denominator**2, robust.middle.denominator)
        )
        self._variances: dict[int, Real] = {}
        # A clustered variance is told from rounding noise by its size beside this one.
        self._unclustered = Covariance(solution)
        if robust.unclustered is not None:
            self._unclustered = RobustCovariance(solution, RobustSums("hc0", robust.unclustered))

    def entry(self, i: int, j: int) -> Real:
        if i == j:
            return self._variance(j)
        if self._variance(i) == 0 or self._variance(j) == 0:
            return Real.of(0)
        kept = self.solution.kept
        return self._sandwich.between({kept[i]: 1}, {kept[j]: 1}) * self._unit

    def _variance(self, j: int) -> Real:
        if j not in self._variances:
            self._variances[j] = self.form({j: 1})
        return self._variances[j]

    def form(self, x: Sparse, denominator: int = 1) -> Real:
        kept = self.solution.among_kept(x)
        value = self._sandwich.between(kept, kept) * self._unit / denominator**2
        if not self._is_clustered:
            return value
        unclustered = self._unclustered.form(x, denominator)
        return Real.of(0) if statistics.is_noise(value, unclustered, self.solution.N) else value

    def f_statistic(self, equations: Echelon) -> float | None:
        """Wald's F for independent equations Rw = b, or None if RVRᵀ is singular."""
        if self.solution.is_perfect:
            return super().f_statistic(equations)
        W = self.wald(equations)
        return None if W is None else rounded(statistics.wald_f(W, len(equations)))

    def wald(self, equations: Echelon) -> Real | None:
        """Wald's W for independent equations Rw = b, or None if RVRᵀ is singular."""
        solution = self.solution
        if self._is_clustered and len(equations) > self.d:
            return None
        R = [in_integers(equation)[0] for equation in equations.values()]
        b = [row.pop(len(solution.terms), 0) for row in R]
        if any(self.form(row) == 0 for row in R):
            return None
        misses = [solution.w.dot(row) - b_k for row, b_k in zip(R, b)]
        rows = list(map(solution.among_kept, R))
        form = self._sandwich.inverse_form(rows, misses, statistics.NOISE)
        return None if form is None else form / self._unit
