"""The sentences below a summary: what was done to the data, and why something is undefined."""

from __future__ import annotations

from collections.abc import Iterator

from ..formula.expression import shown
from ..formula.terms import ONE
from ..support.formatting import MOST_LISTED, counted, listed, significant
from ..support.limits import MAX_ROBUST_SLOPES
from .dependence import describe
from .estimate import Estimate
from .overall import OverallStatistics
from .recipe import Recipe
from .state import State
from .term_statistics import TermStatistics

_STRONG_INFLATION = 10


def remarks(
    recipe: Recipe, estimate: Estimate, terms: TermStatistics, overall: OverallStatistics
) -> Iterator[str]:
    yield from recipe.notes
    yield from _on_data(recipe.state)
    yield from _on_rank(estimate, terms)
    yield from _on_undefined(estimate, overall)
    if recipe.robust is not None and not estimate.is_perfect:
        yield from _on_robust(terms, overall)


def _on_data(state: State) -> Iterator[str]:
    outline = state.design.outline
    if outline.weights is not None:
        yield f"Weights: {shown(outline.weights)}."
    if state.counts.zero_weight_rows:
        yield f"Not counted: {counted(state.counts.zero_weight_rows, 'row')} of weight 0."
    for name in state.design.dates_in_days():
        yield f"{name} is in days since 1970-01-01."
    if state.coding.unpowered:
        yield f"No powers, since there are only two values: {listed(state.coding.unpowered)}."
    if state.coding.baselines:
        yield f"Baseline: {listed(state.coding.baselines)}."
    if state.design.is_target_transformed:
        yield f"Predictions and residuals are on the scale of {state.design.target_name}."


def _on_rank(estimate: Estimate, terms: TermStatistics) -> Iterator[str]:
    if terms.dropped:
        dropped = listed(terms.names[j] for j in sorted(terms.dropped))
        yield f"Dropped, as dependent on earlier columns: {dropped}."
    if estimate.minimum_norm:
        yield (
            f"The data determine only {len(estimate.kept)} of {len(terms.names)} coefficients. "
            "This is the minimum-norm solution; the terms that it apportions have no "
            "standard error."
        )
    for dependence in estimate.dependences[:MOST_LISTED]:
        sentence = describe(estimate.state, estimate.terms, dependence)
        yield f"{sentence[0].upper()}{sentence[1:]}."
    slopes = [name for name, term in zip(terms.names, estimate.terms) if term != ONE]
    inflated = [
        f"{name} ({significant(factor, 3)})"
        for name, factor in zip(slopes, terms.variance_inflation_factors)
        if factor is not None and factor > _STRONG_INFLATION
    ]
    if inflated and not estimate.is_perfect:
        yield (
            f"Strong collinearity (variance inflation above {_STRONG_INFLATION}): "
            f"{listed(inflated)}. Such a term's effect is hard to tell from the others'."
        )


def _on_undefined(estimate: Estimate, overall: OverallStatistics) -> Iterator[str]:
    design = estimate.state.design
    if not estimate.residual_df:
        yield (
            "No residual degrees of freedom: the fit passes through every row, so standard "
            "errors, tests and intervals are undefined."
        )
    elif estimate.is_perfect:
        yield "A perfect fit: every residual is 0, so t is infinite, or undefined for a 0."
    if overall.r_squared is None:
        what = "constant" if design.outline.intercept else "0 in every row"
        yield f"R² and F are undefined: {design.target_name} is {what}."
    elif not overall.regression_df:
        yield "F is undefined: no predictor is left to test."
    if overall.log_likelihood is None:
        yield "The likelihood is unknown: these sums do not hold the logarithms of the weights."


def _on_robust(terms: TermStatistics, overall: OverallStatistics) -> Iterator[str]:
    errors = zip(terms.names, terms.standard_errors or ())
    if vanishing := [name for name, error in errors if error == 0]:
        yield (
            f"The robust error is 0, and t undefined, for {listed(vanishing)}: "
            "the model fits the rows or clusters that decide them exactly."
        )
    if overall.regression_df > MAX_ROBUST_SLOPES:
        yield f"F is left out: under robust errors it takes {MAX_ROBUST_SLOPES} slopes at most."
    elif overall.regression_df and overall.f_statistic is None:
        yield "F is undefined: the slopes' robust covariance is singular, as with too few clusters."
