"""The normal equation solved: bounds on the coefficients and on all that statistics need."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import count
from typing import Literal, get_args

from ..data.rounding import TOLERANCES, Rounding
from ..errors import DependentColumnsError, PureregError
from ..exact.fast.packed import dense
from ..exact.interval import Interval, sign
from ..exact.minimum_norm import MinimumNorm
from ..exact.rank import Basis, Dependence, RoundedVariable, leading_basis, whole_basis
from ..exact.solution import Enclosed, Enclosure
from ..formula.terms import ONE, TARGET, Term
from ..support.caching import cached
from ..support.formatting import counted, quoted
from .dependence import choices, describe
from .state import State

Dependent = Literal["error", "drop", "min-norm"]
TermVector = Mapping[int, int]
"""A row of X, or any other combination of the terms: its entries other than 0, by position."""


@dataclass(frozen=True)
class RankRule:
    """What counts as a dependent column, and what is done about one."""

    dependent: Dependent = "error"
    tolerance: float | None = None
    """None takes each variable's from the type that its values came in."""

    def __post_init__(self) -> None:
        if self.dependent not in get_args(Dependent):
            choices = get_args(Dependent)
            raise PureregError(f"dependent must be one of {choices}, not {quoted(self.dependent)}")
        tolerance = 0 if self.tolerance is None else self.tolerance
        if not isinstance(tolerance, (int, float)) or not 0 <= tolerance < 1:
            raise PureregError(f"tolerance must be at least 0 and below 1, not {quoted(tolerance)}")

    def tolerance_for(self, rounding: Rounding) -> Fraction:
        return Fraction(TOLERANCES[rounding] if self.tolerance is None else self.tolerance)


class Estimate:
    """Here A = XᵀWX and b = XᵀWy over the `kept` terms, which are independent.

    Terms are known by their position in `terms`. Every method that takes a stage returns bounds
    that narrow as the stage rises.
    """

    def __init__(self, state: State, rule: RankRule) -> None:
        state.require_rows()
        self.state = state
        self.rule = rule
        self.terms = state.coding.terms
        equations, b, _ = self.normal_sums()
        basis = self._basis(equations)
        self.kept = {position: k for k, position in enumerate(basis.kept)}
        """For each kept term, its place in A."""
        self.system = basis.system
        self.dependences = basis.dependences
        self.residual_df = state.counts.observations - len(self.kept)
        self._b = [b[j] for j in self.kept]
        self._solution = self.system.solve(self._b)
        self._residual_squares: dict[int, Interval] = {}
        self.minimum_norm: MinimumNorm | None = None
        self.undetermined = set(range(len(self.terms))) - set(self.kept)
        """The terms that have no standard error."""
        if rule.dependent == "min-norm" and self.undetermined:
            self.minimum_norm = MinimumNorm(equations, b, basis.kept, ONE in self.terms)
            is_wide = len(self.kept) + len(self.dependences) < len(self.terms)
            shared = [j for dependence in self.dependences for j in dependence.main]
            self.undetermined.update(self.kept if is_wide else shared)

    def normal_sums(self) -> tuple[list[list[int]], list[int], int]:
        """XᵀWX, XᵀWy and yᵀWy for all the terms, times the sums' denominator."""
        *rows, last = self.state.sums.matrix([*self.terms, TARGET])
        return [row[:-1] for row in rows], last[:-1], last[-1]

    def _basis(self, a: Sequence[Sequence[int]]) -> Basis:
        rows = self.state.counts.observations
        if self.rule.dependent != "error":
            # No more terms than rows can be independent, so the rest need no look.
            return leading_basis(a, self._rounded_variables(), most=rows)
        if rows < len(self.terms):
            raise DependentColumnsError(
                f"{counted(rows, 'row')} cannot determine {len(self.terms)} coefficients. "
                f"Add rows; or {choices()}"
            )
        found = whole_basis(a, self._rounded_variables())
        if isinstance(found, Dependence):
            cause = describe(self.state, self.terms, found)
            raise DependentColumnsError(f"{cause}. Remove it; or {choices()}")
        return found

    def _rounded_variables(self) -> list[RoundedVariable]:
        # The coarsest rounding of each base sorts last, and so is the one that stays.
        coarsest = dict(sorted(self.state.counts.rounded))
        powers: dict[int, dict[int, int]] = {base: {} for base in coarsest}
        for j, term in enumerate(self.terms):
            for base, power in term.powers:
                if base in powers:
                    powers[base][j] = power
        variables = []
        for base, rounding in coarsest.items():
            tolerance = self.rule.tolerance_for(rounding)
            if doubt := self.state.counts.doubts.get(base):
                tolerance = doubt.magnified(tolerance)
            if tolerance:
                variables.append(RoundedVariable(powers[base], tolerance))
        return variables

    @cached
    def positions(self) -> dict[Term, int]:
        return {term: j for j, term in enumerate(self.terms)}

    def require_possible_sums(self) -> None:
        """Sums from a file might come from no rows at all, and then give negative squares."""
        is_definite = all(sign(partial(self.inverse, j, j)) > 0 for j in self.kept)
        residual, total = sign(self.residual_squares), self.total_squares()
        if not is_definite or residual < 0 or (residual > 0 and total <= 0):
            raise PureregError("no rows could have these sums")

    def coefficients(self, stage: int) -> Enclosure:
        """Equation 26, for every term. A dropped term gets 0."""
        if self.minimum_norm:
            return self.minimum_norm.at(stage)
        found = self._solution.at(stage)
        if len(self.kept) == len(self.terms):
            return found
        centres, radii = [0] * len(self.terms), [0] * len(self.terms)
        for j, k in self.kept.items():
            centres[j], radii[j] = found.centres[k], found.radii[k]
        return Enclosure(centres, radii, found.scale)

    def residual_factors(self, stage: int) -> Enclosure:
        """(−w, 1), the factors of the terms and of y in a residual."""
        w = self.coefficients(stage)
        return Enclosure([*(-centre for centre in w.centres), w.scale], [*w.radii, 0], w.scale)

    def of_kept(self, x: TermVector, stage: int) -> Interval:
        """x·w for the solution that has only the kept terms."""
        return self._solution.at(stage).sparse_dot(self.among_kept(x))

    def solve(self, x: TermVector) -> Enclosed:
        """A⁻¹x, over the sums' denominator."""
        return self.system.solve(dense(self.among_kept(x), len(self.kept)))

    def residual_squares(self, stage: int) -> Interval:
        """Σ weight·r² = yᵀWy − bᵀw."""
        if not self.residual_df:
            return Interval.at(0)
        if stage not in self._residual_squares:
            sums = self.state.sums
            left = Interval.at(sums.of(TARGET, TARGET)) - self._solution.at(stage).dot(self._b)
            self._residual_squares[stage] = left.over(sums.denominator)
        return self._residual_squares[stage]

    @cached
    def is_perfect(self) -> bool:
        return sign(self.residual_squares) == 0

    @cached
    def residual_exponent(self) -> int:
        """About log₂ of the residual sum of squares, or 0 for a perfect fit."""
        if self.is_perfect:
            return 0
        rough = next(
            each for each in map(self.residual_squares, count()) if each.high < 2 * each.low
        )
        return rough.low.bit_length() - rough.scale.bit_length()

    @property
    def mean_weight(self) -> Fraction:
        sums = self.state.sums
        return Fraction(sums.of(ONE, ONE), sums.denominator * self.state.counts.observations)

    @cached
    def residual_unit(self) -> Fraction:
        """A power of two near a typical residual, which may lie far outside the float range."""
        sums = self.state.sums
        squares = self.residual_exponent + sums.denominator.bit_length()
        if self.is_perfect:
            squares = sums.of(TARGET, TARGET).bit_length()
        return Fraction(2) ** ((squares - sums.of(ONE, ONE).bit_length()) // 2)

    def variance(self, stage: int) -> Interval:
        """σ², the residual sum of squares for each degree of freedom."""
        if self.is_perfect:
            return Interval.at(0)
        squares = self.residual_squares(stage)
        return squares.over(self.residual_df)

    def total_squares(self, term: Term = TARGET) -> Fraction:
        """Σ weight·(value − mean)², with 0 for the mean when there is no intercept."""
        sums = self.state.sums
        squares = Fraction(sums.of(term, term))
        if self.state.design.outline.intercept:
            squares -= Fraction(sums.of(ONE, term) ** 2, sums.of(ONE, ONE))
        return squares / sums.denominator

    def inverse(self, i: int, j: int, stage: int) -> Interval:
        """The entry of A⁻¹ for two kept terms."""
        entry = self.system.entry(self.kept[i], self.kept[j], stage)
        unit = self.state.sums.denominator
        return Interval(entry.low * unit, entry.high * unit, entry.scale)

    def spread(self, x: TermVector, stage: int) -> Interval:
        """xᵀA⁻¹x."""
        form = self.system.quadratic(self.among_kept(x), stage)
        return form * Interval.at(self.state.sums.denominator)

    def among_kept(self, x: TermVector) -> TermVector:
        """x by the places in A."""
        if len(self.kept) == len(self.terms):
            return x
        return {self.kept[j]: value for j, value in x.items() if j in self.kept}

    def determines(self, x: TermVector, denominator: int = 1) -> bool:
        """Whether all least-squares solutions agree on (x / denominator)·w.

        They do if x obeys the relations among the columns, as nearly as the fitted rows do.
        """
        return all(self._obeys(x, denominator, relation) for relation in self._relations)

    @cached
    def _relations(self) -> Sequence[Dependence]:
        """One for each term that is not kept, also those that too few rows spared a look."""
        if len(self.kept) + len(self.dependences) == len(self.terms):
            return self.dependences
        a = self.state.sums.matrix(self.terms)
        return leading_basis(a, self._rounded_variables(), most=len(a)).dependences

    def _obeys(self, x: TermVector, denominator: int, dependence: Dependence) -> bool:
        factors = dependence.factors
        parts = [factors[j] * value for j, value in x.items() if j in factors]
        miss = abs(x.get(dependence.column, 0) - sum(parts, Fraction(0)))
        coarsest = max((rounding for _, rounding in self.state.counts.rounded), default=None)
        tolerance = self.rule.tolerance_for(coarsest or Rounding.DOUBLE)
        # No fitted row of the mean weight misses by more than all of them together.
        fitted_miss = (
            dependence.miss * self.state.counts.observations / self.state.sums.of(ONE, ONE)
        )
        return miss <= tolerance * sum(map(abs, parts)) or miss**2 <= fitted_miss * denominator**2
