"""This module recognises a penalty, which pulls every answer towards 0 by the same rule."""

from __future__ import annotations

from fractions import Fraction
from statistics import median_low

from ...judging.judge import Judgement
from ...judging.rational import inner
from ...judging.truth import Coefficients
from .evidence import Cause, Evidence, is_easy, measured


def penalty(evidence: Evidence) -> Cause | None:
    """The cause "a hidden penalty", if Xᵀr = αw with a fixed α, or a fixed α/(total weight)."""
    answers = measured(evidence.unexplained)
    estimates = [(each, found) for each in answers if (found := _estimated_penalty(each))]
    if not estimates:
        return None
    for per_weight in (False, True):
        usual = median_low(found / _scale(each, per_weight) for each, found in estimates)
        explained = [
            each for each in answers if _has_penalty(each, usual * _scale(each, per_weight))
        ]
        # On a hard case almost any α is within rounding, so only easy cases are evidence.
        easy = list(filter(is_easy, explained))
        # Some α explains any lone slope that is too small, so require 5 cases or several slopes.
        is_telling = len(easy) >= 5 or any(len(each.case.x[0]) > 1 for each in easy)
        is_usual = 2 * len(easy) > sum(map(is_easy, answers))
        if is_telling and is_usual and len(easy) >= 2:
            return Cause("a hidden penalty, as in ridge regression", explained)
    return None


def _scale(judgement: Judgement, per_weight: bool) -> Fraction:
    """The factor of α: the total weight if the penalty grows with it, and otherwise 1."""
    return judgement.truth.total_weight if per_weight else Fraction(1)


def _penalised(judgement: Judgement) -> list[Coefficients]:
    """The coefficients that a penalty may act on: all of them, or all but the intercept."""
    w = judgement.given
    return [w, [Fraction(0), *w[1:]]] if judgement.case.intercept else [w]


def _estimated_penalty(judgement: Judgement) -> Fraction | None:
    """The α > 0 for which Xᵀr = αw, if Xᵀr and w are parallel."""
    normal_residual = judgement.truth.normal_residual(judgement.given)
    for w in _penalised(judgement):
        along = inner(normal_residual, w)
        if_parallel = inner(normal_residual, normal_residual) * inner(w, w)
        if along > 0 and (if_parallel - along * along) * 10**6 < if_parallel:
            return along / inner(w, w)
    return None


def _has_penalty(judgement: Judgement, strength: Fraction) -> bool:
    """Whether Xᵀr = αw, to a hundredth or to within rounding."""
    truth = judgement.truth
    normal_residual = truth.normal_residual(judgement.given)
    rounding = judgement.allowances.epsilon * truth.term_size(judgement.given)

    def balances(w: Coefficients) -> bool:
        return all(
            abs(entry - strength * value) <= abs(entry) / 100 + rounding * length
            for entry, value, length in zip(normal_residual, w, truth.lengths)
        )

    return any(map(balances, _penalised(judgement)))
