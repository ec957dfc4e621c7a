"""The verdicts on coefficients."""

import math
from fractions import Fraction
from functools import partial

import pytest

from purereg import fit
from purereg.conformance.cases.precision import FLOAT32
from purereg.conformance.judging.answer import Answer
from purereg.conformance.judging.judge import judge
from purereg.conformance.judging.truth import Truth
from purereg.conformance.judging.verdict import Rules
from purereg.testing import Case, assert_least_squares, cases

from ...candidates import BUGS, exact, householder, judged, rank_tolerance, single, truths
from ...support import inner
from ..support import W, judgement_of, numbers, verdict


def test_fit_and_its_statistics_are_exact_on_every_solvable_case():
    others = [each for each in judged(exact) if each.verdict != "exact"]
    assert {each.verdict for each in others} == {"refused"}
    assert {each.case.family for each in others} == {"dependent", "few-rows"}


@pytest.mark.parametrize(
    ("coefficients", "rules", "expected"),
    [
        (W, {}, "exact"),
        ((W[0], math.nextafter(W[1], 9)), {}, "stable"),
        ((W[0], W[1] + 1e-9), {}, "wrong"),
        ((W[0], W[1] + 1e-9), {"min_digits": 8}, "weak"),
        ((W[0], W[1] + 1e-9), {"min_digits": 11}, "wrong"),
        ((W[0], single(W[1])), {}, "wrong"),
        ((W[0], 2.0714285), {"precision": FLOAT32}, "exact"),
        ((W[0], W[1] + 1e-6), {"precision": FLOAT32}, "stable"),
        ((W[0], math.nan), {}, "wrong"),
        ((W[0], math.inf), {"min_digits": 1}, "wrong"),
        ((1.7e308, -1.7e308), {}, "wrong"),
        ((1.7e308, 5e-324), {"precision": FLOAT32}, "wrong"),
        (W[:1], {}, "wrong"),
        ((*W, 0), {}, "wrong"),
    ],
)
def test_verdicts(coefficients, rules, expected):
    assert verdict("hand/three-points", numbers(coefficients), **rules) == expected


def test_a_lost_short_column_is_wrong_though_its_backward_error_is_tiny():
    case = truths()["scale/x-small-4"].case
    flat = [sum(case.y) / len(case.y), 0.0]
    judgement = judgement_of(case.id, numbers(flat))
    assert judgement.truth.backward_error(list(map(Fraction, flat))) < 1e-15
    assert judgement.verdict == "wrong"


def test_normal_equations_are_weak_until_their_digits_run_out():
    solve = partial(BUGS["normal equations"][0], householder)
    verdicts = [each.verdict for each in judged(solve, cases("ladder/pair-*-small-residual"))]
    # A rung can be stable by luck, so the middle ones are taken together.
    assert (verdicts[0], set(verdicts[2:6]) - {"stable"}) == ("stable", {"weak"})
    assert set(verdicts[7:10]) == {"wrong"}


def test_refusals():
    refusal = Answer("error", "singular")
    for name in ("hand/plane", "offset/seconds-on-a-line", "scale/squares-large"):
        assert verdict(name, refusal) == "wrong"
    for name in (
        "dependent/sum",
        "dependent/rounded-sum",
        "few-rows/one",
        "ladder/pair-14-small-residual",
    ):
        assert verdict(name, refusal) == "refused"
    assert verdict("hand/plane", Answer("skip", "no")) == "skipped"


def test_a_dependent_case_is_judged_by_its_fitted_values():
    # x is 2 in every row and y has the mean 13/3, so any w₀ + 2w₁ = 13/3 will do.
    for slope in (0.0, 26 / 15, -7.0):
        assert verdict("dependent/vertical", numbers([13 / 3 - 2 * slope, slope])) != "wrong"
    assert verdict("dependent/vertical", numbers([13 / 3, 1e-9])) == "wrong"
    assert verdict("dependent/vertical", numbers([13 / 3, 1e-9]), min_digits=6) == "weak"
    assert verdict("dependent/vertical", numbers([-2e16, 1e16])) == "wrong"


def test_losing_the_slope_of_noisy_timestamps_is_wrong():
    x, y = [1.7e9 + 60 * i for i in range(20)], [i + i % 2 for i in range(20)]
    assert_least_squares(x, y, householder([[v] for v in x], y, True), strict=True)
    with pytest.raises(AssertionError, match="the slope misses"):
        assert_least_squares(x, y, [10.0, 0.0])
    assert verdict("offset/x-10", numbers([12345.0, 12345.0]), min_digits=6) == "wrong"


def test_vast_slopes_that_cancel_are_wrong_though_y_has_a_vast_offset():
    truth = truths()["offset/both-12"]
    for size in (5e8, 1.0):
        slopes = [Fraction(size), Fraction(-size)]
        height = truth.target_mean - inner(slopes, truth.means[1:])
        assert verdict("offset/both-12", numbers(map(float, [height, *slopes]))) == "wrong"


def test_an_answer_with_no_digit_that_rounding_explains_is_unjudged():
    (found,) = judged(householder, cases("ladder/pair-12-large-residual"))
    assert (found.verdict, found.digits) == ("unjudged", 0)
    assert "fewer than three correct digits" in found.reason


def test_few_digits_asked_still_means_an_answer_of_use():
    assert verdict("hand/three-points", numbers([W[0], W[1] / 2]), min_digits=0.1) == "wrong"


def test_a_coefficient_of_0_needs_no_digits_of_its_own():
    assert verdict("perfect/idle-column", numbers([1, 2, 1e-16])) == "stable"
    assert verdict("perfect/constant-y", numbers([7, -1e-16])) == "stable"
    assert verdict("perfect/idle-column", numbers([1, 2, 1e-9])) == "wrong"


def test_any_choice_of_columns_to_keep_is_stable():
    def last_first(x, y, intercept, weights):
        reversed_x = [[*reversed(row), *[1.0] * intercept] for row in x]
        return rank_tolerance(1e-10)(householder, reversed_x, y, False, weights)[::-1]

    dependent = [truth.case for truth in truths().values() if truth.is_dependent]
    for solve in (last_first, partial(rank_tolerance(1e-10), householder)):
        assert {each.verdict for each in judged(solve, dependent)} <= {"exact", "stable"}


@pytest.mark.parametrize(
    ("name", "coefficients", "expected"),
    [
        ("dependent/vertical", [13 / 3, None], "exact"),
        ("dependent/vertical", [None, 13 / 6], "stable"),
        ("dependent/vertical", [4, None], "wrong"),
        ("dependent/vertical", [None, None], "wrong"),
        ("hand/three-points", [13 / 3, None], "wrong"),
        ("hand/three-points", [None, W[1]], "wrong"),
        ("hand/flat", [2, None], "wrong"),
    ],
)
def test_null_is_an_aliased_coefficient(name, coefficients, expected):
    assert verdict(name, numbers(coefficients)) == expected


def test_aliasing_a_hopeless_column_is_a_refusal_if_the_rest_is_right():
    name = "ladder/line-12-large-residual"
    mean = float(truths()[name].target_mean)
    assert verdict(name, numbers([mean, None])) == "refused"
    assert verdict(name, numbers([mean + 1, None])) == "wrong"


def test_good_digits_with_a_bad_fit_are_explained():
    w = truths()["offset/x-8"].fit.coefficients
    found = judgement_of("offset/x-8", numbers([w[0] * (1 + 1e-5), w[1]]), min_digits=4)
    assert (found.verdict, round(found.digits)) == ("wrong", 5)
    assert "the fitted values miss" in found.reason


def test_a_coefficient_that_rounding_could_make_matter_needs_a_digit():
    """One rounding could make that of x⁴ 0, or make it move the fit by a 200th of y's spread."""
    truth = truths(FLOAT32)["polynomial/ones-8"]
    w = list(truth.fit.coefficients)
    w[4] *= 1.25
    assert judge(truth, numbers(w), Rules(FLOAT32)).verdict == "unjudged"


def test_a_planted_zero_needs_no_digit():
    x = [[0.1 * i, (i * i % 7) / 3] for i in range(20)]
    y = [100 + 2 * a for a, _ in x]
    assert fit(x, y).coefficients[2] != 0
    assert_least_squares(x, y, [100, 2, 0], strict=True)


def test_an_unjudged_statistic_hides_no_failure():
    x, y = [[1.0], [2.0], [3.0], [4.0]], [1.0, 2.0, 3.0 + 2**-44, 4.0]
    result = fit(x, y)
    truth, (intercept, slope) = Truth(Case("", "", x, y)), result.coefficients
    errors = tuple(1.2 * error for error in result.standard_errors)
    right = numbers([intercept, slope], standard_errors=errors)
    assert judge(truth, right, Rules()).verdict == "unjudged"
    weak = numbers([intercept, slope + 1e-9], standard_errors=errors)
    assert judge(truth, weak, Rules(strict=True, min_digits=3)).verdict == "weak"


def test_an_answer_that_loses_a_column_is_weak_only_if_that_fails_it():
    name = "ladder/pair-14-small-residual"
    case = truths()[name].case
    kept = fit([row[:-1] for row in case.x], case.y).coefficients
    near = numbers([*(w * (1 + 1e-9) for w in kept), None])
    assert verdict(name, near, min_digits=3) == "refused"
    assert verdict(name, near, min_digits=3, strict=True) == "weak"


def test_a_solution_beyond_the_float32_range():
    x, y = [1e-30, 2e-30], [1e30, 2e30]  # The slope is 1e60.
    assert_least_squares(x, y, None, False, precision="float32")
    with pytest.raises(AssertionError, match="beyond the range of float32"):
        assert_least_squares(x, y, [1e40], False, precision="float32")


def test_digits_that_are_asked_for_decide_what_rounding_leaves_open():
    (found,) = judged(householder, cases("ladder/pair-7-large-residual"))
    assert (found.verdict, 1 < found.digits < 3) == ("unjudged", True)
    assert verdict(found.case.id, found.answer, min_digits=1) == "weak"
    assert verdict(found.case.id, found.answer, min_digits=3) == "unjudged"


@pytest.mark.parametrize("bug", ["ridge of 1e-8", "ten digits printed", "an explicit inverse"])
def test_the_digits_that_an_answer_meets_are_the_most_that_accept_it(bug):
    found = judged(partial(BUGS[bug][0], householder), cases("hand", "offset", "ladder/pair-*"))
    near = [each for each in found if 1 <= each.digits_met < 16]
    assert len(near) > 10
    for each in near:
        digits = int(each.digits_met)
        assert verdict(each.case.id, each.answer, min_digits=digits) == "weak"
        assert verdict(each.case.id, each.answer, min_digits=digits + 1) in ("wrong", "unjudged")


def test_any_exact_solution_of_dependent_columns_is_exact():
    # The reference's own solution is (1/3, 0), which no float holds.
    case = Case("hand/thirds", "", [[3.0, 1.0], [6.0, 2.0]], [1.0, 2.0], False)
    assert judge(Truth(case), numbers([0.0, 1.0]), Rules()).verdict == "exact"
