"""Reading a line backwards, against R's chemCal and the analysts' own formula."""

import csv
import io
from fractions import Fraction

import pytest

from purereg import Fit, PureregError, fit, fit_formula, textbook

from ..support import Oracle, inner, is_nearest_root

# Massart et al., Handbook of Chemometrics and Qualimetrics (1997).
X, Y = [0, 10, 20, 30, 40, 50], [4.0, 21.2, 44.6, 61.8, 78.0, 105.2]
WEIGHTS = [4, 3, 2, 1, 0.5, 0.25]
STANDARDS = "x,y,v\n" + "".join(f"{x},{y},{v}\n" for x, y, v in zip(X, Y, WEIGHTS))
DATA = {"x": X, "y": Y, "v": WEIGHTS, "g": list("ababab")}

both = pytest.mark.parametrize("solve", [fit, textbook.reference])


@both
@pytest.mark.parametrize(
    ("signals", "estimate", "error", "reach"),
    [(15, 6.09381, 1.767278, 4.906751), ([90] * 5, 43.93983, 1.141204, 3.168489)],
)
def test_the_readings_of_chemcal(solve, signals, estimate, error, reach):
    found = solve(X, Y).inverse_predict(signals)
    assert found.estimate == pytest.approx(estimate, abs=5e-6)
    own = found.standard_error, found.upper - found.estimate, found.estimate - found.lower
    assert own == pytest.approx((error, reach, reach), abs=5e-7)


@both
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("sign", [1, -1])
def test_weights_and_replicates_are_correctly_rounded(solve, intercept, sign):
    x = [sign * value for value in X]
    truth = Oracle([[value] for value in x], Y, intercept, WEIGHTS)
    slope, total = truth.w[-1], sum(truth.weights)
    estimate = (Fraction(61, 2) - truth.w[0] * intercept) / slope
    centre = inner(truth.weights, x) / total * intercept
    spread = inner(truth.weights, [(value - centre) ** 2 for value in x])
    shares = Fraction(1, 3 * 2) + intercept / total + (estimate - centre) ** 2 / spread
    found = solve(x, Y, intercept, WEIGHTS).inverse_predict([30, 31], weight=3)
    assert found.estimate == float(estimate)
    assert is_nearest_root(found.standard_error, truth.rss / truth.df * shares / slope**2)


@pytest.mark.parametrize("options", [{"errors": "hc3"}, {"cluster": list("abcabc")}], ids=str)
def test_robust_errors_are_those_of_a_prediction_over_the_slope(options):
    result = fit(X, Y).robust(X, Y, **options)
    found = result.inverse_predict(15, level=0.9)
    (forwards,) = result.predict_intervals([found.estimate], "prediction", 0.9)
    width = (forwards.upper - forwards.lower) / result.slopes[0]
    assert found.upper - found.lower == pytest.approx(width)
    assert "an inverse prediction" in result.verify(X, Y, cluster=options.get("cluster"))


def test_weights_of_x_or_y_are_taken_at_the_sample(tmp_path):
    fit_formula("y ~ x", DATA, "1/(x + 1)^2").save(tmp_path / "line.json")
    by_x, by_y = Fit.load(tmp_path / "line.json"), fit_formula("y ~ x", DATA, "1/y")
    found = by_x.inverse_predict([15, 17])
    assert found == pytest.approx(by_x.inverse_predict([15, 17], 1 / (found.estimate + 1) ** 2))
    assert by_y.inverse_predict([15, 17]) == by_y.inverse_predict([15, 17], weight=1 / 16)
    with pytest.raises(PureregError, match="weight 1/y: division by 0"):
        by_y.inverse_predict(0)


def test_a_perfect_line_leaves_no_doubt():
    assert fit([1, 2, 3], [3, 5, 7]).inverse_predict(4) == (1.5, 0, 1.5, 1.5)


@pytest.mark.parametrize(
    "formula", ["y ~ x + v", "y ~ x^2", "y ~ sqrt(x)", "log(y) ~ x", "y ~ g", "y ~ 1", "y ~ x:v"]
)
def test_other_models_are_refused(formula):
    with pytest.raises(PureregError, match="needs a straight line"):
        fit_formula(formula, DATA).inverse_predict(15)


@both
def test_the_slope_must_be_told_from_zero_at_the_level_asked(solve):
    result = solve([1, 2, 4], [2, 3, 8])  # The slope's p is 0.113.
    assert result.inverse_predict(3, level=0.88).estimate == 49 / 29
    with pytest.raises(PureregError, match=r"cannot be told from 0 at the level 0\.89"):
        result.inverse_predict(3, level=0.89)


@both
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda solve: solve(X, Y).inverse_predict([]), "no signals"),
        (lambda solve: solve(X, Y).inverse_predict([1, float("nan")]), "a signal: NaN"),
        (lambda solve: solve(X, Y).inverse_predict("15"), "a signal: '15' is text"),
        (lambda solve: solve(X, Y).inverse_predict(15, 0), "above 0, not 0"),
        (lambda solve: solve(X, Y).inverse_predict(15, [1]), "the weight: .* not a number"),
        (lambda solve: solve(X, Y).inverse_predict(15, level=95), "between 0 and 1"),
        (lambda solve: solve(X, Y, True, WEIGHTS).inverse_predict(15), "sample's weight too"),
        (lambda solve: solve([1, 2], [1, 2]).inverse_predict(1), "no residual degrees"),
        (lambda solve: solve([1, 2, 3], [5, 5, 5]).inverse_predict(5), "told from 0"),
        (lambda _: fit([1, 1, 1], Y[:3], dependent="min-norm").inverse_predict(5), "told from 0"),
    ],
)
def test_bad_input_is_refused(solve, call, message):
    with pytest.raises(PureregError, match=message):
        call(solve)


def test_the_command_reads_each_row_as_one_signal(cli, write, tmp_path):
    model, samples = tmp_path / "line.json", write("name,y\na,15\nb,\n", "samples.csv")
    cli("fit", write(STANDARDS), "--formula", "y ~ x", "--save", model)
    header, read, gap = csv.reader(io.StringIO(cli("predict", model, samples, "--inverse").out))
    assert header == ["name", "y", "estimate", "standard_error", "lower", "upper"]
    expected = [6.09381, 1.767278, 6.09381 - 4.906751, 6.09381 + 4.906751]
    assert list(map(float, read[2:])) == pytest.approx(expected, abs=5e-6)
    assert gap == ["b", "", "", "", "", ""]
    assert "no effect" in cli("predict", model, samples, "--inverse", "--diagnostics").refusal


def test_the_command_takes_weights_from_their_column(cli, write, tmp_path):
    model = tmp_path / "line.json"
    cli("fit", write(STANDARDS), "--formula", "y ~ x", "--weights", "v", "--save", model)
    out = cli("predict", model, write("y,v\n15,3\n"), "--inverse", "--level", 0.9).out
    expected = textbook.reference(X, Y, True, WEIGHTS).inverse_predict(15, 3, 0.9)
    assert list(map(float, out.splitlines()[1].split(",")[2:])) == pytest.approx(expected)
    assert "weights too" in cli("predict", model, write("y\n15\n"), "--inverse").refusal
    refusal = cli("predict", model, write("y,v\n15,3\n15,0\n"), "--inverse").refusal
    assert "line 3: the sample's weight must be above 0" in refusal
