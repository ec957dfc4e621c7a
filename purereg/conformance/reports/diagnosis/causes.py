"""This module names the likely causes of a run's failures, where the answers show them.

One answer can fit a cause by chance. So a cause must explain several answers. For most causes,
the cases on which it would have shown, but did not, count against it. If a run has only one answer,
a cause is named only if a common mistake reproduces that answer to within rounding.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Optional

from ....errors import PureregError
from ...judging.allowances import is_within
from ...judging.judge import Judgement
from ...judging.rational import difference, inner
from ...judging.truth import Coefficients, Truth
from . import hardness, short_numbers
from .evidence import Cause, Evidence, complexity, is_easy, measured
from .mistakes import MISTAKES, SINGLE_PRECISION, Mistake
from .penalty import penalty
from .thresholds import threshold

# A mistake explains an answer that is this many times nearer to the mistake's w than to the true w.
_NEARER = 1000
# A mistake is ruled out once the easy cases against it outnumber its matches by more than this.
_HOPELESS = 10
# Trying every mistake means dozens of exact fits, so none is tried on a larger design.
_MOST_NUMBERS, _MOST_COLUMNS = 10_000, 21

_Test = Callable[[Judgement], Optional[bool]]
"""Whether an answer is the one that a mistake gives, or None if the case would not show it."""


def likely_causes(judgements: Sequence[Judgement]) -> dict[str, str]:
    """The cause of each weak or wrong answer that has an evident one, by the case's id."""
    evidence = Evidence.of(judgements)
    if len(evidence.good) + len(evidence.bad) == 1:
        return _of_one_answer(evidence)
    found = [hardness.statistics_out_of_range(judgements, evidence)]
    # Each of these looks for one cause. Those with the sharpest evidence come first.
    finders: list[Callable[[Evidence], Cause | None]] = [
        *(partial(_supported_mistake, text, test) for text, test in _mistakes(to_rounding=False)),
        penalty,
        hardness.squared_condition,
        threshold,
        hardness.squares_out_of_range,
        hardness.short_columns,
        hardness.fitted_values_alone,
        hardness.dependence_unseen,
    ]
    for find in finders:
        if evidence.unexplained and (cause := find(evidence)):
            found.append(cause)
            evidence = evidence.without(cause)
    return {each.case.id: cause.text for cause in found if cause for each in cause.explains}


def _of_one_answer(evidence: Evidence) -> dict[str, str]:
    # On a hard case, rounding alone can turn an answer into that of a mistake.
    for each in filter(is_easy, measured(evidence.bad)):
        for text, test in _mistakes(to_rounding=True):
            if test(each):
                return {each.case.id: text}
    return {}


def _mistakes(to_rounding: bool) -> Iterator[tuple[str, _Test]]:
    yield from ((mistake.cause, partial(_gives, mistake, to_rounding)) for mistake in MISTAKES)
    yield SINGLE_PRECISION, short_numbers.is_single_precision
    yield short_numbers.FEW_DIGITS, short_numbers.is_printed_short


def _supported_mistake(text: str, test: _Test, evidence: Evidence) -> Cause | None:
    """The cause `text`, if several answers pass the test and few easy ones fail it."""
    matched, against = [], 0
    for each in sorted(measured([*evidence.unexplained, *evidence.good]), key=complexity):
        fits = test(each)
        if fits and each.verdict in ("weak", "wrong"):
            matched.append(each)
        elif fits is False and is_easy(each):  # On a hard case, rounding may hide the match.
            against += 1
        if against > len(matched) + _HOPELESS:
            return None
    # On a hard case a solver can lose a column for many reasons, and the answer may then look like
    # a mistake's, such as leaving the intercept at 0. So some matches must be on easy cases.
    easy = sum(map(is_easy, matched))
    return Cause(text, matched) if easy >= 2 and easy > 2 * against else None


def _gives(mistake: Mistake, to_rounding: bool, judgement: Judgement) -> bool | None:
    """Whether the mistake gives nearly this answer or, if `to_rounding`, to within rounding."""
    predicted = _visible_answer(mistake, judgement)
    if predicted is None:
        return None
    truth, allowances, given = judgement.truth, judgement.allowances, judgement.given
    if to_rounding:
        # The mistake's answer may be on another scale than the truth, and round on that scale.
        share = allowances.epsilon * truth.condition
        parts = zip(given, predicted, allowances.stable.coefficients)
        if any(
            abs(value - mistaken) > most + share * abs(mistaken) for value, mistaken, most in parts
        ):
            return False
    to_mistake = _square_distance(truth, given, predicted)
    return _NEARER**2 * to_mistake < _square_distance(truth, given, truth.w)


def _visible_answer(mistake: Mistake, judgement: Judgement) -> Coefficients | None:
    """The mistake's coefficients for this case, or None if the case would not reveal it."""
    columns = len(judgement.truth.w)
    if len(judgement.case.y) * columns > _MOST_NUMBERS or columns > _MOST_COLUMNS:
        return None
    try:
        predicted = mistake.answer(judgement.truth)
    except (PureregError, ArithmeticError, ValueError):
        return None  # The mistake has no answer to this case.
    if predicted is None:
        return None
    errors = judgement.truth.errors_of(predicted)
    return None if is_within(errors, judgement.allowances.stable) else predicted


def _square_distance(truth: Truth, a: Coefficients, b: Coefficients) -> Fraction:
    """The squared distance of two answers, each coefficient scaled by its column's length."""
    weighed = [gap * length for gap, length in zip(difference(a, b), truth.lengths)]
    return inner(weighed, weighed)
