"""This module lists common programming mistakes, and the coefficients that each would give.

A mistake returns None for a case to which it does not apply, and may raise an error if it has no
answer. causes.py discards those, and any answer that is within rounding of the true one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import sqrt
from typing import NamedTuple

from ....textbook.reference_solution import ReferenceSolution
from ...cases.case import Case
from ...cases.precision import FLOAT32
from ...judging.rational import inner, shortened, square_root
from ...judging.truth import Coefficients, Truth

SINGLE_PRECISION = "single precision; if that is meant, ask for the precision float32"


class Mistake(NamedTuple):
    """A cause in words, and the answer that it leads to."""

    cause: str
    answer: Callable[[Truth], Coefficients | None]


def _solved(case: Case) -> list[Fraction]:
    solution = ReferenceSolution.of_rows(case.x, case.y, case.intercept, case.weights)
    return list(map(shortened, solution.w))


def _slopes(truth: Truth) -> list[Fraction]:
    return truth.w[truth.case.intercept :]


def _through_the_means(truth: Truth, slopes: Coefficients) -> list[Fraction]:
    """The slopes, preceded by the intercept that takes the fit through the means."""
    return [truth.target_mean - inner(slopes, truth.means[1:]), *slopes]


def _intercept_last(truth: Truth) -> Coefficients | None:
    return [*truth.w[1:], truth.w[0]] if truth.case.intercept else None


def _intercept_left_out(truth: Truth) -> Coefficients | None:
    if not truth.case.intercept:
        return None
    return [Fraction(0), *_solved(replace(truth.case, intercept=False))]


def _intercept_put_in(truth: Truth) -> Coefficients | None:
    if truth.case.intercept or not truth.fit.residual_df:
        return None
    return _solved(replace(truth.case, intercept=True))[1:]


def _reweighted(change: Callable[[float], float], truth: Truth) -> Coefficients | None:
    weights = truth.case.weights
    if not weights:
        return None
    return _solved(replace(truth.case, weights=list(map(change, weights))))


def _without_row(index: int, truth: Truth) -> Coefficients | None:
    if not truth.fit.residual_df:
        return None
    rows = list(range(len(truth.case.y)))
    del rows[index]
    return _solved(truth.case.with_rows(rows))


def _input_in_float32(truth: Truth) -> Coefficients | None:
    return _solved(truth.case.rounded(FLOAT32))


def _mixed_divisors(power: int, truth: Truth) -> Coefficients | None:
    """The slopes times N/(N − 1) or its inverse, as mixing the divisors N and N − 1 gives."""
    if not truth.case.intercept or truth.case.weights:
        return None
    N = len(truth.case.y)
    factor = Fraction(N, N - 1) ** power
    return _through_the_means(truth, [factor * slope for slope in _slopes(truth)])


_Rescaling = Callable[[Sequence[Fraction]], tuple[Fraction, Fraction]]
"""What is subtracted from a column, and what it is then divided by."""


def _centred(column: Sequence[Fraction]) -> tuple[Fraction, Fraction]:
    return sum(column, Fraction(0)) / len(column), Fraction(1)


def _standardised(ddof: int, column: Sequence[Fraction]) -> tuple[Fraction, Fraction]:
    """A rescaling to mean 0 and standard deviation 1, whose variance divides by N − ddof."""
    mean, _ = _centred(column)
    deviations = [value - mean for value in column]
    return mean, square_root(inner(deviations, deviations) / (len(column) - ddof))


def _from_0_to_1(column: Sequence[Fraction]) -> tuple[Fraction, Fraction]:
    return min(column), max(column) - min(column)


def _by_the_largest(column: Sequence[Fraction]) -> tuple[Fraction, Fraction]:
    return Fraction(0), max(map(abs, column))


def _not_scaled_back(rescale: _Rescaling, with_y: bool, truth: Truth) -> Coefficients | None:
    case = truth.case
    if not case.intercept or case.weights:
        return None
    intercept, slopes = truth.w[0], []
    for slope, column in zip(_slopes(truth), zip(*case.x)):
        shift, divisor = rescale(list(map(Fraction, column)))
        intercept += slope * shift
        slopes.append(slope * divisor)
    if not with_y:
        return [intercept, *slopes]
    shift, divisor = rescale(list(map(Fraction, case.y)))
    return [value / divisor for value in (intercept - shift, *slopes)]


def _elementwise_reciprocal(truth: Truth) -> Coefficients | None:
    return [inner((1 / entry for entry in row), truth.right_side) for row in truth.gram]


def _elementwise_quotient(truth: Truth) -> Coefficients | None:
    return [value / truth.gram[j, j] for j, value in enumerate(truth.right_side)]


def _elementwise_product(truth: Truth) -> Coefficients | None:
    return [value * truth.inverse[j, j] for j, value in enumerate(truth.right_side)]


def _broadcast_product(truth: Truth) -> Coefficients | None:
    """The row sums of (XᵀX)⁻¹ after each row j is multiplied by entry j of Xᵀy."""
    return [value * sum(row) for value, row in zip(truth.right_side, truth.inverse)]


def _one_at_a_time(truth: Truth) -> Coefficients | None:
    case = truth.case
    if not case.intercept or len(case.x[0]) == 1:
        return None
    slopes = [_solved(case.with_columns([j]))[1] for j in range(len(case.x[0]))]
    return _through_the_means(truth, slopes)


def _axes_swapped(truth: Truth) -> Coefficients | None:
    case = truth.case
    if len(case.x[0]) > 1:
        return None
    return _solved(replace(case, x=[[value] for value in case.y], y=[row[0] for row in case.x]))


_NOT_SCALED_BACK = "the columns are scaled for the fit, and the coefficients are not scaled back"
_NOT_MULTIPLIED = "an elementwise product stands in for the matrix product of (XᵀX)⁻¹ and Xᵀy"
_RESCALINGS: tuple[_Rescaling, ...] = (
    partial(_standardised, 0),
    partial(_standardised, 1),
    _from_0_to_1,
    _by_the_largest,
)

MISTAKES = (
    Mistake("the intercept is last; it should be first", _intercept_last),
    Mistake("the intercept is left at 0", _intercept_left_out),
    Mistake("an intercept is fitted where none is asked for", _intercept_put_in),
    Mistake("the weights are ignored", partial(_reweighted, lambda weight: 1.0)),
    Mistake("the weights are squared", partial(_reweighted, lambda weight: weight * weight)),
    Mistake("the roots of the weights are used", partial(_reweighted, sqrt)),
    Mistake("the last row is left out", partial(_without_row, -1)),
    Mistake("the first row is left out", partial(_without_row, 0)),
    Mistake(SINGLE_PRECISION, _input_in_float32),
    Mistake("a covariance over n − 1 is divided by a variance over n", partial(_mixed_divisors, 1)),
    Mistake(
        "a covariance over n is divided by a variance over n − 1", partial(_mixed_divisors, -1)
    ),
    Mistake(
        "x is centred for the fit, and the intercept is not shifted back",
        partial(_not_scaled_back, _centred, False),
    ),
    *(
        Mistake(_NOT_SCALED_BACK, partial(_not_scaled_back, rescale, with_y))
        for rescale in _RESCALINGS
        for with_y in (False, True)
    ),
    Mistake("an elementwise reciprocal of XᵀX stands in for its inverse", _elementwise_reciprocal),
    Mistake("Xᵀy is divided elementwise by the diagonal of XᵀX", _elementwise_quotient),
    Mistake(_NOT_MULTIPLIED, _elementwise_product),
    Mistake(_NOT_MULTIPLIED, _broadcast_product),
    Mistake("each slope is fitted alone, as if the columns were uncorrelated", _one_at_a_time),
    Mistake("x and y are swapped", _axes_swapped),
)
