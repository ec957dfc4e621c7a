import math
import random
from fractions import Fraction

import pytest

from purereg import PureregError, fit
from purereg.data import pieces

from ..support import Oracle, inner, is_nearest_root, problem


def without(values, i):
    return values and [*values[:i], *values[i + 1 :]]


@pytest.mark.parametrize("seed", range(10))
def test_new_rows_by_the_definitions(seed):
    r = random.Random(seed)
    x, y = problem(seed, most_columns=2)
    result, w = fit(x[:-1], y[:-1], seed % 3 > 0), Oracle(x[:-1], y[:-1], seed % 3 > 0).w
    weights = [Fraction(r.randint(1, 9), 4) for _ in y] if seed % 2 else None
    new = Oracle(x, y, True, weights)
    residuals = [v - inner(row[-len(w) :], w) for row, v in zip(new.x, new.y)]
    squares, total = inner(new.weights, [e * e for e in residuals]), sum(new.weights)
    found = result.score(iter(x), iter(y), weights)
    assert is_nearest_root(found.rmse, squares / total)
    assert found.r_squared == float(1 - squares / new.tss)
    assert found.mae == pytest.approx(inner(new.weights, map(abs, residuals)) / total, rel=1e-15)
    assert (found.observations, found.leave_one_out_rmse) == (len(y), None)


@pytest.mark.parametrize("seed", range(10))
def test_leaving_one_out_equals_refitting(seed, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE_ROWS", 4)
    r = random.Random(seed)
    x, y = problem(seed, most_columns=2)
    weights = [r.choice([1, 0.25, 3]) for _ in y] if seed % 2 else None
    result, truth = fit(x, y, weights=weights), Oracle(x, y, weights=weights)
    refits = [
        Oracle(without(x, i), without(y, i), True, without(weights, i)) for i in range(len(y))
    ]
    misses = [v - inner(row, refit.w) for row, v, refit in zip(truth.x, truth.y, refits)]
    found = result.score(x, y, weights)
    squares = inner(truth.weights, [miss**2 for miss in misses]) / sum(truth.weights)
    assert found.leave_one_out_rmse == pytest.approx(math.sqrt(squares), rel=1e-15)
    pearson = [math.sqrt(w) * float(e) for w, e in zip(truth.weights, truth.residuals)]
    steps = sum((a - b) ** 2 for a, b in zip(pearson, pearson[1:]))
    assert found.durbin_watson == pytest.approx(steps / inner(pearson, pearson), rel=1e-14)
    backwards = result.score(x[::-1], y[::-1], weights and weights[::-1])
    assert backwards == found
    studentised = result.studentised_residuals(x, y, weights)
    for t, row, w, miss, refit in zip(studentised, truth.x, truth.weights, misses, refits):
        variance = refit.rss / refit.df * (1 / w + inner(row, refit.solve(row)))
        assert is_nearest_root(t, miss**2 / variance)
        assert (t > 0) == (miss > 0)


def test_what_is_undefined():
    x, y = [0, 0, 0, 7], [1, 1, 4, 9]
    assert fit(x, y).score(x, y).leave_one_out_rmse is None
    assert fit(x, y).studentised_residuals(x, y)[2:] == [math.inf, None]
    one = fit(x, y).score([0], [5])
    assert (one.rmse, one.mae, one.r_squared, one.durbin_watson) == (3, 3, None, None)
    with pytest.raises(PureregError, match="no rows"):
        fit(x, y).score([], [])
    with pytest.raises(PureregError, match="needs the rows' weights"):
        fit(x, y, weights=[1, 2, 1, 1]).score(x, y)
