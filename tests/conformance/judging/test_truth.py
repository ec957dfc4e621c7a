"""The true answers, against Cramer's rule."""

import pytest

from purereg.conformance.judging.truth import Truth
from purereg.testing import cases

from ...support import Oracle
from ..support import numbers, verdict


def test_the_truth_is_that_of_cramers_rule():
    for case in cases("hand", "offset", "scale", "weights", "origin/[a-z]*"):
        w = Oracle(case.x, case.y, case.intercept, case.weights).w
        assert verdict(case.id, numbers(map(float, w))) == "exact"


@pytest.mark.parametrize("case", cases("weights/plane", "offset/both-12", "scale/mixed-4"), ids=str)
def test_the_solution_and_the_inverse_have_digits_to_spare(case):
    truth, oracle = Truth(case), Oracle(case.x, case.y, case.intercept, case.weights)
    assert all(abs(found / true - 1) < 1e-60 for found, true in zip(truth.w, oracle.w))
    for j, row in enumerate(oracle.inverse()):
        assert abs(truth.inverse[j][j] / row[j] - 1) < 1e-18
    assert abs(truth.residual_length**2 / oracle.rss - 1) < 1e-18
    assert abs(truth.target_spread**2 / oracle.tss - 1) < 1e-18
