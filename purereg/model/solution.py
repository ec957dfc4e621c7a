"""This module solves the normal equation, for the exact numbers that every statistic uses."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt

from ..data.input_rounding import TOLERANCES, Rounding
from ..errors import DependentColumnsError
from ..exact.integers import IntegerMatrix, Sparse, sparse
from ..exact.minimum_norm import minimum_norm
from ..exact.rank import Basis, Dependence, full_basis, leading_basis
from ..exact.real import Real
from ..formula.terms import ONE, TARGET, Term
from ..linalg.rounding import to_53_bits
from ..support.caching import cached
from ..support.formatting import counted
from ..textbook import statistics
from .dependence import choices, describe, instead_of_own_ones
from .rank_rule import RankRule
from .state import State


class Solution:
    """This is the exact solution of a fit, in the notation of textbook/statistics.py.

    The matrix A covers only the `kept` terms. A term is identified by its position in `terms`, and
    a vector x maps those positions to its nonzero entries.
    """

    def __init__(self, state: State, rule: RankRule) -> None:
        state.require_rows()
        self.state = state
        self.rule = rule
        self.terms = state.coding.terms
        self.N = state.counts.observations
        self.c = int(state.design.intercept)

        *rows, last = state.sums.matrix([*self.terms, TARGET])
        a, b = [row[:-1] for row in rows], last[:-1]
        basis = self._basis(a)
        self.solver = basis.solver
        self.dependences = basis.dependences
        self.kept = {position: place for place, position in enumerate(basis.kept)}
        """This maps each independent term's position to its index in A."""
        self.K = len(self.kept)
        self.residual_df = self.N - self.K

        self._b = b
        self.w = self.solver.solve([b[j] for j in self.kept]).scattered(basis.kept, len(b))
        """This solves the normal equation (26) for the kept terms, and has 0 for the others."""
        self.is_minimum_norm = rule.dependent == "min-norm" and len(self.terms) > self.K
        self.coefficients = self.w
        """This is the solution that is reported: w, or the minimum-norm solution."""
        if self.is_minimum_norm:
            self.coefficients = minimum_norm(a, b, basis.kept, bool(self.c))

    def _basis(self, a: IntegerMatrix) -> Basis:
        rounded_variables = self.rule.rounded_variables(self.state)
        if self.rule.dependent != "error":
            # No more terms than rows can be independent, so the search can stop there.
            return leading_basis(a, rounded_variables, most=self.N)
        if len(self.terms) > self.N:
            raise DependentColumnsError(
                f"{counted(self.N, 'row')} cannot determine {len(self.terms)} coefficients. "
                f"Add rows; or {choices()}"
            )
        found = full_basis(a, rounded_variables)
        if isinstance(found, Dependence):
            cause = describe(self.state, found)
            instead = instead_of_own_ones(self.state, found)
            raise DependentColumnsError(f"{cause}. Remove it{instead}; or {choices()}")
        return found

    @cached
    def positions(self) -> dict[Term, int]:
        """Map each term to its position in `terms`."""
        return {term: j for j, term in enumerate(self.terms)}

    # Sums of squares

    @cached
    def RSS(self) -> Real:
        """Return Σ vr² = Σ vy² − bᵀw, where b = Σ vxy."""
        if not self.residual_df:
            return Real.of(0)
        sums = self.state.sums
        return (sums.of(TARGET, TARGET) - self.w.dot(sparse(self._b))) / sums.denominator

    @cached
    def TSS(self) -> Real:
        """Return the total sum of squares of y."""
        return self.total_squares(TARGET)

    def total_squares(self, term: Term) -> Real:
        """Return a column's sum of squares about its mean, or about 0 if there is no intercept."""
        sums = self.state.sums
        return Real.of(sums.about_the_mean(term, ONE) if self.c else sums.value(term, term))

    @cached
    def is_perfect(self) -> bool:
        """Tell whether every residual is 0."""
        return not self.RSS

    @cached
    def variance(self) -> Real:
        """Return σ². It is taken as 0 in a perfect fit, which includes one with N = K."""
        if self.is_perfect:
            return Real.of(0)
        return statistics.residual_variance(self.RSS, self.N, self.K)

    # A⁻¹. The solver has the numerators of the sums, so their denominator is multiplied back in.

    def inverse(self, i: int, j: int) -> Real:
        """Return the entry of A⁻¹ for two kept terms."""
        return self.solver.entry(self.kept[i], self.kept[j]) * self.state.sums.denominator

    def inverse_form(self, x: Sparse, denominator: int = 1) -> Real:
        """Return xᵀA⁻¹x for the vector x / denominator."""
        unit = Real.of(self.state.sums.denominator, denominator**2)
        return self.solver.form(self.among_kept(x)) * unit

    @cached
    def leverage_near_one(self) -> Real:
        """Return the least leverage that a row of leverage 1 can have once its x is rounded.

        A relative change t in each xⱼ moves √h by at most t·Σ√(Aⱼⱼ(A⁻¹)ⱼⱼ).
        """
        sensitivity = sum(isqrt(self.solver.rough_inflation(k)) + 1 for k in range(self.K))
        return Real.of(1 - 2 * Fraction(TOLERANCES[Rounding.DOUBLE]) * sensitivity)

    def among_kept(self, x: Sparse) -> Sparse:
        """Return the kept terms' entries of x, indexed as in A."""
        if len(self.terms) == self.K:
            return x
        return {self.kept[j]: value for j, value in x.items() if j in self.kept}

    # Dependent columns

    @cached
    def not_kept(self) -> set[int]:
        """Return the terms that depend on earlier ones."""
        return set(range(len(self.terms))).difference(self.kept)

    @cached
    def confounded(self) -> set[int]:
        """Return the terms in any dependence, whose coefficients the data do not determine."""
        if len(self.dependences) < len(self.not_kept):
            return set(range(len(self.terms)))  # There are more terms than rows.
        return self.not_kept.union(*(dependence.main for dependence in self.dependences))

    @property
    def without_error(self) -> set[int]:
        """Return the terms that have no standard error."""
        return self.confounded if self.is_minimum_norm else self.not_kept

    def determines_row(self, x: Sparse, denominator: int) -> bool:
        """Tell whether all least-squares solutions predict the same for the row x / denominator.

        They do if the row satisfies each linear relation among the columns as closely as the fitted
        rows do. Its squared residual in a relation, times the mean weight, may be at most that
        relation's residual sum of squares over the fitted rows.
        """
        if not self.not_kept:
            return True
        per_RSS = Fraction(self.N * denominator**2, self.state.sums.of(ONE, ONE))
        return all(self._obeys(x, each, each.RSS * per_RSS) for each in self._relations)

    def determines_combination(self, x: Sparse) -> bool:
        """Tell whether all least-squares solutions agree on x·w, whatever the scale of x.

        They do if x is orthogonal to the coefficients of each linear relation among the columns. If
        rounding could give a relation a residual sum of squares of up to m, that dot product may
        differ from 0 by √(m·xᵀA⁻¹x).
        """
        if not self.not_kept:
            return True
        spread = self.solver.form(self.among_kept(x)).rounded_by(to_53_bits)
        return all(self._obeys(x, each, each.allowance * spread) for each in self._relations)

    @cached
    def _relations(self) -> Sequence[Dependence]:
        """Return a dependence for every dropped term, even if the first search stopped early."""
        if len(self.dependences) == len(self.not_kept):
            return self.dependences
        a = self.state.sums.matrix(self.terms)
        return leading_basis(a, self.rule.rounded_variables(self.state), most=len(a)).dependences

    def _obeys(self, x: Sparse, dependence: Dependence, allowed_square: Fraction) -> bool:
        """Tell whether x satisfies a linear relation among the columns.

        The vector x may miss by its own rounding error, or by the square root of `allowed_square`.
        """
        factors = dependence.factors
        parts = [factors[j] * value for j, value in x.items() if j in factors]
        residual = abs(x.get(dependence.column, 0) - sum(parts, Fraction(0)))
        own_rounding = self.rule.loosest_tolerance(self.state) * sum(map(abs, parts))
        return residual <= own_rounding or residual**2 <= allowed_square
