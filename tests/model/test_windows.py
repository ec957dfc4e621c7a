"""Subtracting moments, and carrying on from a fit's."""

import json
import random
from decimal import Decimal

import pytest

from purereg import Fit, Moments, PureregError, compare, fit, fit_file, fit_formula
from purereg.micro import Regression
from purereg.table import read_table

from ..support import ROOT, Oracle

X, Y = [1, 2, 4], [2, 3, 8]


@pytest.mark.parametrize("seed", range(4))
def test_a_window_is_always_a_fresh_fit_of_its_rows(seed):
    r = random.Random(seed)
    rows = [
        {"x": r.randint(1, 99), "g": "bc"[k % 2], "w": 1, "y": r.gauss(0, 1)} for k in range(30)
    ]
    # All that could leave a trace: an outlier, a baseline, a rounded value, and weights.
    rows[3]["y"], rows[5]["g"], rows[7]["x"], rows[9]["w"], rows[11]["w"] = 1e12, "a", 0.1, 0.3, 0
    formula, size = "y ~ poly(x, 2) + g", 9

    def moments(part):
        return Moments.from_formula(formula, "w").update(part)

    window = moments(rows[:size])
    for start in range(1, len(rows) - size):
        window = window.update([rows[start + size - 1]]) - moments([rows[start - 1]])
        inside = rows[start : start + size]
        assert window == moments(inside)
        assert window.fit().summary() == fit_formula(formula, inside, "w").summary()
    design = [[row["x"], row["x"] ** 2, row["g"] == "c"] for row in inside]
    assert list(window.fit().exact_coefficients) == Oracle(design, [row["y"] for row in inside]).w


def test_a_window_can_empty_and_fill_again():
    empty = Moments().update(X, Y) - Moments().update(X, Y) - Moments()
    with pytest.raises(PureregError, match="no rows"):
        empty.fit()
    assert empty.update([0, 1], [5, 7]).fit().coefficients == (5, 2)


@pytest.mark.parametrize(
    ("x", "y", "weights"),
    [
        ([1, 2, 4, 4], [2, 3, 8, 8], None),
        ([9], [1], None),
        ([2], [3.5], None),
        ([1, 2], [3, 2], None),
        (X, [2, 3, 7], None),
        ([1], [2], [0]),
        ([1], [2], [0.5]),
    ],
)
def test_a_subtraction_that_no_rows_could_give_is_refused(x, y, weights):
    with pytest.raises(PureregError, match="never added"):
        Moments().update(X, Y) - Moments().update(x, y, weights)


def test_other_refusals():
    groups = Moments().update({"g": list("aabb")}, [1, 2, 3, 4])
    with pytest.raises(PureregError, match="never added"):
        groups - Moments().update({"g": ["c"]}, [2])
    with pytest.raises(PureregError, match="never added"):
        Moments() - groups
    with pytest.raises(PureregError, match="cannot subtract moments of different columns"):
        groups - Moments().update(X, Y)


def test_a_loaded_model_takes_more_rows(tmp_path):
    data = {"x": [1, 2, 4, 7], "g": list("uvuv"), "y": [2, 3, 8, 9]}
    more = {"x": [3, 5], "g": ["a", "u"], "y": [1, 6]}
    fit_formula("log(y) ~ x + g", data, "1/x").save(tmp_path / "m")
    loaded = Fit.load(tmp_path / "m")
    whole = fit_formula("log(y) ~ x + g", {key: data[key] + more[key] for key in data}, "1/x")
    assert loaded.moments.update(more).fit().summary() == whole.summary()
    assert loaded.observations == 4


def test_rows_can_leave_a_version_1_model():
    a, y = [1.5, 2, 4, 7, 3, 9, 5.25, 6], [2, 3, 8, 1, 5, 4, 9, 7.5]
    weights = [1, 2, 0.5, 0, 3, 1, 1, 4]
    stored = Fit.load(ROOT / "tests" / "stored" / "models-version-1" / "weights.json")
    for cut in (1, 2, 5):
        rest = stored.moments - Moments().update({"a": a[:cut]}, y[:cut], weights[:cut])
        truth = Oracle([[value] for value in a[cut:]], y[cut:], weights=weights[cut:])
        assert list(rest.fit().exact_coefficients) == truth.w


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weights", [[1] * 8, [1, 2, 0.5, 0, 3, 1, 1, 4]])
def test_a_microcontrollers_sums_give_the_full_summary(intercept, weights):
    r = random.Random(0)
    x, y = [[r.random(), r.randint(0, 99)] for _ in weights], [r.random() for _ in weights]
    board = Regression(predictors=2, degree=2, intercept=intercept)
    for sample in zip(x, y, weights):
        board.add(*sample)
    expected = fit(x, y, intercept, weights, degree=2).to_dict()
    if set(weights) != {1}:
        expected.update(log_likelihood=None, aic=None, bic=None)
    for export in (board.export(), json.dumps(board.export())):
        result = Moments.from_micro(export).fit()
        assert result.to_dict() == expected
        assert ("likelihood is unknown" in result.summary()) == (expected["aic"] is None)


def test_a_stored_export_opens_and_a_damaged_one_does_not():
    text = (ROOT / "tests" / "stored" / "micro-version-1.json").read_text()
    board = Regression.load(json.loads(text)).fit()
    assert Moments.from_micro(text).fit().coefficients == tuple(board.coefficients)
    for damaged in (text.replace("0x13000", "0x13001"), text[:50], "[" * 100_000, None):
        with pytest.raises(PureregError, match="cannot read the export"):
            Moments.from_micro(damaged)


@pytest.mark.parametrize("seed", range(3))
def test_remove_reads_rows_as_the_model_does(seed, write):
    r = random.Random(seed)
    rows = [
        {
            "k": ["1", "2", "3+", "none", "many"][k % 5],
            "firm": k % 3,
            "w": 1 + k % 4,
            "y": r.randint(0, 99),
        }
        for k in range(20)
    ]
    path = write("k,firm,w,y\n" + "".join(f"{','.join(map(str, row.values()))}\n" for row in rows))
    options = {"formula": "y ~ k + firm", "weights": "1/w", "categorical": ["firm"]}
    model = fit_file(path, **options)
    assert model.weights == "1/w"
    rest = model.moments.remove(rows[:1]).remove(iter(rows[1:3]))
    assert rest == fit_file(path, skip=["2-4"], **options).moments
    with pytest.raises(PureregError, match="never added"):
        rest.remove([{**rows[0], "y": 999}])
    assert rest.observations == 17


def test_floats_do_not_pass_for_a_files_decimals(write):
    path = write("x,y\n0,1000000000000.1\n1,2.1\n2,2.9\n3,4.5\n4,4.8\n5,6.1\n")
    model, table = fit_file(path, "y ~ x"), read_table(path, "y")
    floats = {"x": list(range(6)), "y": list(map(float, table.y))}
    for attempt in (
        lambda: model.moments.remove([0], [1000000000000.1]),
        lambda: model.robust(floats, errors="hc0"),
        lambda: compare(fit_formula("y ~ 1", floats), model),
    ):
        with pytest.raises(PureregError, match="is not 1/10"):
            attempt()
    rest = model.moments.remove([0], [Decimal("1000000000000.1")]).remove([3], [4.5])
    assert rest == fit_file(path, "y ~ x", skip=[2, 5]).moments


def test_a_formulas_weights_are_not_mixed_with_others():
    data = {"x": X, "y": Y, "w": [2, 1, 3]}
    weighted = Moments.from_formula("y ~ x", "w").update(data)
    assert Moments.from_formula("y ~ x").update(data, weights="w").fit().weights == "w"
    with pytest.raises(PureregError, match="different weights: w and none"):
        weighted + Moments.from_formula("y ~ x").update(data)
    for weights in ("1/x", [1, 1, 1]):
        with pytest.raises(PureregError, match="weights of their own"):
            weighted.update(data, weights=weights)


def test_a_version_1_model_of_a_degree_takes_fresh_moments():
    x = {"a": [1.5, 2, 4, 7, 3, 9, 5.25, 6], "b": [1, 0, 0, 1, 1, 0, 1, 0]}
    y = [2, 3, 8, 1, 5, 4, 9, 7.5]
    stored = Fit.load(ROOT / "tests" / "stored" / "models-version-1" / "degree-of-two-values.json")
    doubled = (stored.moments + Moments(degree=2).update(x, y)).fit("drop")
    assert (doubled.coefficients, doubled.observations) == (stored.coefficients, 16)


def test_no_split_lets_a_mistyped_level_pass():
    with pytest.raises(PureregError, match="'north' is nearly 'North'"):
        Moments().update({"g": ["North"]}, [1]) + Moments().update({"g": ["north"]}, [2])
