"""The likely causes of a run's failures, each named only where the whole run supports it.

One answer can fit a cause by chance. So a cause must explain several answers, and the cases on
which it would have shown, but did not, count against it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from decimal import Context, Decimal, DecimalTuple
from fractions import Fraction
from functools import partial

from ....errors import PureregError
from ...cases.precision import FLOAT32, FLOAT64
from ...judging.allowances import is_within
from ...judging.judge import Judgement
from ...judging.rational import difference, inner
from ...judging.truth import Coefficients, Truth
from . import hardness
from .evidence import Cause, Evidence, complexity, is_easy, measured
from .penalty import penalty, stopped_early
from .slips import SINGLE_PRECISION, SLIPS, Slip
from .thresholds import cutoff

# A slip explains an answer if it comes this many times nearer to it than the truth does.
_NEARER = 1000
# A slip is given up once this many more cases speak against it than for it.
_HOPELESS = 10
# Trying every slip means dozens of fits, so a design with more numbers than this is spared.
_LARGEST_TRIED = 10_000


def likely_causes(judgements: Sequence[Judgement]) -> dict[str, str]:
    """The cause of each weak or wrong answer that has an evident one, by the case's id."""
    evidence = Evidence.of(judgements)
    found = [hardness.statistics_out_of_range(judgements, evidence)]
    for find in _finders():
        if evidence.unexplained and (cause := find(evidence)):
            found.append(cause)
            evidence = evidence.without(cause)
    return {each.case.id: cause.text for cause in found if cause for each in cause.explains}


def _finders() -> Iterator[Callable[[Evidence], Cause | None]]:
    """The sharper a cause's evidence, the earlier it claims its cases."""
    yield from (partial(_slip, slip) for slip in SLIPS)
    yield from (_single_output, _few_digits, penalty, stopped_early)
    yield from (hardness.normal_equations, cutoff, hardness.squares_out_of_range)
    yield from (hardness.unscaled_columns, hardness.explicit_inverse, hardness.dependence_unseen)


def _slip(slip: Slip, evidence: Evidence) -> Cause | None:
    unexplained = {each.case.id for each in evidence.unexplained}
    matched, against = [], 0
    for each in sorted(measured([*evidence.unexplained, *evidence.good]), key=complexity):
        predicted = _visible_answer(slip, each)
        if predicted is None:
            continue
        to_slip = _square_distance(each.truth, each.given, predicted)
        to_truth = _square_distance(each.truth, each.given, each.truth.w)
        if each.case.id in unexplained and _NEARER**2 * to_slip < to_truth:
            matched.append(each)
        elif is_easy(each):  # On a hard case, rounding may hide the match.
            against += 1
        if against > len(matched) + _HOPELESS:
            return None
    # Many things lose a column on a hard case, so some of the evidence must be easy.
    easy = list(filter(is_easy, matched))
    is_supported = len(easy) > 2 * against and evidence.is_enough(easy)
    return Cause(slip.cause, matched) if is_supported else None


def _visible_answer(slip: Slip, judgement: Judgement) -> Coefficients | None:
    """What the slip gives on this case, if that would not pass as stable."""
    if len(judgement.case.y) * len(judgement.truth.w) > _LARGEST_TRIED:
        return None
    try:
        predicted = slip.answer(judgement.truth)
    except (PureregError, ArithmeticError, ValueError):
        return None  # The slip has no answer to this case.
    if predicted is None or is_within(judgement.truth.miss(predicted), judgement.allowances.stable):
        return None
    return predicted


def _square_distance(truth: Truth, a: Coefficients, b: Coefficients) -> Fraction:
    """With each coefficient weighed by the length of its column, so that units do not matter."""
    weighed = [gap * length for gap, length in zip(difference(a, b), truth.lengths)]
    return inner(weighed, weighed)


def _numbers(judgement: Judgement) -> list[float]:
    return list(map(float, judgement.given))


def _holds_throughout(evidence: Evidence, test: Callable[[Judgement], bool]) -> bool:
    """Whether nearly every easy case's answer passes the test."""
    easy = list(filter(is_easy, measured([*evidence.good, *evidence.bad])))
    return bool(easy) and 10 * sum(map(test, easy)) >= 9 * len(easy)


def _single_output(evidence: Evidence) -> Cause | None:
    def is_single(judgement: Judgement) -> bool:
        return all(FLOAT32.round(value) == value for value in _numbers(judgement))

    def needs_the_bits(judgement: Judgement) -> bool:
        short = FLOAT32._replace(bits=16)
        return any(short.round(value) != value for value in _numbers(judgement))

    def is_near(judgement: Judgement) -> bool:
        return (judgement.digits or 0) > 3

    in_double = [e for e in measured(evidence.unexplained) if e.allowances.precision == FLOAT64]
    explained = list(filter(is_single, in_double))
    telling = [each for each in explained if needs_the_bits(each) and is_near(each)]
    if evidence.is_enough(telling) and _holds_throughout(evidence, is_single):
        return Cause(SINGLE_PRECISION, explained)
    return None


def _few_digits(evidence: Evidence) -> Cause | None:
    explained = list(filter(_is_cut_short, measured(evidence.unexplained)))
    # Cancellation leaves short numbers too, but not on the easy cases.
    telling = [each for each in explained if _printed_digits(each) > 2]
    if not evidence.is_enough(telling) or not _holds_throughout(evidence, _is_short):
        return None
    is_double = telling[0].allowances.precision == FLOAT64
    need = "a double needs 17" if is_double else "a float32 needs 9"
    return Cause(f"too few digits are printed; {need}", explained)


def _printed_digits(judgement: Judgement) -> int:
    return max(len(_printed(value).digits) for value in _numbers(judgement))


def _printed(value: float) -> DecimalTuple:
    """The shortest decimal that reads back as the value, without its trailing zeros."""
    return Decimal(repr(value)).normalize(Context(prec=17)).as_tuple()


def _is_short(judgement: Judgement) -> bool:
    """Whether the answer has no more digits than any decimal keeps in the precision."""
    most = 15 if judgement.allowances.precision == FLOAT64 else 6
    return _printed_digits(judgement) <= most


def _is_cut_short(judgement: Judgement) -> bool:
    """Whether each coefficient is a good one, rounded to its last printed digit."""
    allowed = judgement.allowances.stable.coefficients
    for value, true, slack in zip(_numbers(judgement), judgement.truth.w, allowed):
        last_place = Fraction(10) ** int(_printed(value).exponent)
        if abs(Fraction(value) - true) > last_place + slack:
            return False
    return _is_short(judgement)
