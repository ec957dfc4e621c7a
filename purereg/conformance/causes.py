"""The likely cause of a failure, named only where the answer itself is evidence for it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from math import sqrt

from ..errors import PureregError
from .judge import MARGIN, Judgement, Rules
from .precision import FLOAT32, FLOAT64
from .protocol import Case
from .truth import Coefficients, Truth, inner

# A suspect explains an answer if it comes this many times nearer to it than the truth does.
_NEARER = 1000
_SINGLE = "single precision; if that is meant, ask for the precision float32"


def likely_cause(judgement: Judgement, rules: Rules) -> str | None:
    case, answer, truth, verdict, _, error, blames_statistic = judgement
    if not error or truth.is_dependent or blames_statistic or verdict not in ("weak", "wrong"):
        return None
    w = list(map(Fraction, answer.coefficients))
    if case.intercept and _NEARER * truth.distance([w[-1], *w[:-1]], truth.w) < error:
        return "the intercept is last; it should be first"
    for cause, variant in _other_problems(case, truth, w, error):
        with suppress(PureregError):
            if _NEARER * truth.distance(w, _padded(Truth(variant).w, w)) < error:
                return cause
    # Cancellation also leaves short numbers, so they prove nothing on a hard case.
    if rules.precision == FLOAT64 and truth.condition < 1e6 and _is_single(answer.coefficients):
        return _SINGLE
    if _is_cut_short(answer.coefficients, truth):
        return "too few digits are printed; a double needs 17"
    firsts = {0, int(case.intercept)}
    if error > 1e-8 and any(_is_projection(truth.w[k:], w[k:]) for k in firsts):
        return "small singular values are cut off or damped, as by an rcond or tol setting"
    if any(_is_penalised(truth, w, k) for k in firsts):
        return "a hidden penalty, as in ridge regression"
    bound = truth.normal_bound(rules.precision)
    if truth.condition > 10 and bound / 1e4 <= error <= min(MARGIN * bound, 0.1):
        return "the error grows as κ², as it does when XᵀX is formed in floats"
    return None


def _other_problems(
    case: Case, truth: Truth, w: Coefficients, error: float
) -> Iterator[tuple[str, Case]]:
    """The problems that the candidate may have solved in place of this one."""
    if weights := case.weights:
        yield "the weights are ignored", replace(case, weights=None)
        yield "the weights are squared", replace(case, weights=[v * v for v in weights])
        yield "the roots of the weights are used", replace(case, weights=list(map(sqrt, weights)))
    slopes = w[case.intercept :]
    if case.intercept and not w[0] and all(slopes):
        yield "the intercept is left at 0", replace(case, intercept=False)
    if any(true and not given for true, given in zip(truth.w[case.intercept :], slopes)):
        zeroed = [[v if given else 0.0 for v, given in zip(row, slopes)] for row in case.x]
        yield "a column is dropped, though it is independent", replace(case, x=zeroed)
    rows = range(len(case.y))
    yield "the last row is left out", case.with_rows(rows[:-1])
    yield "the first row is left out", case.with_rows(rows[1:])
    # Any loss of a whole column would pass for values too small or too close for a float32.
    if error < 0.1:
        yield _SINGLE, case.rounded(FLOAT32)


def _padded(solution: Coefficients, like: Coefficients) -> Coefficients:
    return [Fraction(0)] * (len(like) - len(solution)) + list(solution)


def _is_single(values: Sequence[float]) -> bool:
    """Whether all fit in 24 bits, and some need most of them."""
    is_long = any(FLOAT32._replace(bits=16).round(value) != value for value in values)
    return is_long and all(FLOAT32.round(value) == value for value in values)


def _is_cut_short(values: Sequence[float], truth: Truth) -> bool:
    """Whether each is a short decimal that is the truth, to its last digit."""
    printed = [Decimal(repr(value)).as_tuple() for value in values]
    return 2 < max(len(each.digits) for each in printed) < 14 and all(
        abs(Fraction(value) - true) <= Fraction(10) ** int(each.exponent)
        for value, true, each in zip(values, truth.w, printed)
    )


def _is_penalised(truth: Truth, w: Coefficients, first: int) -> bool:
    """A ridge solution has Aᵀr = λw, in the coefficients from `first` on, and 0 before them."""
    slope, penalised = truth.slope(w), [Fraction(0)] * first + list(w[first:])
    along = inner(slope, penalised)
    whole = inner(slope, slope) * inner(penalised, penalised)
    return len(w) - first > 1 and along > 0 and (whole - along * along) * 10**8 < whole


def _is_projection(true: Coefficients, given: Coefficients) -> bool:
    """Whether what the answer lacks is at right angles to what it has."""
    lack = [a - b for a, b in zip(true, given)]
    return 10**8 * inner(lack, given) ** 2 < inner(lack, lack) * inner(given, given)
