"""Fit: a regression's statistics, and what can be done with it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from os import PathLike
from typing import TYPE_CHECKING

from ..data.containers import Data, Values
from ..errors import PureregError
from ..formula.design import Variable
from ..formula.expression import spelled
from ..formula.lookup import find_term
from ..formula.request import Request, Weights
from ..support.caching import cached
from ..support.formatting import strict_json
from . import saved
from .covariance import Classical, Covariance
from .estimate import Estimate
from .hypotheses import HypothesisTest, Tester
from .one_row import predict_one
from .overall import Anova, OverallStatistics
from .recipe import Recipe, RobustKind
from .robust import Heteroskedastic, RobustChoice, robust_sums
from .row import IntervalKind, Prediction, Row
from .rows import interval_reach, read_rows
from .sandwich import Sandwich
from .score import Score, score
from .summary import Summary
from .term_statistics import Intervals, PerTerm, TermStatistics

if TYPE_CHECKING:
    from ..plot import Svg
    from .moments import Moments

_REPORTED = (
    *("names", "coefficients", "standard_errors", "t_values", "p_values"),
    *("r_squared", "adjusted_r_squared", "residual_standard_error", "f_statistic", "f_p_value"),
    *("log_likelihood", "aic", "bic", "observations", "residual_df", "dropped"),
    *("variance_inflation_factors", "errors"),
)


class Fit:
    """A fitted regression. It keeps no rows, never changes, and is safe to share among threads.

    Each statistic is computed on first use by one of the parts, and is None where undefined.
    docs/statistics.md has their formulas.
    Methods that take rows take them as the fit did: `x, y`, or data with every column.
    The `recipe` and the parts are for purereg's own use.
    """

    def __init__(self, recipe: Recipe, loaded_from: str | None = None) -> None:
        self.recipe = recipe
        self._loaded_from = loaded_from

    @staticmethod
    def solved(recipe: Recipe) -> Fit:
        """The fit, with its refusals raised now rather than at the first result."""
        result = Fit(recipe)
        _ = result.coefficients
        return result

    def __reduce__(self) -> tuple[type[Fit], tuple[object, ...]]:
        return Fit, (self.recipe, self._loaded_from)

    # The parts.

    @cached
    def estimate(self) -> Estimate:
        if self._loaded_from is None:
            return Estimate(self.recipe.state, self.recipe.rule)
        try:
            estimate = Estimate(self.recipe.state, self.recipe.rule)
            estimate.require_possible_sums()
        except PureregError as error:
            raise saved.damaged(self._loaded_from, error) from None
        return estimate

    @cached
    def sampling(self) -> Covariance:
        robust = self.recipe.robust
        return Classical(self.estimate) if robust is None else Sandwich(self.estimate, robust)

    @cached
    def _terms(self) -> TermStatistics:
        return TermStatistics(self.estimate, self.sampling)

    @cached
    def _overall(self) -> OverallStatistics:
        return OverallStatistics(self.estimate, self.sampling)

    @property
    def _summary(self) -> Summary:
        return Summary(self.recipe, self.estimate, self._terms, self._overall)

    # The model.

    @property
    def target(self) -> str:
        """What is predicted, such as "log(wage)". Predictions and residuals are on that scale."""
        return self.recipe.state.design.target_name

    @property
    def formula(self) -> str | None:
        """As it was written, if the model had one."""
        return self.recipe.state.design.outline.formula

    @property
    def weights(self) -> str | None:
        """The column or the expression that gave the weights, if they had one."""
        weights = self.recipe.state.design.outline.weights
        return None if weights is None else spelled(weights)

    @property
    def variables(self) -> tuple[Variable, ...]:
        """The columns that `predict` needs."""
        return self.recipe.state.design.variables

    @property
    def notes(self) -> tuple[str, ...]:
        """The rows and columns of a file that were not used."""
        return self.recipe.notes

    @property
    def moments(self) -> Moments:
        """The sums behind the fit, to add rows to or take rows from. The fit stays as it is."""
        from .moments import Moments  # That module needs this one.

        return Moments.of(self.recipe.state.design.outline, self.recipe.state)

    @property
    def errors(self) -> RobustKind | None:
        """The kind of robust errors, or None for the classical ones."""
        return None if self.recipe.robust is None else self.recipe.robust.kind

    @property
    def has_intercept(self) -> bool:
        return self.recipe.state.design.outline.intercept

    @property
    def is_weighted(self) -> bool:
        """Whether some weight is neither 0 nor 1."""
        return self.recipe.state.counts.weighted_rows > 0

    @property
    def observations(self) -> int:
        """The rows of weight above 0."""
        return self.recipe.state.counts.observations

    @property
    def rank(self) -> int:
        """The number of terms that the data determine."""
        return len(self.estimate.kept)

    @property
    def residual_df(self) -> int:
        return self.estimate.residual_df

    # The terms.

    @property
    def names(self) -> tuple[str, ...]:
        """Of the terms, with the intercept first."""
        return tuple(self.recipe.state.coding.names.values())

    @property
    def coefficients(self) -> tuple[float, ...]:
        """Equation 26, each rounded once."""
        return self._terms.coefficients

    def coefficient(self, name: str) -> float:
        """The coefficient of the term that has this name."""
        return self.coefficients[find_term(self.recipe.state.coding, name)]

    @property
    def intercept(self) -> float:
        """0 if the model has none."""
        return self.coefficients[0] if self.has_intercept else 0.0

    @property
    def slopes(self) -> tuple[float, ...]:
        return self.coefficients[1:] if self.has_intercept else self.coefficients

    @property
    def exact_coefficients(self) -> tuple[Fraction, ...]:
        """Slow for very many terms."""
        return self._terms.exact_coefficients

    @property
    def dropped(self) -> tuple[str, ...]:
        """The names of the terms that dependent="drop" left out."""
        return tuple(self._terms.names[j] for j in sorted(self._terms.dropped))

    @property
    def standard_errors(self) -> PerTerm | None:
        return self._terms.standard_errors

    @property
    def t_values(self) -> PerTerm | None:
        return self._terms.t_values

    @property
    def p_values(self) -> PerTerm | None:
        """Two-sided."""
        return self._terms.p_values

    def confidence_intervals(self, level: float = 0.95) -> Intervals | None:
        return self._terms.confidence_intervals(level)

    @property
    def covariance(self) -> tuple[PerTerm, ...] | None:
        """By rows."""
        return self._terms.covariance

    @property
    def variance_inflation_factors(self) -> PerTerm:
        """For each slope."""
        return self._terms.variance_inflation_factors

    # The fit as a whole.

    @property
    def anova(self) -> Anova:
        return self._overall.anova

    @property
    def r_squared(self) -> float | None:
        """Uncentred if there is no intercept."""
        return self._overall.r_squared

    @property
    def adjusted_r_squared(self) -> float | None:
        return self._overall.adjusted_r_squared

    @property
    def residual_standard_error(self) -> float | None:
        return self._overall.residual_standard_error

    @property
    def f_statistic(self) -> float | None:
        """For the hypothesis that every slope is 0."""
        return self._overall.f_statistic

    @property
    def f_p_value(self) -> float | None:
        return self._overall.f_p_value

    @property
    def log_likelihood(self) -> float | None:
        return self._overall.log_likelihood

    @property
    def aic(self) -> float | None:
        """The variance counts as a parameter, here and in `bic`."""
        return self._overall.aic

    @property
    def bic(self) -> float | None:
        return self._overall.bic

    # Tests.

    def test(self, *restrictions: str) -> HypothesisTest:
        """The joint F test of linear restrictions, such as "a = 0" and "g[u] = 2*g[v]"."""
        return Tester(self.estimate, self.sampling).restrictions(restrictions)

    def term_tests(self) -> tuple[HypothesisTest, ...]:
        """F for leaving out each term that no other contains, with all its levels together."""
        return Tester(self.estimate, self.sampling).terms()

    # Rows.

    def robust(
        self,
        x: Data,
        y: Values | None = None,
        weights: Weights = None,
        *,
        errors: Heteroskedastic | None = None,
        cluster: str | Values | None = None,
        newey_west: int | None = None,
    ) -> Fit:
        """The same fit with one kind of robust errors. It takes the fitted rows again."""
        choice = RobustChoice(errors, cluster, newey_west)
        request = replace(self._observed(x, y, weights), cluster=cluster)
        return Fit(replace(self.recipe, robust=robust_sums(self.estimate, request, choice)))

    def score(self, x: Data, y: Values | None = None, weights: Weights = None) -> Score:
        """The errors of prediction on these rows."""
        return score(self.estimate, self._observed(x, y, weights))

    def plot(self, x: Data, y: Values | None = None, weights: Weights = None) -> Svg:
        """The fit beside these rows, and three views of their residuals."""
        from .pictures import draw  # Slow to load, and most fits are never drawn.

        return draw(self.estimate, self.sampling, self._observed(x, y, weights))

    def predict(self, x: Data) -> list[float]:
        """Equation 21 with the exact coefficients, each result rounded once."""
        if (only := predict_one(self.estimate, x)) is not None:
            return [only]
        return [value for rows in read_rows(self.estimate, Request(x)) for value in rows.fitted()]

    def predict_intervals(
        self,
        x: Data,
        kind: IntervalKind = "confidence",
        level: float = 0.95,
        weights: Weights = None,
    ) -> list[Prediction]:
        """Intervals for the mean ("confidence") or for one new observation ("prediction")."""
        reach = interval_reach(self.estimate, self.sampling, kind, level)
        request = self._weighted(x, weights) if kind == "prediction" else Request(x, None, weights)
        batches = read_rows(self.estimate, request)
        return [each for rows in batches for each in rows.intervals(self.sampling, kind, reach)]

    def residuals(self, x: Data, y: Values | None = None) -> list[float]:
        """y less the prediction, for each row."""
        batches = read_rows(self.estimate, Request(x, y, needs_target=True))
        return [value for rows in batches for value in rows.residuals()]

    def leverage(self, x: Data, weights: Weights = None) -> list[float | None]:
        """None for a row that the fitted data do not determine."""
        batches = read_rows(self.estimate, self._weighted(x, weights))
        return [row.leverage() for rows in batches for row in rows]

    def standardised_residuals(
        self, x: Data, y: Values | None = None, weights: Weights = None
    ) -> list[float | None]:
        """None where the leverage reaches 1, and everywhere for a perfect fit."""
        return [row.standardised_residual() for row in self._each_row(x, y, weights)]

    def studentised_residuals(
        self, x: Data, y: Values | None = None, weights: Weights = None
    ) -> list[float | None]:
        """Standardised with the σ of a fit that leaves the row out."""
        return [row.studentised_residual() for row in self._each_row(x, y, weights)]

    def cooks_distance(
        self, x: Data, y: Values | None = None, weights: Weights = None
    ) -> list[float | None]:
        return [row.cooks_distance() for row in self._each_row(x, y, weights)]

    def _each_row(self, x: Data, y: Values | None, weights: Weights) -> Iterator[Row]:
        batches = read_rows(self.estimate, self._observed(x, y, weights))
        return (row for rows in batches for row in rows)

    def _weighted(self, x: Data, weights: Weights) -> Request:
        return Request(x, None, weights, takes_weights=True, needs_weights=self.is_weighted)

    def _observed(self, x: Data, y: Values | None, weights: Weights) -> Request:
        return replace(self._weighted(x, weights), y=y, needs_target=True)

    # Showing and keeping.

    def summary(self) -> str:
        """The table that the command prints."""
        return self._summary.text()

    def _repr_html_(self) -> str:
        return self._summary.html()

    def __repr__(self) -> str:
        return self._summary.brief()

    def to_dict(self) -> dict[str, object]:
        """The names, coefficients and statistics as strict JSON values: an infinity is None."""
        reported = {key: getattr(self, key) for key in _REPORTED}
        reported["confidence_intervals"] = self.confidence_intervals()
        return {key: strict_json(value) for key, value in reported.items()}

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model as JSON. If that fails, a file already there stays whole."""
        saved.write(path, self.recipe, self.coefficients)

    @staticmethod
    def load(path: str | PathLike[str]) -> Fit:
        """A saved model. Damage is refused now, and the solving waits for the first result."""
        return Fit(saved.read(path), loaded_from=str(path))
