"""Rows of extreme leverage or size, and results that are exactly 0."""

import random
from fractions import Fraction

import pytest

from purereg import fit, fit_formula

from ..support import Oracle, inner, is_nearest_root


@pytest.mark.parametrize("seed", range(12))
def test_a_far_row_has_a_studentised_residual(seed):
    r = random.Random(seed)
    x = [1, 2, 3, 4, 5, 6, 999999 * 10**seed]
    y = [r.gauss(0, 1) for _ in x]
    rows = [[v, v**2, v**3] for v in x]
    whole, without = Oracle(rows, y), Oracle(rows[:-1], y[:-1])
    found = fit(x, y, degree=3).studentised_residuals(x, y)[-1]
    assert is_nearest_root(found, (whole.rss - without.rss) / (without.rss / without.df))


def test_a_leverage_within_1e_308_of_1_is_scored():
    x, y = [1, 2, 3, 4, 5, 6, 1e160], [2, 1, 4, 3, 7, 5, 9]
    squares = 0
    for i in range(7):
        others = Oracle([[v] for v in x[:i] + x[i + 1 :]], y[:i] + y[i + 1 :])
        squares += (y[i] - inner(others.w, [1, Fraction(x[i])])) ** 2
    result = fit(x, y)
    assert abs(Fraction(result.score(x, y).leave_one_out_rmse) ** 2 * 7 / squares - 1) < 1e-15
    assert result.robust(x, y, errors="hc3").verify(x, y)


def test_groups_of_very_different_sizes_each_have_their_robust_error():
    data = {"g": list("aabb"), "y": [1e200, 3e200, 1e-200, 3e-200]}
    errors = fit_formula("y ~ g - 1", data).robust(data, errors="hc0").standard_errors
    assert errors == pytest.approx([1e200 / 2**0.5, 1e-200 / 2**0.5], rel=1e-15, abs=0)


def test_residuals_of_exactly_0_are_0_although_the_slope_has_no_end():
    assert fit([3, 6, 9], [1, 2, 3], intercept=False).residuals([3, 6, 9], [1, 2, 3]) == [0, 0, 0]
    data = {"g": list("aabb"), "x": [3, 6, 7, 14], "y": [1, 2, 1, 2]}
    assert fit_formula("y ~ x:g - 1", data).residuals(data) == [0] * 4
    assert fit([1, 4, 7], [1, 2, 3]).predict([-2, -2]) == [0, 0]
