"""This module makes the F test of a model against a larger one that contains it."""

from __future__ import annotations

from fractions import Fraction

from ..data.names import are_given_names
from ..errors import PureregError
from ..formula.spanning import meaning
from ..formula.terms import ONE, TARGET, Term
from ..support.caller import option
from ..support.formatting import quoted
from ..textbook.argument_checks import require_residual_df
from .decimals import FLOATS_FOR_DECIMALS, are_floats_for_decimals
from .fit_statistics import covariance_of, state_of
from .hypotheses import HypothesisTest, leaving_out
from .nesting import Span
from .regression import Fit
from .state import State

_NAME = "The smaller model against the larger"


def compare(smaller: Fit, larger: Fit) -> HypothesisTest:
    """Test whether the larger model's gain in fit is more than chance. Both need the same rows.

    A line against factor(x) is the test for lack of fit.

    >>> from purereg import fit_formula
    >>> data = {"x": [1, 1, 2, 2, 3, 3], "y": [1, 3, 4, 6, 4, 6]}
    >>> compare(fit_formula("y ~ x", data), fit_formula("y ~ factor(x)", data)).f_statistic
    1.5
    """
    if not isinstance(smaller, Fit) or not isinstance(larger, Fit):
        raise PureregError("compare takes two fits; open a saved one with Fit.load")
    _require_same_rows(smaller, larger)
    if smaller.rank >= larger.rank:
        raise PureregError(
            f"the first model must be the smaller, but it has {smaller.rank} coefficients "
            f"and the second {larger.rank}"
        )
    shared = _shared_terms(state_of(smaller), state_of(larger))
    require_residual_df(larger.residual_df, "tests")
    covariance = covariance_of(larger)
    solution = covariance.solution
    if larger.errors is None:
        if smaller.errors is not None:
            raise PureregError("the test uses the larger model's errors, so make that one robust")
        RSS_0, q = covariance_of(smaller).solution.RSS, larger.rank - smaller.rank
        if RSS_0 < solution.RSS:
            raise PureregError(
                "the models are not nested: the smaller fits better. One of its terms is rounded, "
                "as a quotient is, or the fits are of different rows"
            )
        return HypothesisTest.of(_NAME, covariance.classical_f(RSS_0, q), q, covariance.d)
    if None in shared:
        raise PureregError(
            "with robust errors, each term of the smaller model must be one of the larger's. "
            "Give both the same baselines, or add the smaller's terms to the larger with "
            f"{option('dependent', 'drop')}"
        )
    others = {j for term, j in solution.positions.items() if term not in shared}
    return leaving_out(solution, _NAME, others).tested(covariance)


def _require_same_rows(smaller: Fit, larger: Fit) -> None:
    first, second = state_of(smaller), state_of(larger)
    if smaller.observations != larger.observations:
        raise PureregError(
            f"the fits are of different rows: {smaller.observations} and {larger.observations}. "
            "Did one of them drop more for missing values?"
        )
    logs = {first.counts.log_weights, second.counts.log_weights} - {None}
    if _signature(first, ONE)[0] != _signature(second, ONE)[0] or len(logs) > 1:
        raise PureregError("the fits have different weights")
    if _signature(first, TARGET) != _signature(second, TARGET):
        if smaller.target != larger.target:
            raise PureregError(
                f"the fits have different targets: {smaller.target} and {larger.target}"
            )
        cause = "the fits are of different rows, or of different values of the target"
        raise PureregError(cause + _why_they_differ(first, second))


def _shared_terms(smaller: State, larger: State) -> list[Term | None]:
    """Map each term of the smaller model to the same column in the larger.

    The entry is None for a term that is only a linear combination of the larger's columns. If a
    term is not even that, the models are refused.
    """
    terms = larger.coding.terms
    by_meaning = {meaning(larger.design, term): term for term in terms}
    span = Span(larger)
    shared: list[Term | None] = []
    for term, name in smaller.coding.names.items():
        signature = _signature(smaller, term)
        namesake = by_meaning.get(meaning(smaller.design, term))
        if namesake is not None and _signature(larger, namesake) == signature:
            shared.append(namesake)
        elif (twin := _unnamed_twin(smaller, larger, signature)) is not None:
            shared.append(twin)
        elif namesake is not None:
            cause = f"the fits are of different rows: they differ in {quoted(name)}"
            raise PureregError(cause + _why_they_differ(smaller, larger))
        elif span.holds(smaller.design, term):
            shared.append(None)
        else:
            raise PureregError(
                f"the models are not nested: the larger has no {quoted(name)}. If its terms do "
                f"imply that one, add it to the larger, with {option('dependent', 'drop')}"
            )
    return shared


def _unnamed_twin(smaller: State, larger: State, signature: tuple[Fraction, ...]) -> Term | None:
    """Find the larger model's only term with these sums, for models that lack names."""
    if are_given_names(smaller.design.names) and are_given_names(larger.design.names):
        return None
    twins = [term for term in larger.coding.terms if _signature(larger, term) == signature]
    return twins[0] if len(twins) == 1 else None


def _why_they_differ(first: State, second: State) -> str:
    is_mixed = are_floats_for_decimals(first.sums, second.sums)
    return (
        FLOATS_FOR_DECIMALS if is_mixed or are_floats_for_decimals(second.sums, first.sums) else ""
    )


def _signature(state: State, term: Term) -> tuple[Fraction, ...]:
    """Return three weighted sums that almost surely identify a column x: of x, x² and xy."""
    return tuple(state.sums.value(term, other) for other in (ONE, term, TARGET))
