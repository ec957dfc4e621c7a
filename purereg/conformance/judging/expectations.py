"""This module gives each statistic's true value, and the divisor of its relative error."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import inf
from typing import NamedTuple

from ...linalg import Matrix, Vector
from ...support.caching import cached
from ..cases.precision import FLOAT64
from .allowances import ONE_DIGIT, THREE_DIGITS, TWO_DIGITS, Allowances
from .answer import Answer, Entries
from .ranges import Range, Ranges
from .rational import inner, ratio, square_root
from .truth import AbsoluteErrors


class Expected(NamedTuple):
    """One number of a statistic: its true value, and how to find the range that is allowed."""

    label: str
    true: float
    allowed: Callable[[Ranges], Range]
    size: float
    """The divisor of its relative error. It is infinite for t and p in a perfect fit."""


class Expectations:
    """The numbers of each statistic, with None for those that the case does not define."""

    def __init__(self, allowances: Allowances, answer: Answer, errors: AbsoluteErrors) -> None:
        self._allowances, self._answer, self._errors = allowances, answer, errors
        self._truth = allowances.truth
        self._fit = self._truth.determined_fit
        # A fit counts as perfect if its residual is tiny and rounding the data could remove it.
        rounding = allowances.usual_error * allowances.term_size
        negligible = THREE_DIGITS * allowances.spread
        self._is_perfect = self._truth.residual_length <= min(rounding, negligible)

    def of(self, key: str) -> Sequence[Expected | None]:
        """The expected numbers of the statistic `key`. residual_df is judged elsewhere."""
        if key == "r_squared":
            return [self._r_squared()]
        if key == "predictions":
            return list(self._predictions())
        indices = range(len(self._truth.w))
        if key == "confidence_intervals":
            return [self._interval_end(j, side) for j in indices for side in (-1, 1)]
        per_coefficient = {
            "standard_errors": self._standard_error,
            "t_values": self._t_value,
            "p_values": self._p_value,
        }
        return [per_coefficient[key](j) for j in indices]

    def _r_squared(self) -> Expected | None:
        true = self._fit.r_squared
        if true is None:
            return None
        return Expected("r_squared", true, Ranges.r_squared, max(min(true, 1 - true), 0.1))

    def _standard_error(self, j: int) -> Expected | None:
        true = _entry(self._fit.standard_errors, j)
        if true is None:
            return None
        size = true
        if self._is_perfect:
            # What the standard error would be if the residual were a tenth of y's spread.
            spread = ONE_DIGIT * self._allowances.spread * self._truth.root_C[j]
            size = ratio(spread, square_root(Fraction(self._fit.residual_df)))
        return Expected(f"standard_errors[{j}]", true, partial(Ranges.standard_error, j=j), size)

    def _t_value(self, j: int) -> Expected | None:
        true = _entry(self._fit.t_values, j)
        if true is None:
            return None
        size = inf if self._is_perfect else max(abs(true), 1.0) + self._added_size(j)
        return Expected(f"t_values[{j}]", true, partial(Ranges.t_value, j=j), size)

    def _p_value(self, j: int) -> Expected | None:
        true = _entry(self._fit.p_values, j)
        if true is None:
            return None
        size = inf if self._is_perfect else max(true, 0.1) + self._added_size(j)
        return Expected(f"p_values[{j}]", true, partial(Ranges.p_value, j=j), size)

    def _added_size(self, j: int) -> float:
        """The amount to add to the `size` of t and of p for the error of coefficient j.

        It lets each of them miss by that error divided by the standard error.
        """
        error = _entry(self._fit.standard_errors, j)
        return FLOAT64.round(self._errors.coefficients[j] / TWO_DIGITS) / error if error else 0.0

    def _interval_end(self, j: int, side: int) -> Expected | None:
        intervals, error = self._fit.confidence_intervals(), self._standard_error(j)
        interval = intervals[j] if intervals else None
        if not interval or not error:
            return None
        index = 0 if side < 0 else 1
        # The end may be off by its coefficient's error, plus ε·|wⱼ| for rounding, plus a
        # hundredth of two standard errors.
        inherited = self._errors.coefficients[j] + self._allowances.epsilon * abs(self._truth.w[j])
        size = FLOAT64.round(inherited / TWO_DIGITS) + 2 * error.size
        label = f"confidence_intervals[{j}][{index}]"
        return Expected(label, interval[index], partial(Ranges.interval_end, j=j, side=side), size)

    @cached
    def _design(self) -> Matrix[Fraction]:
        """The unweighted design matrix of all the case's rows, including those of weight 0."""
        case = self._truth.case
        return Matrix.unchecked(map(Fraction, [1.0] * case.intercept + row) for row in case.x)

    @cached
    def fitted(self) -> Vector[Fraction]:
        """The true prediction for each row."""
        return self._design @ Vector.unchecked(self._truth.w)

    def _predictions(self) -> Iterator[Expected]:
        truth = self._truth
        deviation = self._allowances.spread / square_root(truth.total_weight)
        rows = zip(self._design.rows, self.fitted, truth.case.row_weights)
        for i, (row, true, weight) in enumerate(rows):
            if not weight and not truth.determines(row):
                # Solutions differ on such a row, so expect what the answer's coefficients predict.
                true = inner(row, self._answer.exact_coefficients)
            size = FLOAT64.round(max(abs(true - truth.target_mean), deviation))
            allowed = partial(Ranges.prediction, row=row, centre=true, weight=weight)
            yield Expected(f"predictions[{i}]", FLOAT64.round(true), allowed, size)


def _entry(values: Entries | None, j: int) -> float | None:
    return None if values is None else values[j]
