"""The statistics of whole batches, and the errors of few clusters, against the specification."""

import random
from decimal import Decimal
from fractions import Fraction

import pytest

from purereg import fit
from purereg.model.rows import Rows
from purereg.textbook import reference

NUMBERS = {
    "floats": lambda r: r.gauss(0, 1),
    "ties": lambda r: r.randint(0, 2),
    "decimals": lambda r: Decimal(r.randint(-999, 999)) / 100,
    "timestamps": lambda r: 1.7e9 + r.uniform(0, 1e3),
    "all sizes": lambda r: r.gauss(0, 1) * 10.0 ** r.choice([-90, 0, 0, 0, 0, 90]),
}


def example(kind, seed, levels):
    """The last level has one row, whose leverage is 1."""
    r, number = random.Random(seed), NUMBERS[kind]
    codes = [k % (levels - 1) for k in range(2 * levels + 12)] + [levels - 1]
    x = [[number(r), number(r), *(int(code == k) for k in range(1, levels))] for code in codes]
    weights = [0] + [r.randint(1, 9) / 8 for _ in x[1:]] if seed % 2 else None
    return x, [number(r) for _ in x], weights


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("kind", "levels"), [*((kind, 3) for kind in NUMBERS), ("ties", 18), ("decimals", 18)]
)
def test_each_row_equals_the_reference(kind, levels, seed):
    x, y, weights = example(kind, seed, levels)
    own, true = fit(x, y, weights=weights), reference(x, y, weights=weights)
    # The last rows were not fitted, and their leverages are above 1.
    x, y = x + [[50 * value for value in row] for row in x[:2]], y + y[:2]
    weights = weights and [*weights, 1, 2]
    assert own.leverage(x, weights) == true.leverage(x, weights)
    for name in ("standardised_residuals", "studentised_residuals", "cooks_distance", "score"):
        assert getattr(own, name)(x, y, weights) == getattr(true, name)(x, y, weights)
    for interval in ("confidence", "prediction"):
        given = x[1:], interval, 0.9, weights and weights[1:]
        assert own.predict_intervals(*given) == true.predict_intervals(*given)


@pytest.mark.parametrize("clusters", [2, 5])
@pytest.mark.parametrize("seed", range(2))
def test_fewer_clusters_than_terms_equal_the_reference(seed, clusters):
    x, y, weights = example("decimals", seed, 6)
    labels = [k % clusters for k in range(len(y))]
    own, true = (
        way(x, y, weights=weights).robust(x, y, weights, cluster=labels) for way in (fit, reference)
    )
    assert own.standard_errors == true.standard_errors
    assert own.covariance == true.covariance
    assert own.predict_intervals(x) == true.predict_intervals(x)


@pytest.mark.parametrize("kind", NUMBERS)
@pytest.mark.parametrize(
    "robust", [{"errors": "hc1"}, {"newey_west": 2}, {"cluster": [1, 1, 2] * 6 + [3]}]
)
def test_robust_intervals_equal_the_reference(kind, robust):
    x, y, _ = example(kind, 0, 3)
    own, true = (way(x, y).robust(x, y, **robust) for way in (fit, reference))
    assert own.predict_intervals(x * 2) == true.predict_intervals(x * 2)


def test_a_clustered_error_that_is_rounding_noise_is_0_in_a_batch_too():
    x, y = [0, 1] * 10, [k * k / 7 for k in range(20)]
    found = fit(x, y).robust(x, y, cluster=x).predict_intervals(x)
    assert all(fitted == lower == upper for fitted, lower, upper in found)


@pytest.mark.parametrize("kind", ["floats", "decimals", "timestamps"])
def test_ordinary_rows_are_not_taken_one_at_a_time(kind, monkeypatch):
    r = random.Random(0)
    x, y = [NUMBERS[kind](r) for _ in range(50)], [r.gauss(0, 1) for _ in range(50)]
    monkeypatch.delattr(Rows, "row")
    assert all(fit(x, y).studentised_residuals(x, y))


@pytest.mark.parametrize("slope", [0.7, 2, Fraction(1, 3)], ids=["rounded", "perfect", "thirds"])
def test_the_rows_of_a_close_fit_equal_the_reference_and_are_not_taken_singly(slope, monkeypatch):
    r = random.Random(0)
    x = [0, *(r.randint(-999, 999) for _ in range(40))]
    y = [1 + slope * value for value in x]
    own, true = fit(x, y), reference(x, y)
    monkeypatch.delattr(Rows, "row")
    assert repr(own.residuals(x, y)) == repr(true.residuals(x, y))
    for name in ("standardised_residuals", "studentised_residuals", "cooks_distance", "score"):
        assert getattr(own, name)(x, y) == getattr(true, name)(x, y)


def test_a_prediction_that_underflows_is_a_zero_without_a_sign():
    line = fit([1, 2], [Fraction(1, 10**200), Fraction(2, 10**200)], intercept=False)
    assert repr(line.predict([-1e-200, 0])) == "[0.0, 0.0]"
