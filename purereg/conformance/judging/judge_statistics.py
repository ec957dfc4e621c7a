"""Judging the statistics that come with an answer, by the same rule as its coefficients.

Within what rounding explains, a value is stable if it is of use and unjudged if not. Within what
a weak method explains, it is weak if it is of use. A statistic that is undefined may be anything.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import inf, isfinite, isnan
from operator import methodcaller
from typing import NamedTuple

from ...support.formatting import counted
from ..cases.precision import FLOAT64
from .allowances import ONE_DIGIT, THREE_DIGITS, Allowances
from .answer import Answer, Entries
from .ranges import Range, Ranges, stable_slack, weak_slack
from .rational import inner, ratio, square_root
from .truth import Miss
from .verdict import Finding


class _Expected(NamedTuple):
    """One number of a statistic."""

    label: str
    true: float
    allowed: Callable[[Ranges], Range]
    useful: float
    """The largest miss that leaves it of use; infinite if the true value is mere rounding."""


def judge_statistics(
    allowances: Allowances, answer: Answer, miss: Miss, min_digits: float | None
) -> Iterator[Finding]:
    """A finding for each number that is not stable."""
    if not answer.statistics:
        return
    stable = Ranges(allowances, stable_slack(allowances, miss))
    weak = Ranges(allowances, weak_slack(allowances, miss, min_digits))
    expectations = _Expectations(allowances, miss)
    for key, given in answer.statistics.items():
        if key == "residual_df":
            yield from _judge_residual_df(allowances, given)
        elif key == "predictions":
            yield from _judge_predictions(allowances, miss, given)
        else:
            expected = expectations.of(key)
            if any(expected) and len(given) != len(expected):
                yield _miscounted(key, given, len(expected))
                continue
            for value, each in zip(given, expected):
                if each:
                    yield from _judge_number(allowances, value, each, stable, weak)


def _miscounted(key: str, given: Entries, count: int) -> Finding:
    if given == (None,):
        return _null(key)
    return Finding("wrong", f"{key} has {counted(len(given), 'number')}, not {count}")


def _null(label: str) -> Finding:
    advice = "leave the key out if it is not computed"
    return Finding("wrong", f"{label} is null, though the case defines it; {advice}")


def _wrong_if_decidable(allowances: Allowances, reason: str) -> Finding:
    return Finding("unjudged" if allowances.is_beyond_precision else "wrong", reason)


def _judge_number(
    allowances: Allowances, given: float | None, expected: _Expected, stable: Ranges, weak: Ranges
) -> Iterator[Finding]:
    label, true, allowed, useful = expected
    if given == true:
        return
    if given is None or isnan(given):
        # With no residual, t is x/0 or 0/0, which JSON can only write as null.
        if useful < inf:
            reason = f"{label} is NaN, not {true}"
            yield _null(label) if given is None else _wrong_if_decidable(allowances, reason)
        return
    reason = f"{label} is {given}, not {true}"
    is_useful = useful == inf or abs(given - true) <= useful
    if allowed(stable).holds(given):
        if not is_useful:
            name = allowances.precision.name
            yield Finding("unjudged", f"{reason}, but rounding to {name} explains that")
    elif is_useful and allowed(weak).holds(given):
        yield Finding("weak", reason)
    else:
        yield _wrong_if_decidable(allowances, reason)


class _Expectations:
    """The numbers of each statistic, with None for those that the case does not define."""

    def __init__(self, allowances: Allowances, miss: Miss) -> None:
        self._allowances, self._miss = allowances, miss
        self._truth = allowances.truth
        self._fit = self._truth.determined_fit
        # A residual that one rounding of the data could remove has no digits of its own.
        rounding = allowances.precision.roundoff * allowances.term_size
        self._is_perfect = self._truth.residual_length <= rounding

    def of(self, key: str) -> Sequence[_Expected | None]:
        if key == "r_squared":
            return [self._r_squared()]
        indices = range(len(self._truth.w))
        if key == "confidence_intervals":
            return [self._interval_end(j, side) for j in indices for side in (-1, 1)]
        per_coefficient = {
            "standard_errors": self._standard_error,
            "t_values": self._t_value,
            "p_values": self._p_value,
        }
        return [per_coefficient[key](j) for j in indices]

    def _r_squared(self) -> _Expected | None:
        true = self._fit.r_squared
        if true is None:
            return None
        useful = max(min(true, 1 - true) / 10, 0.001)
        return _Expected("r_squared", true, Ranges.r_squared, useful)

    def _standard_error(self, j: int) -> _Expected | None:
        true = _entry(self._fit.standard_errors, j)
        if true is None:
            return None
        useful = true / 10
        if self._is_perfect:
            # What the standard error would be if the residual were a thousandth of y's spread.
            faint = THREE_DIGITS * self._allowances.spread * self._truth.sensitivities[j]
            useful = max(useful, ratio(faint, square_root(Fraction(self._fit.residual_df))))
        return _Expected(f"standard_errors[{j}]", true, methodcaller("standard_error", j), useful)

    def _t_value(self, j: int) -> _Expected | None:
        true = _entry(self._fit.t_values, j)
        if true is None:
            return None
        useful = inf if self._is_perfect else max(abs(true) / 10, 0.01)
        return _Expected(f"t_values[{j}]", true, methodcaller("t_value", j), useful)

    def _p_value(self, j: int) -> _Expected | None:
        true = _entry(self._fit.p_values, j)
        if true is None:
            return None
        useful = inf if self._is_perfect else max(true / 10, 0.001)
        return _Expected(f"p_values[{j}]", true, methodcaller("p_value", j), useful)

    def _interval_end(self, j: int, side: int) -> _Expected | None:
        intervals, error = self._fit.confidence_intervals(), self._standard_error(j)
        interval = intervals[j] if intervals else None
        if not interval or not error:
            return None
        index = 0 if side < 0 else 1
        # The end may move with its coefficient, and by a digit of the width at the usual t of 2.
        drift = self._miss.coefficients[j] + self._allowances.epsilon * abs(self._truth.w[j])
        useful = FLOAT64.round(drift) + 2 * error.useful
        label = f"confidence_intervals[{j}][{index}]"
        return _Expected(label, interval[index], methodcaller("interval_end", j, side), useful)


def _entry(values: Entries | None, j: int) -> float | None:
    return None if values is None else values[j]


def _judge_residual_df(allowances: Allowances, given: Entries) -> Iterator[Finding]:
    true = allowances.truth.fit.residual_df
    if len(given) != 1 or given[0] is None:
        yield _miscounted("residual_df", given, 1)
    elif given[0] != true:
        yield _wrong_if_decidable(allowances, f"residual_df is {given[0]:g}, not {true}")


def _judge_predictions(allowances: Allowances, miss: Miss, given: Entries) -> Iterator[Finding]:
    """One for each row of x. Together they may miss by as much as the fitted values."""
    truth, case = allowances.truth, allowances.truth.case
    if len(given) != len(case.y):
        yield _miscounted("predictions", given, len(case.y))
        return
    slack = stable_slack(allowances, miss)
    squares = Fraction(0)
    for i, value in enumerate(given):
        weight = Fraction(case.weights[i] if case.weights else 1)
        if not weight and truth.is_dependent:
            continue  # The other rows may not determine this one.
        row = list(map(Fraction, [1, *case.x[i]] if case.intercept else case.x[i]))
        true = inner(row, truth.w)
        if value is None:
            yield _null(f"predictions[{i}]")
            return
        # A row of weight 0 adds nothing to the squares, so it is held to the coefficients' slack.
        most = inf if weight else 2 * inner(map(abs, row), slack.coefficients)
        if not isfinite(value) or abs(Fraction(value) - true) > most:
            reason = f"predictions[{i}] is {value}, not {FLOAT64.round(true)}"
            yield _wrong_if_decidable(allowances, reason)
            return
        squares += weight * (Fraction(value) - true) ** 2

    error = square_root(squares)
    reason = f"the predictions miss by {ratio(error, allowances.spread):.2g} of y's spread"
    if error > slack.fitted + allowances.epsilon * allowances.term_size:
        yield _wrong_if_decidable(allowances, reason)
    elif error > ONE_DIGIT * allowances.spread:
        name = allowances.precision.name
        yield Finding("unjudged", f"{reason}, but rounding to {name} explains that")
