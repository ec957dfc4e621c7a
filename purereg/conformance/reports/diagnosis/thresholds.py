"""This module diagnoses failures that come from a solver's cut-off, such as a rank tolerance.

A case is *lost* if the solver refuses it, or drops a column or a singular value. A threshold is
reported if some measure of the data is below it in the lost cases and above it in the solved ones.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import floor, log10
from operator import mul
from typing import NamedTuple

from ...judging.judge import Judgement
from ...judging.rational import difference, inner, ratio
from ...judging.scope import centred_singular_ratio, independence, singular_ratio
from ...judging.truth import Coefficients, Truth
from .evidence import Cause, Evidence

# No solver sets a threshold above this on purpose.
_HIGHEST = 1e-3
# A threshold scores 1 for each lost case below it, minus this cost for each solved case below it.
# The ratio of singular values is only estimated, so its cost is low enough to allow exceptions.
# The cost for the other measures allows none.
_SHARP, _BLURRED = 1000, 3


class _Threshold(NamedTuple):
    """A threshold between `low`, the measure of a lost case, and `high`, the next solved one's."""

    lost: list[Judgement]
    low: float
    high: float
    score: int

    def text(self) -> str:
        """The threshold's range in words."""
        return f"between {self.low:.1e} and {self.high:.1e}"

    def bound(self) -> str:
        """The least power of ten above every case that was lost."""
        return f"1e{floor(log10(self.low)) + 1}"


class _Kind(NamedTuple):
    """A kind of threshold, with the cases that it might explain."""

    describe: Callable[[_Threshold], str]
    lost: list[Judgement]
    measure: Callable[[Truth], float]
    lowest: float
    """The lowest threshold that a solver could have."""
    cost: int


def threshold(evidence: Evidence) -> Cause | None:
    """The kind of threshold that best separates the lost cases from the solved ones, if any."""
    if not evidence.passes_easy_cases():
        return None

    roundoff = float(evidence.good[0].allowances.precision.roundoff)
    dropped = list(filter(drops_a_column, evidence.unexplained))
    cut = list(filter(loses_a_direction, evidence.unexplained))
    kinds = [
        _Kind(_rank_tolerance, dropped, independence, roundoff, _SHARP),
        _Kind(_absolute, dropped, _least_size, roundoff**2, _SHARP),
        _Kind(_absolute, dropped, _least_range, roundoff**2, _SHARP),
        _Kind(_rcond, cut, singular_ratio, roundoff / 10, _BLURRED),
        _Kind(_rcond, cut, centred_singular_ratio, roundoff / 10, _BLURRED),
        _Kind(_scaled_rcond, cut, _scaled_singular_ratio, roundoff / 10, _BLURRED),
    ]
    solved = list(filter(_would_show_a_loss, evidence.good))
    best, best_score = None, 0
    for kind in kinds:
        found = _best_threshold(kind, solved)
        if found and kind.lowest <= found.low <= _HIGHEST and found.score > best_score:
            best, best_score = Cause(kind.describe(found), found.lost), found.score
    return best


def _would_show_a_loss(judgement: Judgement) -> bool:
    """Whether losing a column would fail the case: none is dependent, and no coefficient is 0."""
    truth = judgement.truth
    return not truth.is_dependent and judgement.allowances.sizes == list(map(abs, truth.w))


def _rank_tolerance(found: _Threshold) -> str:
    return (
        f"a column is lost where its distance from the earlier ones is below a threshold "
        f"{found.text()} of its length. If that is meant, declare --rank-tolerance {found.bound()}"
    )


def _rcond(found: _Threshold) -> str:
    return (
        f"columns are lost where the least singular value is below about {found.bound()} of the "
        f"greatest. If that is meant, declare --rcond {found.bound()}"
    )


def _scaled_rcond(found: _Threshold) -> str:
    return f"columns are lost below a threshold on 1/κ {found.text()}"


def _absolute(found: _Threshold) -> str:
    return f"a column is lost where its size or range is below an absolute threshold {found.text()}"


def _best_threshold(kind: _Kind, solved: Sequence[Judgement]) -> _Threshold | None:
    if len(kind.lost) < 2:
        return None
    lost_at = [(kind.measure(each.truth), each) for each in kind.lost]
    lost_at.sort(key=lambda pair: pair[0])
    solved_at = [kind.measure(each.truth) for each in solved]
    best = None
    for count, (low, _) in enumerate(lost_at, 1):
        above = [value for value in solved_at if value > low]
        score = count - kind.cost * (len(solved_at) - len(above))
        if above and score >= (best.score if best else 2):
            best = _Threshold([each for _, each in lost_at[:count]], low, min(above), score)
    return best


def _scaled_singular_ratio(truth: Truth) -> float:
    return ratio(Fraction(1), truth.condition)


def _least_size(truth: Truth) -> float:
    sizes = (max(map(abs, column)) for column in zip(*truth.case.x))
    return min(filter(None, sizes), default=1.0)


def _least_range(truth: Truth) -> float:
    ranges = (max(column) - min(column) for column in zip(*truth.case.x))
    return min(filter(None, ranges), default=1.0)


def drops_a_column(judgement: Judgement) -> bool:
    """Whether the case is refused, or a coefficient that matters is given as null or 0."""
    if judgement.answer.kind == "error":
        return True
    if judgement.errors is None or judgement.truth.is_dependent:
        return False
    useful = judgement.allowances.useful.coefficients
    triples = zip(judgement.given, judgement.truth.w, useful)
    return any(not given and abs(true) > most for given, true, most in triples)


def is_cut_off(judgement: Judgement) -> bool:
    """Whether the answer is a projection of the true solution, as a truncated SVD gives."""
    if judgement.errors is None or judgement.truth.is_dependent:
        return False
    true, given = judgement.truth.w, judgement.given
    if _is_projection(true, given):
        return True
    # Orthogonality depends on the units, and the solver may have scaled its columns to one norm.
    lengths = judgement.truth.lengths
    if _is_projection(list(map(mul, true, lengths)), list(map(mul, given, lengths))):
        return True
    return judgement.case.intercept and _is_projection(true[1:], given[1:])


def _is_projection(true: Coefficients, given: Coefficients) -> bool:
    """Whether true − given is not negligible, and is orthogonal to the given coefficients."""
    lack = difference(true, given)
    lack_square = inner(lack, lack)
    is_much = 10**12 * lack_square > inner(true, true)
    return is_much and 10**8 * inner(lack, given) ** 2 < lack_square * inner(given, given)


def loses_a_direction(judgement: Judgement) -> bool:
    """Whether a column or a singular value is dropped, as opposed to computed badly."""
    return drops_a_column(judgement) or is_cut_off(judgement)
