"""This module sorts a run's judgements into the evidence for a cause and against it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...judging.judge import Judgement
from ...judging.scope import extremes, singular_ratio


class Cause(NamedTuple):
    """A cause in words, and the answers that it explains."""

    text: str
    explains: list[Judgement]


class Evidence(NamedTuple):
    """A run's judgements, grouped by verdict. Those that a statistic decided are left out."""

    good: list[Judgement]
    """The exact and stable answers."""
    bad: list[Judgement]
    """The weak and wrong answers."""
    unexplained: list[Judgement]
    """The weak and wrong answers that no cause has explained yet."""

    @classmethod
    def of(cls, judgements: Sequence[Judgement]) -> Evidence:
        """The evidence of a whole run, simplest cases first."""
        answered = [
            each
            for each in sorted(judgements, key=complexity)
            if each.answer.kind in ("coefficients", "error") and not each.statistic
        ]
        good = [each for each in answered if each.verdict in ("exact", "stable")]
        bad = [each for each in answered if each.verdict in ("weak", "wrong")]
        return cls(good, bad, bad)

    def without(self, cause: Cause) -> Evidence:
        """The evidence that is left to explain once this cause is accepted."""
        claimed = {each.case.id for each in cause.explains}
        rest = [each for each in self.unexplained if each.case.id not in claimed]
        return self._replace(unexplained=rest)

    def passes_easy_cases(self) -> bool:
        """Whether the solver gets easy cases right, so that hard data may explain the rest."""
        right = sum(map(is_easy, self.good))
        wrong = sum(map(is_easy, self.bad))
        unexplained = sum(map(is_easy, self.unexplained))
        # More easy failures are tolerated if a cause, such as ignored weights, explains them.
        return right >= max(3, 3 * wrong, 9 * unexplained)


def measured(judgements: Sequence[Judgement]) -> list[Judgement]:
    """The judgements whose answer has coefficients and whose case has only one solution."""
    return [each for each in judgements if each.errors and not each.truth.is_dependent]


def is_easy(judgement: Judgement) -> bool:
    """Whether the case has moderate numbers, in well-conditioned columns of similar size."""
    truth = judgement.truth
    if truth.is_dependent or truth.condition > 10 * len(truth.w) or singular_ratio(truth) < 1e-3:
        return False
    return not any(extremes(truth, judgement.allowances.precision))


def complexity(judgement: Judgement) -> tuple[int, int]:
    """A sort key that puts plain cases before special ones, and short before long."""
    case, truth = judgement.case, judgement.truth
    special = [
        not is_easy(judgement),
        truth.is_dependent,
        not truth.fit.residual_df,
        not case.intercept,
        case.weights is not None,
    ]
    return sum(special), len(case.y) * len(truth.w)
