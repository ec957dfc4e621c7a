"""This module words the remarks below a summary, on the data and on undefined results."""

from __future__ import annotations

from collections.abc import Iterator

from ..formula.expression import shown
from ..support.formatting import MOST_LISTED, counted, listed, significant
from ..support.limits import MAX_ROBUST_SLOPES
from .dependence import describe
from .fit_statistics import FitStatistics, covariance_of
from .near_relation import NEAR_RELATION_INFLATION, near_relation
from .solution import Solution
from .state import State

CONFOUNDED_MARK = "†"
_STRONG_INFLATION = 10


def remarks(fit: FitStatistics) -> Iterator[str]:
    solution = covariance_of(fit).solution
    yield from fit.notes
    yield from _on_data(solution.state)
    yield from _on_rank(fit, solution)
    yield from _on_collinearity(fit, solution)
    yield from _on_undefined(fit, solution)
    if fit.errors is not None and not solution.is_perfect:
        yield from _on_robust(fit)


def marked_terms(solution: Solution) -> set[int]:
    """Return the terms that have a standard error only because another was dropped."""
    return solution.confounded - solution.without_error if solution.residual_df else set()


def _on_data(state: State) -> Iterator[str]:
    if state.design.weights is not None:
        yield f"Weights: {shown(state.design.weights)}."
    if state.counts.zero_weight_rows:
        yield f"Not counted: {counted(state.counts.zero_weight_rows, 'row')} of weight 0."
    for name in state.design.dates_in_days():
        yield f"{name} is in days since 1970-01-01."
    if state.coding.unpowered:
        unpowered = listed(state.coding.unpowered)
        yield f"No powers were added for these two-valued columns: {unpowered}."
    if state.coding.baselines:
        yield f"Baseline: {listed(state.coding.baselines)}."
    if state.design.is_target_transformed:
        yield f"Predictions and residuals are on the scale of {state.design.target_name}."


def _on_rank(fit: FitStatistics, solution: Solution) -> Iterator[str]:
    if fit.dropped:
        yield f"Dropped, as dependent on earlier columns: {listed(fit.dropped)}."
    if marked_terms(solution):
        yield (
            f"{CONFOUNDED_MARK} The data do not determine this coefficient. It includes the effect "
            "of a dropped term, so it and its test depend on which term was dropped."
        )
    if solution.is_minimum_norm:
        yield (
            f"The {len(fit.names)} columns have a rank of only {len(solution.kept)}. "
            "This is the minimum-norm solution; the terms that the data do not determine have no "
            "standard error."
        )
    for dependence in solution.dependences[:MOST_LISTED]:
        sentence = describe(solution.state, dependence)
        yield f"{sentence[0].upper()}{sentence[1:]}."


def _on_collinearity(fit: FitStatistics, solution: Solution) -> Iterator[str]:
    slopes = fit.names[solution.c :]
    inflated = [
        f"{name} ({significant(factor, 3)})"
        for name, factor in zip(slopes, fit.variance_inflation_factors)
        if factor is not None and factor > _STRONG_INFLATION
    ]
    if inflated and not solution.is_perfect:
        yield (
            f"Strong collinearity (variance inflation above {_STRONG_INFLATION}): "
            f"{listed(inflated)}. Such a term's effect is hard to tell from the others'."
        )
        factors = enumerate(fit.variance_inflation_factors, start=solution.c)
        # Of the columns in one relation, the last was most likely computed from the others.
        nearest = [(j, each) for j, each in factors if each and each > NEAR_RELATION_INFLATION]
        if nearest and (sentence := near_relation(solution, *nearest[-1])):
            yield sentence


def _on_undefined(fit: FitStatistics, solution: Solution) -> Iterator[str]:
    design = solution.state.design
    if not solution.residual_df:
        yield (
            "No residual degrees of freedom: the fit passes through every row, so standard "
            "errors, tests and intervals are undefined."
        )
    elif solution.is_perfect:
        yield "A perfect fit: every residual is 0, so t is infinite, or undefined for a 0 estimate."
    if fit.r_squared is None:
        what = "constant" if design.intercept else "0 in every row"
        yield f"R² and F are undefined: {design.target_name} is {what}."
    elif not fit.anova.regression_df:
        yield "F is undefined: no predictor is left to test."
    if fit.log_likelihood is None:
        yield "The likelihood is unknown: these sums do not hold the logarithms of the weights."


def _on_robust(fit: FitStatistics) -> Iterator[str]:
    robust = covariance_of(fit).robust
    if robust and robust.unordered:
        yield (
            f"The rows are not in the order of {listed(robust.unordered)}. Newey-West errors take "
            "them as they come, so sort them by time first."
        )
    errors = zip(fit.names, fit.standard_errors or ())
    if vanishing := [name for name, error in errors if error == 0]:
        yield (
            f"The robust error is 0, and t undefined, for {listed(vanishing)}: "
            "the residuals that decide those coefficients are 0, or cancel within each cluster."
        )
    if fit.anova.regression_df > MAX_ROBUST_SLOPES:
        yield f"F is left out: under robust errors its limit is {MAX_ROBUST_SLOPES} slopes."
    elif fit.anova.regression_df and fit.f_statistic is None:
        yield "F is undefined: the slopes' robust covariance is singular, as with too few clusters."
