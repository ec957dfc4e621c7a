"""The verdict on one answer. The numbers of the rule are in allowances.py."""

from __future__ import annotations

from fractions import Fraction
from math import isfinite
from typing import NamedTuple

from ...support.formatting import counted, quoted, significant
from ..cases.case import Case
from .allowances import THREE_DIGITS, Allowances, is_within
from .answer import Answer
from .judge_statistics import judge_statistics
from .rational import ratio
from .truth import Coefficients, Miss, Truth
from .verdict import Finding, Rules, Verdict


class Judgement(NamedTuple):
    """An answer with its verdict. `miss` is None if the answer has no usable coefficients."""

    allowances: Allowances
    answer: Answer
    verdict: Verdict
    reason: str = ""
    miss: Miss | None = None
    blames_statistic: bool = False

    @property
    def truth(self) -> Truth:
        """The true answer."""
        return self.allowances.truth

    @property
    def case(self) -> Case:
        """The problem that was set."""
        return self.allowances.truth.case

    @property
    def given(self) -> list[Fraction]:
        """The answer's coefficients, with 0 for an aliased one. It needs a `miss`."""
        return _exactly(self.answer)

    @property
    def digits(self) -> float | None:
        """The correct digits of the worst coefficient."""
        return None if self.miss is None else self.allowances.digits(self.miss)


def judge(truth: Truth, answer: Answer, rules: Rules) -> Judgement:
    """The gravest verdict among the answer's coefficients and its statistics."""
    allowances = Allowances(truth, rules.precision)
    if finding := _without_numbers(allowances, answer):
        return Judgement(allowances, answer, *finding)

    # Leaving out the aliased columns makes a smaller problem, which the other numbers must solve.
    aliased = [j for j, value in enumerate(answer.coefficients) if value is None]
    solved = allowances
    if aliased:
        solved = Allowances(Truth(truth.case.with_zeroed(aliased)), rules.precision)

    given = _exactly(answer)
    miss = solved.truth.miss(given)
    on_coefficients = _judge_coefficients(solved, given, miss, rules)
    if len(solved.truth.kept) < len(truth.kept):
        on_coefficients = rules.gravest([_judge_lost_columns(allowances, aliased), on_coefficients])
    on_statistics = judge_statistics(solved, answer, miss, rules.min_digits)
    finding = rules.gravest([on_coefficients, *on_statistics])
    blames_statistic = finding is not on_coefficients
    return Judgement(allowances, answer, *finding, truth.miss(given), blames_statistic)


def _exactly(answer: Answer) -> list[Fraction]:
    return [Fraction(value or 0) for value in answer.coefficients]


def _without_numbers(allowances: Allowances, answer: Answer) -> Finding | None:
    """The verdict on an answer that has nothing to measure."""
    if answer.kind == "skip":
        return Finding("skipped", answer.message)
    if answer.kind == "error":
        if not allowances.must_solve:
            return Finding("refused", answer.message)
        return Finding("wrong", f"refused with {quoted(answer.message)}, {_though(allowances)}")
    if answer.kind != "coefficients":
        return Finding("wrong", f"the candidate {answer.message}")

    truth = allowances.truth
    if len(answer.coefficients) != len(truth.w):
        found = counted(len(answer.coefficients), "coefficient")
        order = "the intercept first" if truth.case.intercept else "with no intercept"
        reason = f"the answer has {found}, where the case has {len(truth.w)}, {order}"
        return Finding("wrong", reason)
    numbers = [value for value in answer.coefficients if value is not None]
    advice = "a solver that cannot answer should refuse"
    if not all(map(isfinite, numbers)):
        return Finding("wrong", f"a coefficient is NaN or infinite; {advice}")
    if truth.kept and not numbers:
        # JavaScript, for one, writes NaN as null.
        return Finding("wrong", f"every coefficient is null, which may stand for NaN; {advice}")
    return None


def _though(allowances: Allowances) -> str:
    return f"though QR is sure of {allowances.digits(allowances.stable):.0f} digits"


def _judge_lost_columns(allowances: Allowances, aliased: list[int]) -> Finding:
    """To call an independent column aliased is to refuse it."""
    names = " and ".join(_name(allowances.truth.case, j) for j in aliased)
    reason = f"null is given for {names}, which loses an independent column"
    if allowances.is_clear:
        return Finding("wrong", f"{reason}, {_though(allowances)}")
    return Finding("refused", reason)


def _judge_coefficients(
    allowances: Allowances, given: Coefficients, miss: Miss, rules: Rules
) -> Finding:
    truth, precision = allowances.truth, rules.precision
    # Two numbers that both overflow round alike too, however far apart they are.
    rounds_alike = tuple(map(precision.round, given)) == truth.rounded(precision)
    if not miss.fitted or (rounds_alike and not allowances.overflows):
        return Finding("exact")

    is_useful = is_within(miss, allowances.useful)
    if is_within(miss, allowances.stable):
        if is_useful:
            return Finding("stable")
        reason = f"{_uselessness(allowances, miss)}, but rounding to {precision.name} explains that"
        return Finding("unjudged", reason)

    reason = _excess(allowances, miss)
    if is_useful and _is_excused(allowances, given, miss, rules.min_digits):
        return Finding("weak", reason)
    if allowances.is_beyond_precision:
        return Finding("unjudged", _beyond(allowances))
    return Finding("wrong", reason + _shortfall(allowances, miss, rules.min_digits))


def _beyond(allowances: Allowances) -> str:
    name = allowances.precision.name
    if allowances.overflows:
        return f"the true solution is beyond the range of {name}"
    return f"with κ at {significant(allowances.truth.condition, 2)}, {name} cannot tell the rank"


def _shortfall(allowances: Allowances, miss: Miss, min_digits: float | None) -> str:
    """Why a miss is worse than weak, where its digits do not show that."""
    digits = allowances.digits(miss)
    if min_digits is not None and digits < min_digits:
        return f"; it has {digits:.1f} digits, of {min_digits:g} asked"
    share = ratio(miss.fitted, allowances.spread)
    names_a_coefficient = _worst_coefficient(allowances, miss, allowances.stable) is not None
    if names_a_coefficient and digits >= 1 and share > THREE_DIGITS:
        return f"; and the fitted values miss by {share:.2g} of y's spread"
    return ""


def _is_excused(
    allowances: Allowances, given: Coefficients, miss: Miss, min_digits: float | None
) -> bool:
    """Whether a miss beyond the allowances is no worse than weak."""
    if min_digits is None:
        fits_well = miss.fitted <= THREE_DIGITS * allowances.spread
        return fits_well and allowances.fits_known_method(given, miss)
    share = Fraction(10**-min_digits)
    # Where QR is sure of fewer digits than are asked, that many do.
    asked = [
        max(share * size, allowed)
        for size, allowed in zip(allowances.sizes, allowances.stable.coefficients)
    ]
    return is_within(miss, Miss(asked, max(share, THREE_DIGITS) * allowances.spread))


def _name(case: Case, j: int) -> str:
    if case.intercept and j == 0:
        return "the intercept"
    return "the slope" if len(case.x[0]) == 1 else f"slope {j + 1 - case.intercept}"


def _worst_coefficient(allowances: Allowances, miss: Miss, bounds: Miss) -> int | None:
    """The one furthest beyond its bound, if any is and it has only one right value."""
    if allowances.truth.is_dependent:
        return None
    shares = list(map(ratio, miss.coefficients, bounds.coefficients))
    return shares.index(max(shares)) if max(shares) > 1 else None


def _excess(allowances: Allowances, miss: Miss) -> str:
    stable = allowances.stable
    j = _worst_coefficient(allowances, miss, stable)
    if j is None:
        share, allowed = (ratio(each.fitted, allowances.spread) for each in (miss, stable))
        return (
            f"the fitted values miss by {share:.2g} of y's spread; rounding explains {allowed:.2g}"
        )
    error, most = (significant(each.coefficients[j], 2) for each in (miss, stable))
    return f"{_name(allowances.truth.case, j)} misses by {error}; rounding explains {most}"


def _uselessness(allowances: Allowances, miss: Miss) -> str:
    j = _worst_coefficient(allowances, miss, allowances.useful)
    if j is None:
        return "the fitted values have no correct digit"
    return f"{_name(allowances.truth.case, j)} has no correct digit"
