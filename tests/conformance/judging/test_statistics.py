"""The verdicts on statistics."""

import math

import pytest

from purereg.conformance.reports.diagnosis.causes import likely_causes
from purereg.testing import assert_least_squares, cases

from ...candidates import answer, exact, truths
from ..support import judgement_of, numbers, verdict

# By hand, for hand/five-points: Σr² = 2.4, Σ(y − ȳ)² = 6, Σ(x − x̄)² = 10 and σ² = 0.8.
ERRORS = (0.88**0.5, 0.08**0.5)
T = (2.2 / ERRORS[0], 0.6 / ERRORS[1])
# Student's t with 3 degrees of freedom has a closed form.
P = tuple(1 - 2 / math.pi * (math.atan(t / 3**0.5) + 3**0.5 * t / (3 + t * t)) for t in T)


def intervals(reach):
    return tuple(w + side * reach * e for w, e in zip((2.2, 0.6), ERRORS) for side in (-1, 1))


@pytest.mark.parametrize(
    ("statistics", "expected"),
    [
        ({"standard_errors": (0.88**0.5, 0.08**0.5), "r_squared": 0.6, "residual_df": 3}, "exact"),
        ({"standard_errors": (0.528**0.5, 0.048**0.5)}, "wrong"),
        ({"standard_errors": (0.88**0.5, -(0.08**0.5))}, "wrong"),
        ({"standard_errors": (0.88**0.5, 0.08**0.5 + 1e-9)}, "wrong"),
        ({"standard_errors": (0.88**0.5, math.nan)}, "wrong"),
        ({"standard_errors": (0.08**0.5,)}, "wrong"),
        ({"r_squared": 0.6 + 1e-9}, "wrong"),
        ({"r_squared": math.nan}, "wrong"),
        ({"residual_df": 4}, "wrong"),
        ({"t_values": T}, "exact"),
        ({"t_values": (T[0], -T[1])}, "wrong"),
        ({"t_values": (T[0], T[1] + 1e-9)}, "wrong"),
        ({"p_values": P}, "exact"),
        ({"p_values": (P[0], P[1] / 2)}, "wrong"),
        ({"p_values": tuple(math.erfc(t / 2**0.5) for t in T)}, "wrong"),
        ({"confidence_intervals": intervals(3.182446305283709)}, "exact"),
        ({"confidence_intervals": intervals(3.1824)}, "wrong"),
        ({"confidence_intervals": intervals(1.96)}, "wrong"),
        ({"confidence_intervals": intervals(-3.182446305283709)}, "wrong"),
        ({"predictions": (2.8, 3.4, 4.0, 4.6, 5.2)}, "exact"),
        ({"predictions": (2.8, 3.4, 4.0, 4.6, 5.2 + 1e-9)}, "wrong"),
        ({"predictions": (2.8, 3.4, 4.0, 4.6, math.inf)}, "wrong"),
        ({"predictions": (2.8, 3.4, 4.0, 4.6)}, "wrong"),
    ],
)
def test_statistics(statistics, expected):
    assert verdict("hand/five-points", numbers([2.2, 0.6], **statistics)) == expected


def test_a_standard_error_from_cancelled_sums_is_weak_and_an_undefined_one_is_free():
    assert verdict("perfect/line", numbers([1, 2], standard_errors=(1e-7, 1e-8))) == "weak"
    assert verdict("perfect/line", numbers([1, 2], standard_errors=(1e-3, 1e-3))) == "wrong"
    assert verdict("perfect/two-points", numbers([-1, 3], standard_errors=(0, math.nan))) == "exact"
    assert verdict("perfect/constant-y", numbers([7, 0], r_squared=math.nan)) == "exact"


@pytest.mark.parametrize("key", exact([[1], [2], [4]], [2, 3, 8], True, None).statistics)
def test_null_for_a_defined_statistic_is_wrong(key):
    case = truths()["hand/five-points"].case
    right = answer(exact, case)
    for nulls in [(None,), (None, *right.statistics[key][1:])]:
        found = judgement_of(case.id, right._replace(statistics={key: nulls}))
        assert (found.verdict, key in found.reason, "null" in found.reason) == ("wrong", True, True)


def test_null_for_an_undefined_statistic_is_right():
    nulls = dict.fromkeys(("standard_errors", "t_values", "confidence_intervals"), (None,))
    assert verdict("perfect/two-points", numbers([-1, 3], **nulls)) == "exact"
    assert verdict("perfect/line", numbers([1, 2], t_values=(None, 1e15))) == "exact"
    assert verdict("perfect/line", numbers([1, 2], t_values=(None, 3.0))) == "wrong"


def test_a_p_value_lost_in_one_minus_the_distribution_is_weak():
    case = truths()["ordinary/1025-by-1"].case
    right = answer(exact, case)
    assert 0 < max(right.statistics["p_values"]) < 1e-100
    assert verdict(case.id, numbers(right.coefficients, p_values=(0.0, 0.0))) == "weak"
    assert verdict(case.id, numbers(right.coefficients, p_values=(0.0, 1e-9))) == "wrong"


def test_a_row_of_weight_0_has_its_prediction_judged():
    right = answer(exact, truths()["weights/first-zero"].case)
    given = numbers(right.coefficients, predictions=(0.0, *right.statistics["predictions"][1:]))
    assert verdict("weights/first-zero", given) == "wrong"


def test_with_dependent_columns_only_determined_standard_errors_are_judged():
    # The third column repeats the first, so the intercept and the second slope are determined.
    case = truths()["dependent/copy"].case
    plane = answer(exact, case.with_columns([0, 1]))
    (w0, w1, w2), (e0, e1, e2) = plane.coefficients, plane.statistics["standard_errors"]
    shared, aliased = [w0, w1 / 2, w2, w1 / 2], [w0, w1, w2, None]
    for w, errors, is_right in [
        (shared, (e0, 99.0, e2, None), True),
        (shared, (e0, 99.0, 2 * e2, None), False),
        (aliased, (e0, e1, e2, None), True),
        (aliased, (e0, 99.0, e2, None), False),
    ]:
        assert (verdict(case.id, numbers(w, standard_errors=errors)) != "wrong") == is_right


@pytest.mark.parametrize("key", ["standard_errors", "t_values", "confidence_intervals"])
def test_a_statistic_a_fifth_too_large_never_passes_on_hard_cases(key):
    for case in cases("offset", "scale", "weights/one-heavy", "ladder/pair-*-large-residual"):
        if case.id.endswith("on-a-line"):
            continue  # With no residual, these statistics have no digits.
        right = answer(exact, case)
        too_large = tuple(1.2 * value for value in right.statistics[key])
        found = judgement_of(case.id, right._replace(statistics={key: too_large}))
        assert found.verdict in ("wrong", "unjudged"), case
        assert found.verdict == "wrong" or not found.allowances.must_solve, case
        assert likely_causes([found]) == {}


@pytest.mark.parametrize(
    ("name", "statistics"),
    [
        ("dependent/vertical", {"standard_errors": (-5.0, 1.0)}),
        ("dependent/vertical", {"p_values": (0.5, 1.5)}),
        ("dependent/vertical", {"p_values": (-0.1, 0.5)}),
        ("dependent/vertical", {"confidence_intervals": (0.0, 1.0, 3.0, 2.0)}),
        ("perfect/constant-y", {"r_squared": 2.0}),
        ("perfect/line", {"standard_errors": (-1e-17, 0.0)}),
        ("ladder/line-12-large-residual", {"standard_errors": (-1.0, -1.0)}),
    ],
)
def test_no_statistic_may_lie_outside_its_range_even_where_it_is_undefined(name, statistics):
    found = judgement_of(name, numbers(truths()[name].fit.coefficients, **statistics))
    assert (found.verdict, found.statistic) == ("wrong", *statistics)


def test_a_share_may_round_to_just_beyond_its_range():
    assert verdict("perfect/line", numbers([1, 2], r_squared=1 + 2**-52)) == "exact"


@pytest.mark.parametrize("weight", [1e-30, 1e-300, 0])
def test_a_row_of_tiny_weight_has_its_prediction_judged(weight):
    x, y, weights = [1, 2, 3, 4], [3, 5, 7, 0], [1, 1, 1, weight]
    assert_least_squares(x, y, [1, 2], weights=weights, predictions=[3, 5, 7, 9 + 1e-14])
    for last in (-1e9, 9.001):
        with pytest.raises(AssertionError, match=r"(?s)is wrong.*predictions\[3\]"):
            assert_least_squares(x, y, [1, 2], weights=weights, predictions=[3, 5, 7, last])


def test_a_row_that_the_data_leave_open_must_follow_the_answers_own_coefficients():
    # Only rows with x = 1 have weight, and their mean is 11/4. The last row has x = 4.
    for slope, last, expected in [(0, 2.75, "exact"), (1, 5.75, "exact"), (1, 2.75, "wrong")]:
        given = numbers([2.75 - slope, slope], predictions=(2.75, 2.75, 2.75, last))
        assert verdict("dependent/by-weights", given) == expected


def test_the_digits_that_are_asked_for_hold_for_statistics_too():
    given = numbers([2.2, 0.6], standard_errors=(0.93808, 0.28284))
    assert verdict("hand/five-points", given, min_digits=4) == "weak"
    assert verdict("hand/five-points", given, min_digits=7) == "wrong"
