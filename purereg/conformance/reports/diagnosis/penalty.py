"""This module recognises a penalty, which pulls every answer towards 0 by the same rule."""

from __future__ import annotations

from fractions import Fraction
from statistics import median_low

from ...judging.judge import Judgement
from ...judging.rational import inner
from ...judging.truth import Coefficients
from .evidence import Cause, Evidence, is_easy, measured


def penalty(evidence: Evidence) -> Cause | None:
    """The cause "a hidden penalty", if Xᵀr = λw with a fixed λ, or a fixed λ/(total weight)."""
    answers = measured(evidence.unexplained)
    estimates = [(each, found) for each in answers if (found := _estimated_penalty(each))]
    if not estimates:
        return None
    for per_row in (False, True):
        usual = median_low(found / _rows(each, per_row) for each, found in estimates)
        explained = [each for each in answers if _has_penalty(each, usual * _rows(each, per_row))]
        # On a hard case almost any λ is within rounding, so only the easy ones tell.
        easy = list(filter(is_easy, explained))
        # Some λ explains any lone slope that is too small, so require 5 cases or several slopes.
        is_telling = len(easy) >= 5 or any(len(each.case.x[0]) > 1 for each in easy)
        is_usual = 2 * len(easy) > sum(map(is_easy, answers))
        if is_telling and is_usual and len(easy) >= 2:
            return Cause("a hidden penalty, as in ridge regression", explained)
    return None


def _rows(judgement: Judgement, per_row: bool) -> Fraction:
    return judgement.truth.total_weight if per_row else Fraction(1)


def _penalised(judgement: Judgement) -> list[Coefficients]:
    """The coefficients that a penalty may act on: all of them, or all but the intercept."""
    w = judgement.given
    return [w, [Fraction(0), *w[1:]]] if judgement.case.intercept else [w]


def _estimated_penalty(judgement: Judgement) -> Fraction | None:
    """The λ > 0 for which Xᵀr = λw, if Xᵀr and w are parallel."""
    downhill = judgement.truth.downhill(judgement.given)
    for w in _penalised(judgement):
        along = inner(downhill, w)
        whole = inner(downhill, downhill) * inner(w, w)
        if along > 0 and (whole - along * along) * 10**6 < whole:
            return along / inner(w, w)
    return None


def _has_penalty(judgement: Judgement, strength: Fraction) -> bool:
    """Whether Xᵀr = λw, to a hundredth or to within rounding."""
    truth = judgement.truth
    downhill = truth.downhill(judgement.given)
    rounding = judgement.allowances.epsilon * truth.term_size(judgement.given)

    def balances(w: Coefficients) -> bool:
        return all(
            abs(pull - strength * value) <= abs(pull) / 100 + rounding * length
            for pull, value, length in zip(downhill, w, truth.lengths)
        )

    return any(map(balances, _penalised(judgement)))
