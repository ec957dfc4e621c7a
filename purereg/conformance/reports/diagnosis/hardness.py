"""This module finds causes that show only on hard cases, if the solver passes the easy ones."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from ...judging.allowances import THREE_DIGITS, is_within
from ...judging.judge import Judgement
from ...judging.rational import exponent
from .evidence import Cause, Evidence, measured
from .thresholds import is_cut_off, loses_a_direction


def _if_supported(
    evidence: Evidence, text: str, explained: list[Judgement], least: int
) -> Cause | None:
    is_supported = len(explained) >= least and evidence.passes_easy_cases()
    return Cause(text, explained) if is_supported else None


def squared_condition(evidence: Evidence) -> Cause | None:
    """The cause "errors grow as κ²", if the coefficients err by about uκ² where κ is large."""
    erring = [
        e for e in measured(evidence.unexplained) if _would_show_squaring(e) and _errs_as_squared(e)
    ]
    spared = list(filter(_would_show_squaring, measured(evidence.good)))
    # Such a solver still passes many cases: a large residual hides the loss, and so does centring.
    if len(erring) < 3 or 5 * len(erring) < len(spared):
        return None
    explained = list(filter(_fits_squaring, evidence.unexplained))
    return _if_supported(evidence, "the errors grow as κ²", explained, 3)


def _loss_by_squaring(judgement: Judgement) -> Fraction:
    """uκ², the relative error that forming XᵀX can cause."""
    return judgement.allowances.precision.roundoff * judgement.truth.condition**2


def _would_show_squaring(judgement: Judgement) -> bool:
    return judgement.truth.condition > 100 and _loss_by_squaring(judgement) < 1


def _errs_as_squared(judgement: Judgement) -> bool:
    """Whether a coefficient misses by more than QR would, and no more than XᵀX explains."""
    errors, allowances = judgement.errors, judgement.allowances
    # Forming XᵀX loses digits gradually as κ grows. An answer with none left could have any cause.
    if errors is None or allowances.digits(errors) < 1 or loses_a_direction(judgement):
        return False
    is_like_qr = is_within(errors, allowances.stable._replace(fitted=errors.fitted))
    return not is_like_qr and allowances.fits_normal_equations(errors)


def _fits_squaring(judgement: Judgement) -> bool:
    truth = judgement.truth
    if truth.is_dependent or truth.condition <= 10 or is_cut_off(judgement):
        return False
    if judgement.errors is None or loses_a_direction(judgement):
        return _loss_by_squaring(judgement) > THREE_DIGITS  # XᵀX may then seem singular.
    return judgement.allowances.fits_normal_equations(judgement.errors)


def squares_out_of_range(evidence: Evidence) -> Cause | None:
    """The cause "overflow or underflow", if extreme cases fail and milder ones pass."""
    explained = []
    for sign in (1, -1):
        passed = sum(0.25 < _extremity(each, sign) < 1 for each in evidence.good)
        failed = sum(0.25 < _extremity(each, sign) < 1 for each in evidence.unexplained)
        if passed > 4 * failed:
            explained += [each for each in evidence.unexplained if _extremity(each, sign) >= 1]
    text = "squares or products of the data overflow or underflow"
    return _if_supported(evidence, text, explained, 2)


def statistics_out_of_range(judgements: Sequence[Judgement], evidence: Evidence) -> Cause | None:
    """The cause "overflow or underflow" for statistics, if they fail mostly on extreme data."""
    bad = [e for e in judgements if e.statistic and e.verdict in ("weak", "wrong")]
    explained = [each for each in bad if max(_extremity(each, 1), _extremity(each, -1)) >= 1]
    text = "squares overflow or underflow on the way to the statistics"
    return _if_supported(evidence, text, explained, max(2, len(bad) - len(explained)))


def _extremity(judgement: Judgement, sign: int) -> float:
    """How near the data's squares are to overflow (sign 1) or underflow (−1); 1 is the limit."""
    truth = judgement.truth
    lengths = filter(None, [*truth.lengths, truth.target_length])
    most = max((sign * exponent(length) for length in lengths), default=0)
    return 2 * most / judgement.allowances.precision.max_exponent


def short_columns(evidence: Evidence) -> Cause | None:
    """The cause "a column of small norm loses digits", if the backward error is still small."""

    def fits(judgement: Judgement) -> bool:
        truth = judgement.truth
        if max(truth.lengths) < 100 * min(truth.lengths) or loses_a_direction(judgement):
            return False
        # The backward error hardly reflects a column of small norm, so require 3 correct digits.
        if (judgement.digits or 0) < 3:
            return False
        return truth.backward_error(judgement.given) <= judgement.allowances.epsilon

    answers = [each for each in measured(evidence.unexplained) if each.truth.condition < 100]
    text = "a short column (one of small norm) loses digits beside a long one"
    return _if_supported(evidence, text, list(filter(fits, answers)), 3)


def fitted_values_alone(evidence: Evidence) -> Cause | None:
    """The cause for answers whose coefficients are nearly right but whose fitted values are not.

    A sound solver's errors in the coefficients cancel in the fitted values. The errors from
    multiplying y by an explicit pseudo-inverse of X do not cancel.
    """

    def fits(judgement: Judgement) -> bool:
        errors, condition = judgement.errors, judgement.truth.condition
        if errors is None or loses_a_direction(judgement) or condition <= 100:
            return False
        stable = judgement.allowances.stable
        return is_within(errors, stable._replace(fitted=stable.fitted * condition))

    text = "each coefficient is near, but their errors do not cancel in the fitted values"
    return _if_supported(evidence, text, list(filter(fits, measured(evidence.unexplained))), 5)


def dependence_unseen(evidence: Evidence) -> Cause | None:
    """The cause for NaN, infinity or a poor fit on dependent columns, as a zero pivot gives."""

    def fits(judgement: Judgement) -> bool:
        if not judgement.truth.is_dependent or judgement.case.weights:
            return False
        if judgement.errors is None:
            return len(judgement.answer.coefficients) == len(judgement.truth.w)
        return judgement.errors.fitted > THREE_DIGITS * judgement.allowances.spread

    text = "dependent columns get NaN or a poor fit; refuse them, or declare --full-rank"
    return _if_supported(evidence, text, list(filter(fits, evidence.unexplained)), 2)
