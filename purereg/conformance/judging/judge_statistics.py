"""This module judges the statistics of an answer, by the same rule as its coefficients.

A value is useful if it has two correct digits. If rounding explains its error, it is stable if
useful and unjudged if not. If only a weak method explains its error, it is weak if useful. A
statistic that the case does not define may be null or NaN, or any number that it could ever be.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import inf, isfinite, isnan, nan

from ...support.formatting import counted
from .allowances import Allowances, digits_of
from .answer import Answer, Entries
from .expectations import Expectations, Expected
from .ranges import Ranges, stable_slack, weak_slack
from .rational import ratio, square_root
from .truth import AbsoluteErrors
from .verdict import Finding, Rules

_USEFUL_DIGITS = 2
_POSSIBLE = {
    "standard_errors": (0, inf),
    "p_values": (0, 1),
    "r_squared": (-inf, 1),  # 1 − RSS/TSS is below 0 for a fit that is worse than the mean.
    "residual_df": (0, inf),
}


def judge_statistics(
    allowances: Allowances, answer: Answer, errors: AbsoluteErrors, rules: Rules
) -> Iterator[Finding]:
    """A finding for each number that is not stable."""
    if not answer.statistics:
        return
    judge = _StatisticsJudge(allowances, answer, errors, rules)
    for key, given in answer.statistics.items():
        for finding in judge.findings(key, given):
            yield finding._replace(statistic=key)


class _StatisticsJudge:
    """Judges the statistics of one answer."""

    def __init__(
        self, allowances: Allowances, answer: Answer, errors: AbsoluteErrors, rules: Rules
    ) -> None:
        self._allowances, self._rules = allowances, rules
        self._slack = stable_slack(allowances, answer.exact_coefficients, errors)
        self._stable = Ranges(allowances, self._slack)
        self._weak = Ranges(allowances, weak_slack(allowances, self._slack, errors))
        self._expectations = Expectations(allowances, answer, errors)

    def findings(self, key: str, given: Entries) -> Iterator[Finding]:
        """A finding for each number under this key that is not stable."""
        if reason := _impossibility(self._allowances, key, given):
            yield Finding("wrong", reason)
        if key == "residual_df":
            yield from self._residual_df(given)
            return
        expected = self._expectations.of(key)
        if any(expected) and len(given) != len(expected):
            yield _miscounted(key, given, len(expected))
            return
        for value, each in zip(given, expected):
            if each and (finding := self._number(value, each)):
                yield finding
        if key == "predictions":
            yield from self._predictions_together(given)

    def _number(self, given: float | None, expected: Expected) -> Finding | None:
        label, true, allowed, size = expected
        if given is None or isnan(given):
            if size == inf:
                return None  # With no residual, t is x/0 or 0/0, which JSON writes as null.
            return _null(label) if given is None else self._wrong(f"{label} is NaN, not {true}")
        if given == true:
            return None
        digits = _digits(given, expected)
        is_useful, is_allowed = digits >= _USEFUL_DIGITS, allowed(self._stable).holds(given)
        precision = self._allowances.precision
        if (is_useful and is_allowed) or given == precision.round(true):
            return None

        is_like_a_weak_method = allowed(self._weak).holds(given)
        if size == inf and not is_like_a_weak_method:
            digits = 0.0
        reason = f"{label} is {given}, not {true}"
        if self._rules.accepts_digits(digits):
            return Finding("weak", reason, digits)
        if is_allowed:
            reason += f", but rounding to {precision.name} explains that"
            return Finding("unjudged", reason, digits)
        if self._rules.min_digits is None and is_useful and is_like_a_weak_method:
            return Finding("weak", reason, digits)
        return self._wrong(reason, digits)

    def _residual_df(self, given: Entries) -> Iterator[Finding]:
        true = self._allowances.truth.fit.residual_df
        if len(given) != 1 or given[0] is None:
            yield _miscounted("residual_df", given, 1)
        elif given[0] != true:
            yield self._wrong(f"residual_df is {given[0]:g}, not {true}")

    def _predictions_together(self, given: Entries) -> Iterator[Finding]:
        """A finding if the predictions together miss by more than the fitted values may."""
        allowances, case = self._allowances, self._allowances.truth.case
        squares = Fraction(0)
        for value, true, weight in zip(given, self._expectations.fitted, case.row_weights):
            if value is not None and isfinite(value):
                squares += Fraction(weight) * (Fraction(value) - true) ** 2
        error = square_root(squares)
        if error > self._slack.fitted + allowances.epsilon * allowances.term_size:
            share = ratio(error, allowances.spread)
            reason, digits = f"the predictions miss by {share:.2g} of y's spread", digits_of(share)
            is_excused = self._rules.accepts_digits(digits)
            yield Finding("weak", reason, digits) if is_excused else self._wrong(reason, digits)

    def _wrong(self, reason: str, digits: float = 0.0) -> Finding:
        """The finding "wrong", or "unjudged" if the case is beyond the precision."""
        is_decidable = not self._allowances.is_beyond_precision
        return Finding("wrong" if is_decidable else "unjudged", reason, digits)


def _digits(given: float, expected: Expected) -> float:
    if expected.size == inf:
        return inf
    return digits_of(abs(given - expected.true) / expected.size) if expected.size else 0.0


def _impossibility(allowances: Allowances, key: str, given: Entries) -> str | None:
    """Why no data at all could give these numbers, if that is so."""
    numbers = [nan if value is None else value for value in given]
    if key == "confidence_intervals":
        for j, (low, high) in enumerate(zip(numbers[::2], numbers[1::2])):
            if low > high:
                return f"{key}[{j}] runs backwards, from {low} to {high}"
    least, most = _POSSIBLE.get(key, (-inf, inf))
    # A p-value or an R² at an end of its range may be rounded to just beyond it.
    margin = float(square_root(allowances.precision.roundoff)) if most == 1 else 0.0
    for value in numbers:
        if value < least - margin or value > most + margin:
            end = f"below {least}" if value < least else f"above {most}"
            return f"{key} has {value}, but can never be {end}"
    return None


def _miscounted(key: str, given: Entries, count: int) -> Finding:
    if given == (None,):
        return _null(key)
    return Finding("wrong", f"{key} has {counted(len(given), 'number')}, not {count}")


def _null(label: str) -> Finding:
    advice = "leave the key out if it is not computed"
    return Finding("wrong", f"{label} is null, though the case defines it; {advice}")
