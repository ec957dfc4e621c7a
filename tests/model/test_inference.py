import math
import random
from fractions import Fraction

import pytest

from purereg import PureregError, fit
from purereg.textbook.distributions import f_tail, t_quantile, t_two_sided

from ..support import Oracle, inner, is_nearest_root, problem, to_float

X, Y = [1, 2, 4], [2, 3, 8]


def fitted(seed):
    r = random.Random(seed)
    x, y = problem(seed, most_columns=3)
    if seed % 5 == 0:
        y = [Fraction(v) * 10**200 for v in y]  # Squares overflow a float.
    weights = [0, *(r.choice([1, 0.25, 3.7]) for _ in y[1:])] if seed % 2 else None
    return x, y, weights, fit(x, y, seed % 3 > 0, weights), Oracle(x, y, seed % 3 > 0, weights)


@pytest.mark.parametrize("seed", range(30))
def test_statistics_are_correctly_rounded(seed):
    *_, result, truth = fitted(seed)
    inverse, variance = truth.inverse(), truth.rss / truth.df
    slopes, explained = len(result.slopes), truth.tss - truth.rss
    for j, w in enumerate(truth.w):
        assert is_nearest_root(result.standard_errors[j], variance * inverse[j][j])
        assert is_nearest_root(result.t_values[j], w * w / (variance * inverse[j][j]))
        assert (result.t_values[j] > 0) == (w > 0)
        assert result.covariance[j] == tuple(to_float(variance * v) for v in inverse[j])
    assert is_nearest_root(result.residual_standard_error, variance)
    assert result.r_squared == float(explained / truth.tss)
    assert result.adjusted_r_squared == float(1 - variance / truth.tss * (truth.df + slopes))
    assert result.f_statistic == float(explained / slopes / variance)
    assert result.anova == (*map(to_float, (explained, truth.rss, truth.tss)), slopes, truth.df)


@pytest.mark.parametrize("seed", range(20))
def test_diagnostics_are_correctly_rounded(seed):
    x, y, weights, result, truth = fitted(seed)
    leverage = [w * inner(row, truth.solve(row)) for row, w in zip(truth.x, truth.weights)]
    squares = [
        w * r * r / (truth.rss / truth.df * (1 - h))
        for r, w, h in zip(truth.residuals, truth.weights, leverage)
    ]
    assert result.residuals(x, y) == list(map(float, truth.residuals))
    assert result.leverage(x, weights) == list(map(float, leverage))
    assert all(map(is_nearest_root, result.standardised_residuals(x, y, weights), squares))
    cook = [float(s * h / (1 - h) / len(truth.w)) for s, h in zip(squares, leverage)]
    assert result.cooks_distance(x, y, weights) == cook


@pytest.mark.parametrize("seed", [1, 2, 4, 7, 9, 12])
def test_variance_inflation_by_its_definition(seed):
    r = random.Random(seed)
    x, intercept = [[r.random() + k for _ in range(3)] for k in range(8)], seed % 3 > 0
    for j, factor in enumerate(fit(x, range(8), intercept).variance_inflation_factors):
        others = Oracle([row[:j] + row[j + 1 :] for row in x], [row[j] for row in x], intercept)
        assert factor == float(others.tss / others.rss)


def test_orthogonal_columns_have_exactly_zero_covariance():
    result = fit([[-1, -3], [1, -3], [-1, 3], [1, 3], [0, 0]], [1, 3, 2, 7, 0])
    assert [result.covariance[i][j] for i, j in [(0, 1), (0, 2), (1, 2)]] == [0, 0, 0]


@pytest.mark.parametrize("scale", [1, Fraction(1, 10**600), 10**300])
def test_likelihood_by_its_definition(scale):
    weights = [2, 0.5, 3]
    truth = Oracle([[v] for v in X], Y, weights=weights)
    variance = float(truth.rss / 3)
    expected = sum(
        -math.log(2 * math.pi * variance / w) / 2 - w * float(r * r) / (2 * variance)
        for r, w in zip(truth.residuals, weights)
    ) - 3 * (math.log(Fraction(scale).numerator) - math.log(Fraction(scale).denominator))
    result = fit(X, [v * scale for v in Y], weights=[Fraction(w) * scale for w in weights])
    assert result.log_likelihood == pytest.approx(expected, rel=1e-12)
    assert result.aic == pytest.approx(6 - 2 * expected, rel=1e-12)
    assert result.bic == pytest.approx(3 * math.log(3) - 2 * expected, rel=1e-12)


def test_intervals_by_hand():
    """σ² = 9/14, and with one degree of freedom the 75% quantile of t is 1."""
    result, error = fit(X, Y), math.sqrt(27) / 14
    assert result.confidence_intervals(0.5)[1] == pytest.approx((29 / 14 - error, 29 / 14 + error))
    for kind, spread in [("confidence", 5), ("prediction", 6)]:
        reach = math.sqrt(9 / 14 * spread)
        (found,) = result.predict_intervals([7], kind, 0.5)
        assert found == pytest.approx((14, 14 - reach, 14 + reach), rel=1e-15)
    (found,) = result.predict_intervals([7], "prediction", 0.5, weights=[0.25])
    assert found.upper == pytest.approx(14 + math.sqrt(9 / 14 * 9))


def test_with_no_degrees_of_freedom():
    result = fit([1, 4], [2, 11])
    undefined = ["standard_errors", "t_values", "p_values", "adjusted_r_squared", "f_statistic"]
    undefined += ["f_p_value", "residual_standard_error", "covariance"]
    assert (
        {getattr(result, name) for name in undefined} == {result.confidence_intervals()} == {None}
    )
    assert (result.leverage([1]), result.cooks_distance([1], [2])) == ([1], [None])
    assert "No residual degrees of freedom" in result.summary()
    with pytest.raises(PureregError, match="no residual degrees of freedom"):
        result.predict_intervals([2])


def test_a_perfect_fit():
    result = fit(X, [-3, -6, -12])
    assert (result.t_values, result.p_values) == ((None, -math.inf), (None, 0))
    assert (result.f_statistic, result.f_p_value, result.aic) == (math.inf, 0, -math.inf)
    assert result.to_dict()["t_values"] == [None, None]
    assert "A perfect fit" in result.summary()


def test_a_constant_target():
    result = fit(X, [0.1] * 3)
    assert (result.r_squared, result.adjusted_r_squared, result.f_statistic) == (None,) * 3
    assert "R² and F are undefined: y is constant" in result.summary()


def test_a_row_with_full_leverage_has_no_standardised_residual():
    x, y = [0, 0, 0, 7], [1, 2, 3, 9]
    assert fit(x, y).standardised_residuals(x, y) == [-math.sqrt(1.5), 0, math.sqrt(1.5), None]


def test_predictions_match_columns_by_name():
    result = fit({"a": [1, 0, 0, 2], "b": [0, 1, 0, 2]}, [3, 4, 1, 11])
    assert (
        result.predict({"other": ["x"], "b": [10], "a": [1]}) == result.predict([[1, 10]]) == [33]
    )
    assert result.predict([]) == []


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda f: f.predict([[1, 2]]), "expected 1 columns"),
        (lambda f: f.predict({"b": [1]}), "no column 'a'"),
        (lambda f: f.predict([1, math.nan]), "column 'a', row 1: NaN"),
        (lambda f: f.predict([1e308]), "row 0: the prediction is beyond the float range"),
        (lambda f: f.predict(3), "must be a dense sequence"),
        (lambda f: f.residuals(X, [1]), "unequal lengths"),
        (lambda f: f.residuals(X, None), "y must be"),
        (lambda f: f.confidence_intervals(95), "level must lie between 0 and 1"),
        (lambda f: f.predict_intervals(X, "both"), "kind must be"),
        (lambda f: f.predict_intervals(X, "prediction"), "needs the rows' weights"),
        (lambda f: f.predict_intervals([1], "prediction", weights=[0]), "a weight above 0"),
        (lambda f: f.leverage(X), "needs the rows' weights"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(PureregError, match=message):
        attempt(fit({"a": X}, Y, weights=[1, 2, 1]))


@pytest.mark.parametrize("t", [1e-9, 0.3, 1, 7, 1e8, 1e140])
def test_distributions_with_closed_forms(t):
    def close(value):
        return pytest.approx(value, rel=1e-13, abs=0)

    assert t_two_sided(t, 1) == close(2 * math.atan2(1, t) / math.pi)
    assert t_two_sided(-t, 2) == close(2 / (2 + t * t + t * math.sqrt(2 + t * t)))
    assert f_tail(t, 2, 4) == close((1 + t / 2) ** -2)
    p = 1 / (2.5 + t)
    assert t_quantile(p, 1) == close(-1 / math.tan(math.pi * p))


def test_distributions_at_their_ends():
    assert (t_two_sided(0, 5), t_two_sided(math.inf, 5), f_tail(-1, 2, 3)) == (1, 0, 1)
    assert [t_quantile(p, 5) for p in (0, 0.5, 1)] == [-math.inf, 0, math.inf]
    for attempt in (
        lambda: t_quantile(2, 5),
        lambda: t_two_sided(1, 0),
        lambda: t_two_sided(math.nan, 1),
    ):
        with pytest.raises(PureregError):
            attempt()
