"""This module is the part of `Fit` that needs no rows: its terms, statistics and tests."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import isinf

from ..data.containers import Values
from ..data.sample import exact_signals, exact_weight
from ..errors import PureregError
from ..exact.real import Real, rounded
from ..formula.expression import spelled
from ..formula.lookup import find_term
from ..linalg.root import Root
from ..linalg.rounding import to_53_bits
from ..support.caching import cached
from ..support.formatting import quoted
from ..support.limits import MAX_ROBUST_SLOPES
from ..support.progress import report
from ..textbook import statistics
from ..textbook.argument_checks import require_level
from ..textbook.results import Anova, AnovaRow, Intervals, InversePrediction, PerTerm
from . import saved
from .anova import anova_table
from .calibration import Calibration
from .covariance import Covariance, RobustCovariance, RobustKind, RobustSums
from .hypotheses import HypothesisTest, hypothesis_of, term_hypotheses
from .rank_rule import RankRule
from .solution import Solution
from .state import State


class FitStatistics:
    """Each statistic is a formula of textbook/statistics.py on the exact solution.

    It is computed on first use, and is None where it is undefined. docs/accuracy.md says how it is
    rounded.
    """

    def __init__(
        self,
        state: State,
        rule: RankRule,
        robust: RobustSums | None = None,
        loaded_from: str | None = None,
    ) -> None:
        self._state = state
        self._rule = rule
        self._robust = robust
        self._loaded_from = loaded_from

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_") and hasattr(type(self), name):
            raise AttributeError(f"a fit never changes, so its {name} cannot be set")
        super().__setattr__(name, value)

    @cached
    def _solution(self) -> Solution:
        if self._loaded_from is None:
            return Solution(self._state, self._rule)
        try:
            if not self._state.is_possible():
                raise PureregError("no rows could have these sums")
            return Solution(self._state, self._rule)
        except PureregError as error:
            raise saved.damaged(self._loaded_from, error) from None

    @cached
    def _covariance(self) -> Covariance:
        if self._robust is None:
            return Covariance(self._solution)
        return RobustCovariance(self._solution, self._robust)

    # The model

    @property
    def target(self) -> str:
        """Return what is predicted, such as "log(wage)".

        Predictions and residuals use that scale.
        """
        return self._state.design.target_name

    @property
    def formula(self) -> str | None:
        """Return the formula as it was written, if the model had one."""
        return self._state.design.formula

    @property
    def weights(self) -> str | None:
        """Return the column or the expression that gave the weights, if they had one."""
        weights = self._state.design.weights
        return None if weights is None else spelled(weights)

    @property
    def notes(self) -> tuple[str, ...]:
        """Return sentences on the data, such as which rows and columns were not used."""
        return self._state.notes

    @property
    def errors(self) -> RobustKind | None:
        """Return the kind of robust errors, or None for the classical ones."""
        return None if self._robust is None else self._robust.kind

    @property
    def observations(self) -> int:
        """Return the number of rows of weight above 0."""
        return self._state.counts.observations

    @property
    def rank(self) -> int:
        """Return the number of independent terms."""
        return self._solution.K

    @property
    def residual_df(self) -> int:
        """Return the observations less the rank."""
        return self._solution.residual_df

    # The coefficients

    @property
    def names(self) -> tuple[str, ...]:
        """Return the terms' names, with the intercept first."""
        return tuple(self._state.coding.names.values())

    @cached
    def coefficients(self) -> tuple[float, ...]:
        """Return the solution of the normal equation (26), with each coefficient rounded once."""
        w = self._solution.coefficients
        coefficients = tuple(rounded(w[j]) for j in range(len(self._solution.terms)))
        for name, value in zip(self._state.coding.names.values(), coefficients):
            if isinf(value):
                raise PureregError(
                    f"the coefficient of {quoted(name)} is beyond the float range; "
                    "change the units of that column or of y"
                )
        return coefficients

    def coefficient(self, name: str) -> float:
        """Return the coefficient of the term that has this name."""
        return self.coefficients[find_term(self._state.coding, name)]

    @property
    def intercept(self) -> float:
        """Return the constant term, or 0 if the model has none."""
        return self.coefficients[0] if self._solution.c else 0.0

    @property
    def slopes(self) -> tuple[float, ...]:
        """Return the coefficients without the intercept."""
        return self.coefficients[self._solution.c :]

    @cached
    def exact_coefficients(self) -> tuple[Fraction, ...]:
        """Return the coefficients with no rounding. This is slow for very many terms."""
        return self._solution.coefficients.fractions()

    @property
    def dropped(self) -> tuple[str, ...]:
        """Return the names of the terms that dependent="drop" left out."""
        solution, names = self._solution, self.names
        return (
            () if solution.is_minimum_norm else tuple(names[j] for j in sorted(solution.not_kept))
        )

    # The statistics of each term

    def _for_each_term(self, formula: Callable[[int], Real | Root[Real] | float | None]) -> PerTerm:
        without_error, terms = self._solution.without_error, range(len(self._solution.terms))
        return tuple(None if j in without_error else rounded(formula(j)) for j in terms)

    @cached
    def standard_errors(self) -> PerTerm | None:
        """Return the standard error √Vⱼⱼ of each term."""
        if not self.residual_df:
            return None
        V = self._covariance.entry
        return self._for_each_term(lambda j: statistics.standard_error(V(j, j)))

    @cached
    def t_values(self) -> PerTerm | None:
        """Return each coefficient over its standard error."""
        if not self.residual_df:
            return None
        w, V, RSS = self._solution.coefficients, self._covariance.entry, self._solution.RSS
        return self._for_each_term(lambda j: statistics.t_value(w[j], V(j, j), RSS))

    @cached
    def p_values(self) -> PerTerm | None:
        """Return the two-sided p-value of each t."""
        if self.t_values is None:
            return None
        return tuple(statistics.p_value(t, self._covariance.d) for t in self.t_values)

    def confidence_intervals(self, level: float = 0.95) -> Intervals | None:
        """Return the lower and the upper end for each coefficient."""
        require_level(level)
        if self.standard_errors is None:
            return None
        t_star = statistics.critical_t(level, self._covariance.d)
        return tuple(
            None if error is None else statistics.interval(w_j, error, t_star)
            for w_j, error in zip(self.coefficients, self.standard_errors)
        )

    @cached
    def covariance(self) -> tuple[PerTerm, ...] | None:
        """Return the coefficients' covariance matrix V, by rows."""
        if not self.residual_df:
            return None
        size, without_error = len(self._solution.terms), self._solution.without_error
        with_error = [j for j in range(size) if j not in without_error]
        V: list[list[float | None]] = [[None] * size for _ in range(size)]
        for place, i in enumerate(with_error):
            report(f"covariances, term {i + 1:,} of {size:,}")
            for j in with_error[place:]:
                V[i][j] = V[j][i] = rounded(self._covariance.entry(i, j))
        return tuple(map(tuple, V))

    @cached
    def variance_inflation_factors(self) -> PerTerm:
        """Return, for each slope, 1/(1 − R²) of its column on the others."""
        solution = self._solution

        def factor(j: int) -> Real:
            column_TSS = solution.total_squares(solution.terms[j])
            return statistics.variance_inflation_factor(solution.inverse(j, j), column_TSS)

        return self._for_each_term(factor)[solution.c :]

    # The statistics of the fit

    @cached
    def r_squared(self) -> float | None:
        """Return the explained share of the total sum of squares.

        With no intercept it is uncentred.
        """
        return rounded(statistics.r_squared(self._solution.RSS, self._solution.TSS))

    @cached
    def adjusted_r_squared(self) -> float | None:
        """Return R² with each sum of squares divided by its degrees of freedom."""
        if not self.residual_df:
            return None
        solution = self._solution
        return rounded(
            statistics.adjusted_r_squared(solution.variance, solution.TSS, solution.N, solution.c)
        )

    @cached
    def residual_standard_error(self) -> float | None:
        """Return σ, the estimated standard deviation of the errors."""
        if not self.residual_df:
            return None
        return rounded(statistics.residual_standard_error(self._solution.variance))

    @cached
    def anova(self) -> Anova:
        """Return the sums of squares and their degrees of freedom."""
        RSS, TSS = self._solution.RSS, self._solution.TSS
        regression = statistics.regression_sum_of_squares(RSS, TSS)
        return Anova(
            rounded(regression), rounded(RSS), rounded(TSS), self._slope_count, self.residual_df
        )

    @property
    def _slope_count(self) -> int:
        return self._solution.K - self._solution.c

    @cached
    def f_statistic(self) -> float | None:
        """Return F for the hypothesis that every slope is 0."""
        if not self.residual_df or not self._slope_count:
            return None
        if self._robust is None:
            return self._covariance.classical_f(self._solution.TSS, self._slope_count)
        if self._slope_count > MAX_ROBUST_SLOPES:
            return None
        slopes = list(self._solution.kept)[self._solution.c :]
        return self._covariance.f_statistic({j: {j: Fraction(1)} for j in slopes})

    @cached
    def f_p_value(self) -> float | None:
        """Return the p-value of `f_statistic`."""
        return statistics.f_p_value(self.f_statistic, self._slope_count, self._covariance.d)

    @cached
    def log_likelihood(self) -> float | None:
        """Return the greatest log-likelihood of normal errors with the variances σ²/weight."""
        log_weights = self._state.counts.log_weights
        if log_weights is None:
            return None
        RSS = self._solution.RSS.rounded_by(to_53_bits)
        return statistics.log_likelihood(RSS, self.observations, log_weights)

    @property
    def aic(self) -> float | None:
        """Return Akaike's information criterion. The variance counts as a parameter."""
        ell = self.log_likelihood
        return None if ell is None else statistics.aic(ell, self.rank)

    @property
    def bic(self) -> float | None:
        """Return Schwarz's Bayesian information criterion. The variance counts as a parameter."""
        ell = self.log_likelihood
        return None if ell is None else statistics.bic(ell, self.observations, self.rank)

    # Tests

    def test(self, *restrictions: str) -> HypothesisTest:
        """Return the joint F test of linear restrictions, such as "a = 0" and "g[u] = 2*g[v]"."""
        return hypothesis_of(self._solution, restrictions).tested(self._covariance)

    def term_tests(self) -> tuple[HypothesisTest, ...]:
        """Test leaving out each formula term that no other contains, all its levels together."""
        return tuple(each.tested(self._covariance) for each in term_hypotheses(self._solution))

    def anova_table(self) -> tuple[AnovaRow, ...]:
        """Return the Type II ANOVA table, whose last row is for the residuals.

        Each term is tested after adjusting for all the terms that do not contain it.
        """
        return anova_table(self._covariance)

    # Inverse prediction

    def inverse_predict(
        self, signals: Values | float, weight: float | None = None, level: float = 0.95
    ) -> InversePrediction:
        """Estimate a sample's x from its measured y, on a straight calibration line.

        `signals` is one measurement, or replicates whose mean is used. `weight` is the weight of
        each. It can be left out if the fit has no weights, or if they are an expression of x and y,
        such as "1/x^2".
        """
        v = None if weight is None else exact_weight(weight)
        return Calibration(self._covariance, level).read(exact_signals(signals), v)


# Other modules call these functions, so that a fit need not have these as public attributes.


def state_of(fit: FitStatistics) -> State:
    """Return the design and the sums behind a fit."""
    return fit._state


def covariance_of(fit: FitStatistics) -> Covariance:
    """Return a fit's exact covariance, which also holds the fit's `Solution`."""
    return fit._covariance
