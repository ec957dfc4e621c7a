"""purereg.testing, as a user's test suite calls it."""

import math
import random
from contextlib import suppress
from fractions import Fraction

import pytest

from purereg import PureregError, fit
from purereg.conformance.cases.precision import PRECISIONS
from purereg.testing import assert_least_squares, cases

from .candidates import exact, householder
from .conformance.support import W
from .support import EXTREME_KINDS, problem


@pytest.mark.parametrize("case", cases("hand", "weights", solvable=True), ids=str)
def test_the_cases_parametrize(case):
    w = householder(case.x, case.y, case.intercept, case.weights)
    assert_least_squares(case.x, case.y, w, case.intercept, case.weights, strict=True)
    with pytest.raises(AssertionError):
        assert_least_squares(case.x, case.y, [v + 1e-6 for v in w], case.intercept, case.weights)


@pytest.mark.parametrize("precision", PRECISIONS)
def test_the_correctly_rounded_answer_passes_however_hard_the_case(precision):
    for case in cases("ladder/*-14-*", "polynomial", "dependent", precision=precision):
        result = fit(case.x, case.y, case.intercept, case.weights, dependent="drop", tolerance=0)
        w = map(PRECISIONS[precision].round, result.exact_coefficients)
        assert_least_squares(
            case.x, case.y, w, case.intercept, case.weights, precision=precision, strict=True
        )


def test_the_assertion_teaches():
    x, y = {"hours": [1, 2, Fraction(4)]}, (2, 3, 8)
    with pytest.raises(AssertionError) as failure:
        assert_least_squares(x, y, W[::-1])
    for part in ("wrong", "intercept is last", "[-0.5, 2.0714285714285716]", "digits"):
        assert part in str(failure.value)
    with pytest.raises(AssertionError, match="refused"):
        assert_least_squares(x, y, None)
    assert_least_squares([2, 2, 2], y, None)
    with pytest.raises(PureregError, match="row 1"):
        assert_least_squares([1, math.nan, 4], y, W)
    with pytest.raises(PureregError, match="float64 or float32"):
        cases(precision="half")


def test_an_unjudged_answer_passes_only_on_request():
    (case,) = cases("ladder/pair-12-large-residual")
    w = householder(case.x, case.y, True)
    with pytest.raises(AssertionError, match=r"(?s)is unjudged.*allow_unjudged"):
        assert_least_squares(case.x, case.y, w)
    assert_least_squares(case.x, case.y, w, allow_unjudged=True)
    with pytest.raises(AssertionError, match="is wrong"):
        assert_least_squares([1, 2, 4], [2, 3, 8], [0, 0], allow_unjudged=True)


def test_each_statistic_reaches_the_judge():
    x, y = [[1], [2], [3], [4], [5]], [2, 4, 5, 4, 5]
    right = dict(exact(x, y, True, None).statistics)
    ends = right["confidence_intervals"]
    right.update(confidence_intervals=[ends[:2], ends[2:]], r_squared=0.6, residual_df=3)
    assert_least_squares(x, y, [2.2, 0.6], **right)
    for key, value in right.items():
        bad = value[::-1] if isinstance(value, (list, tuple)) else value + 1
        with pytest.raises(AssertionError, match=key):
            assert_least_squares(x, y, [2.2, 0.6], **{**right, key: bad})


def test_none_is_an_aliased_coefficient():
    assert_least_squares([2, 2, 2], [2, 3, 7], [4, None])
    with pytest.raises(AssertionError, match="independent column"):
        assert_least_squares([1, 2, 4], [2, 3, 7], [4, None])


def test_wild_data_and_wild_answers_get_a_verdict():
    wild = [0.0, None, 1.0, -1.7e308, 5e-324, 1e-300, math.inf, math.nan]
    verdicts = 0
    for seed in range(100):
        r, (x, y) = random.Random(seed), problem(seed, EXTREME_KINDS, most_columns=2)
        x, y = [list(map(float, row)) for row in x], list(map(float, y))
        if seed % 5 == 0:
            x = [[row[0], *row] for row in x]
        weights = [r.choice([0, 1, 1e-200, 1e200]) for _ in y] if seed % 3 == 0 else None
        with suppress(PureregError):  # No float holds the solution, or no row has weight.
            result = fit(x, y, weights=weights, dependent="drop", tolerance=0)
            assert_least_squares(x, y, result.coefficients, weights=weights)
            w = [r.choice(wild) if r.random() < 0.2 else v for v in result.coefficients]
            key = r.choice(["standard_errors", "t_values", "p_values", "predictions"])
            given = {key: r.choices(wild, k=len(y if key == "predictions" else w))}
            given["confidence_intervals"] = [r.choices(wild, k=2) for _ in w]
            given["r_squared"] = r.choice(wild)
            precision = r.choice(["float32", "float64"])
            with pytest.raises(AssertionError, match="the answer is"):
                assert_least_squares(
                    x, y, w, True, weights, precision=precision, residual_df=-1, **given
                )
            verdicts += 1
    assert verdicts > 80
