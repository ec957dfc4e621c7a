"""This module gives the verdict on one answer to a least-squares case, by its `Allowances`."""

from __future__ import annotations

from fractions import Fraction
from math import isfinite
from typing import NamedTuple

from ...support.formatting import counted, quoted, significant
from ..cases.case import Case
from .allowances import ONE_DIGIT, THREE_DIGITS, Allowances, is_within
from .answer import Answer
from .judge_statistics import judge_statistics
from .rational import ratio
from .truth import AbsoluteErrors, Coefficients, Truth
from .verdict import Finding, Rules, Verdict


class Judgement(NamedTuple):
    """An answer with its verdict. `errors` is None if the answer has no usable coefficients."""

    allowances: Allowances
    answer: Answer
    verdict: Verdict
    reason: str = ""
    digits_met: float = 0.0
    """The greatest `min_digits` that accepts the answer, or 0 if none does or none is needed."""
    statistic: str | None = None
    """The key of the statistic that decided the verdict, if one did."""
    errors: AbsoluteErrors | None = None
    fails: bool = False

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
        """The answer's coefficients, with 0 for an aliased one. Only valid if it has `errors`."""
        return self.answer.exact_coefficients

    @property
    def digits(self) -> float | None:
        """The correct digits of the worst coefficient."""
        return None if self.errors is None else self.allowances.digits(self.errors)


def judge(truth: Truth, answer: Answer, rules: Rules) -> Judgement:
    """The verdict on the answer, and whether it fails the case."""
    is_own_data = truth.case.is_own_data
    if is_own_data:
        rules = rules.for_own_data()
    allowances = Allowances(truth, rules.precision)
    if finding := _without_numbers(allowances, answer):
        errors = None
    else:
        finding, errors = _with_numbers(allowances, answer, rules)
    # An unjudged or skipped answer fails on the user's own data, where no other case can decide.
    is_undecided = is_own_data and finding.verdict in ("unjudged", "skipped")
    fails = rules.fails(finding.verdict) or is_undecided
    return Judgement(allowances, answer, *finding, errors, fails)


def _with_numbers(
    allowances: Allowances, answer: Answer, rules: Rules
) -> tuple[Finding, AbsoluteErrors]:
    """The gravest finding among the coefficients and the statistics, and the answer's errors."""
    truth = allowances.truth
    # Leaving out the aliased columns makes a smaller problem, which the other numbers must solve.
    aliased = [j for j, value in enumerate(answer.coefficients) if value is None]
    solved = allowances
    if aliased:
        solved = Allowances(Truth(truth.case.with_zeroed(aliased)), rules.precision)

    given = answer.exact_coefficients
    errors = solved.truth.errors_of(given)
    findings = [_judge_coefficients(solved, given, errors, rules)]
    if len(solved.truth.kept) < len(truth.kept):
        findings.insert(0, _judge_lost_columns(allowances, aliased))
    findings += judge_statistics(solved, answer, errors, rules)
    inaccurate = [each for each in findings if each.verdict in ("weak", "unjudged", "wrong")]
    digits_met = min((each.digits_met for each in inaccurate), default=0.0)
    finding = rules.gravest(findings)._replace(digits_met=digits_met)
    return finding, truth.errors_of(given) if aliased else errors


def _without_numbers(allowances: Allowances, answer: Answer) -> Finding | None:
    """The verdict on an answer that has no usable coefficients, or None if it has them."""
    if answer.kind == "skip":
        return Finding("skipped", answer.message)
    if answer.kind == "error":
        if allowances.truth.is_dependent:
            return Finding("refused", answer.message)
        return _judge_refusal(allowances, f"refused with {quoted(answer.message)}")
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


def _judge_refusal(allowances: Allowances, reason: str) -> Finding:
    """The verdict on refusing a case, or a column, although the columns are independent."""
    if allowances.guarantees_three_digits:
        digits = allowances.digits(allowances.stable)
        return Finding("wrong", f"{reason}, though QR is sure of {int(digits)} digits")
    if allowances.truth.case.is_own_data and not allowances.overflows:
        name = allowances.precision.name
        return Finding("unjudged", f"{reason}; there is a solution, though {name} may not reach it")
    return Finding("refused", reason)


def _judge_lost_columns(allowances: Allowances, aliased: list[int]) -> Finding:
    """The verdict on giving null for an independent column, which counts as a refusal."""
    names = " and ".join(_name(allowances.truth.case, j) for j in aliased)
    reason = f"null is given for {names}, which loses an independent column"
    return _judge_refusal(allowances, reason)


def _judge_coefficients(
    allowances: Allowances, given: Coefficients, errors: AbsoluteErrors, rules: Rules
) -> Finding:
    """The verdict on the coefficients alone, by the table of verdicts in docs/judging.md."""
    truth, precision = allowances.truth, rules.precision
    # Any two numbers that overflow round to infinity, so that match does not count as exact.
    rounds_alike = tuple(map(precision.round, given)) == truth.rounded(precision)
    if rounds_alike and not allowances.overflows:
        return Finding("exact")
    if not any(truth.normal_residual(given)):  # Dependent columns have many exact solutions.
        return Finding("exact")

    is_allowed = is_within(errors, allowances.stable)
    if is_allowed and is_within(errors, allowances.useful):
        return Finding("stable")

    digits = allowances.digits_met(errors)
    why = _why_not_useful if is_allowed else _why_not_allowed
    reason = why(allowances, errors)
    if rules.accepts_digits(digits):
        return Finding("weak", reason, digits)
    if is_allowed:
        return Finding("unjudged", reason, digits)
    if rules.min_digits is None and _is_weak(allowances, given, errors):
        return Finding("weak", reason, digits)
    if allowances.is_beyond_precision:
        return Finding("unjudged", _why_beyond_precision(allowances), digits)
    return Finding("wrong", reason + _shortfall(allowances, errors, rules.min_digits), digits)


def _is_weak(allowances: Allowances, given: Coefficients, errors: AbsoluteErrors) -> bool:
    """Whether an error beyond the allowances is small, and a known method explains it."""
    has_a_digit = is_within(errors, allowances.relative_bounds(ONE_DIGIT))
    if not has_a_digit or not is_within(errors, allowances.useful):
        return False
    # On the user's own data a weak answer fails, so no method is looked for to excuse it.
    return allowances.truth.case.is_own_data or allowances.fits_known_method(given, errors)


def _why_beyond_precision(allowances: Allowances) -> str:
    name = allowances.precision.name
    if allowances.overflows:
        return f"the true solution is beyond the range of {name}"
    return f"with κ at {significant(allowances.truth.condition, 2)}, {name} cannot tell the rank"


def _shortfall(allowances: Allowances, errors: AbsoluteErrors, min_digits: float | None) -> str:
    """The text to append to the reason for "wrong", if digits or fitted values fall short."""
    digits = allowances.digits(errors)
    if min_digits is not None and digits < min_digits:
        rounded_down = int(10 * digits) / 10
        return f"; it has {rounded_down} digits, of {min_digits:g} asked"
    share = ratio(errors.fitted, allowances.spread)
    names_a_coefficient = _worst_coefficient(allowances, errors, allowances.stable) is not None
    if names_a_coefficient and digits >= 1 and share > THREE_DIGITS:
        return f"; and {_fitted_miss(allowances, errors)}"
    return ""


def _name(case: Case, j: int) -> str:
    if case.intercept and j == 0:
        return "the intercept"
    return "the slope" if len(case.x[0]) == 1 else f"slope {j + 1 - case.intercept}"


def _worst_coefficient(
    allowances: Allowances, errors: AbsoluteErrors, bounds: AbsoluteErrors
) -> int | None:
    """The coefficient furthest beyond its bound. None if none is, or if columns are dependent."""
    if allowances.truth.is_dependent:
        return None
    shares = list(map(ratio, errors.coefficients, bounds.coefficients))
    return shares.index(max(shares)) if max(shares) > 1 else None


def _fitted_miss(allowances: Allowances, errors: AbsoluteErrors) -> str:
    return f"the fitted values miss by {ratio(errors.fitted, allowances.spread):.2g} of y's spread"


def _why_not_allowed(allowances: Allowances, errors: AbsoluteErrors) -> str:
    stable = allowances.stable
    j = _worst_coefficient(allowances, errors, stable)
    if j is None:
        allowed = ratio(stable.fitted, allowances.spread)
        return f"{_fitted_miss(allowances, errors)}; rounding explains {allowed:.2g}"
    error, most = (significant(each.coefficients[j], 2) for each in (errors, stable))
    return f"{_name(allowances.truth.case, j)} misses by {error}; rounding explains {most}"


def _why_not_useful(allowances: Allowances, errors: AbsoluteErrors) -> str:
    j = _worst_coefficient(allowances, errors, allowances.useful)
    if j is None:
        lack = _fitted_miss(allowances, errors)
    else:
        lack = f"{_name(allowances.truth.case, j)} has fewer than three correct digits"
    return f"{lack}, but rounding to {allowances.precision.name} explains that"
