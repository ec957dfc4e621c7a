"""The rule on a user's own data, from both sides: sound answers pass, and only right ones do."""

import re
from fractions import Fraction

import pytest

from purereg.conformance.cases.precision import PRECISIONS
from purereg.conformance.judging.answer import Answer
from purereg.conformance.judging.judge import judge
from purereg.conformance.judging.truth import Truth
from purereg.conformance.judging.verdict import Rules
from purereg.testing import assert_least_squares

from ...candidates import answer, exact, householder
from ...support import Oracle
from .. import methods, structured
from ..structured import MAKERS, is_beyond_reach, own_case
from ..support import numbers

each_precision = pytest.mark.parametrize("precision", PRECISIONS)
each_maker = pytest.mark.parametrize("make", MAKERS)


def problems(make, precision):
    sizes = [8, 31, 100] * 3 + [3000]
    return [own_case(make, seed, rows, precision) for seed, rows in enumerate(sizes)]


def with_first_slope_times(factor, case):
    """The true coefficients with one slope spoiled, and the intercept that hides that best."""
    w = list(Oracle(case.x, case.y, True, case.weights).w)
    weights = list(map(Fraction, case.row_weights))
    mean = sum(v * Fraction(row[0]) for v, row in zip(weights, case.x)) / sum(weights)
    return [float(w[0] + (1 - factor) * w[1] * mean), float(factor * w[1]), *map(float, w[2:])]


@each_precision
@each_maker
def test_sound_methods_pass(make, precision):
    rules = Rules(PRECISIONS[precision])
    for case in problems(make, precision):
        truth = Truth(case)
        for method in methods.SOUND:
            found = judge(truth, answer(methods.solver(method, precision), case), rules)
            is_excused = found.verdict == "unjudged" and is_beyond_reach(make, precision)
            assert not found.fails or is_excused, (case, method, found.reason)


@each_precision
@each_maker
def test_no_spoiled_slope_and_no_refusal_passes(make, precision):
    rules = Rules(PRECISIONS[precision])
    for case in problems(make, precision):
        truth = Truth(case)
        spoiled = [numbers(with_first_slope_times(k, case)) for k in (0, 0.95, 1.01, 1.09)]
        flat = spoiled[0].coefficients
        refusals = [Answer("error", "not implemented"), numbers([flat[0], None, *flat[2:]])]
        for given in (*spoiled, *refusals):
            assert judge(truth, given, rules).fails, (case, given)


def test_mistakes_beside_a_timestamp_fail():
    case = own_case(structured.clock_beside_a_temperature, 1, 200, "float64")
    x, y, weights = case.x, case.y, [1.0 + i % 5 for i in range(200)]
    assert_least_squares(x, y, householder(x, y, True, weights), weights=weights)
    with pytest.raises(AssertionError):
        assert_least_squares(x, y, householder(x, y, True), weights=weights)
    with pytest.raises(AssertionError):
        assert_least_squares(x, y, householder(x[::2], y[::2], True))


def test_poor_statistics_of_a_timestamp_fail():
    case = own_case(structured.clock_as_the_target, 1, 31, "float64")
    right = answer(exact, case)
    w, errors = right.coefficients, right.statistics["standard_errors"]
    normal = [(v - 1.96 * error, v + 1.96 * error) for v, error in zip(w, errors)]
    for precision in PRECISIONS:
        for key, value in [("r_squared", 1.0005), ("confidence_intervals", normal)]:
            with pytest.raises(AssertionError, match=key):
                assert_least_squares(case.x, case.y, w, precision=precision, **{key: value})


@pytest.mark.parametrize("min_digits", [None, 6])
def test_a_slope_5_percent_off_fails_on_20_000_years_in_float32(min_digits):
    case = own_case(structured.years, 0, 20_000, "float32")
    w = with_first_slope_times(1.05, case)
    with pytest.raises(AssertionError):
        assert_least_squares(case.x, case.y, w, precision="float32", min_digits=min_digits)


def test_the_example_adapter_passes_on_two_long_groups():
    case = structured.two_long_groups()
    assert_least_squares(case.x, case.y, householder(case.x, case.y, True))


def test_a_weak_answer_passes_only_with_the_digits_that_the_failure_names():
    case = own_case(structured.clock_beside_a_temperature, 0, 31, "float64")
    w = methods.solver(methods.normal_equations)(case.x, case.y, True, None)
    with pytest.raises(AssertionError, match="is weak") as failure:
        assert_least_squares(case.x, case.y, w)
    digits = int(re.search(r"min_digits=(\d+)", str(failure.value))[1])
    true = Oracle(case.x, case.y, True, None).w
    assert 10 ** -(digits + 1) < max(abs(v / t - 1) for v, t in zip(w, true)) <= 10**-digits
    assert_least_squares(case.x, case.y, w, min_digits=digits)
    with pytest.raises(AssertionError):
        assert_least_squares(case.x, case.y, w, min_digits=digits + 1)


def test_a_refusal_passes_only_for_dependent_columns():
    y = [1, 2, 4, 3]
    assert_least_squares([[1, 2], [2, 4], [3, 6], [5, 10]], y, None)
    nearly = [[1, 2], [2, 4], [3, 6], [5, 10 + 1e-14]]
    with pytest.raises(AssertionError, match="unjudged"):
        assert_least_squares(nearly, y, None)
    assert_least_squares(nearly, y, None, allow_unjudged=True)


def clock_with_a_small_term(rows):
    x = [[i, 20 + 7 * i % 11] for i in range(rows)]
    return x, [1.7e12 + 1000 * i + t / 2 + (13 * i % 17 - 8) / 50 for i, t in x], "float64"


def pay_with_a_small_term(rows):
    x = [[100 * (37 * i % 1000), i % 2] for i in range(rows)]
    return x, [a + 20 * b + 13 * i % 17 - 8 for i, (a, b) in enumerate(x)], "float32"


@pytest.mark.parametrize("make", [clock_with_a_small_term, pay_with_a_small_term])
def test_a_clear_term_counts_although_it_is_small_beside_another(make):
    x, y, precision = make(5000)
    w = [float(value) for value in Oracle(x, y, True, None).w]
    assert_least_squares(x, y, w, precision=precision)
    mean = sum(row[1] for row in x) / len(x)
    for factor in (0, 1.09):
        spoiled = [w[0] + (1 - factor) * w[2] * mean, w[1], factor * w[2]]
        with pytest.raises(AssertionError):
            assert_least_squares(x, y, spoiled, precision=precision)
    for key, values in [("standard_errors", [0, 0, 0]), ("p_values", [0, 0, 1])]:
        with pytest.raises(AssertionError, match=key):
            assert_least_squares(x, y, w, precision=precision, **{key: values})
