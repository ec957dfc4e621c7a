import pickle
from datetime import date
from fractions import Fraction

import numpy as np
import pandas as pd
import pyarrow
import pytest
from sklearn import config_context, exceptions, linear_model
from sklearn.base import clone, is_regressor
from sklearn.model_selection import GridSearchCV, cross_val_score, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from purereg import PureregError, fit
from purereg.estimator import LinearRegression

from ..support import Oracle


def close(values):
    return pytest.approx(values, rel=1e-8, abs=1e-10)


def data(rows=40, columns=3):
    r = np.random.default_rng(0)
    x = r.integers(-50, 50, (rows, columns)) / 4
    return x, 5 + x @ r.normal(size=columns) + r.normal(size=rows), r.uniform(0.5, 4, rows)


@pytest.mark.parametrize("shape", ["tall", "wide", "dependent", "two targets"])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weighted", [True, False])
def test_same_meanings(shape, intercept, weighted):
    x, y, weights = data(5, 9) if shape == "wide" else data()
    x = np.column_stack([x, x[:, 0] - 2 * x[:, 1] + 3]) if shape == "dependent" else x
    y = np.column_stack([y, y**2]) if shape == "two targets" else y
    weights = weights if weighted else None
    ours = LinearRegression(fit_intercept=intercept).fit(x, y, weights)
    theirs = linear_model.LinearRegression(fit_intercept=intercept).fit(x, y, weights)
    assert ours.coef_.shape == theirs.coef_.shape
    assert ours.coef_ == close(theirs.coef_)
    assert ours.intercept_ == close(theirs.intercept_)
    assert ours.predict(x + 1) == close(theirs.predict(x + 1))
    assert ours.score(x + 1, y, weights) == close(theirs.score(x + 1, y, weights))


def test_inside_clone_pipelines_and_searches():
    x, y, _ = data()
    assert is_regressor(LinearRegression())
    assert clone(LinearRegression(fit_intercept=False)).get_params() == {"fit_intercept": False}
    grid = {"polynomialfeatures__degree": [1, 2], "linearregression__fit_intercept": [True, False]}
    found = []
    for model in (LinearRegression(), linear_model.LinearRegression()):
        pipeline = make_pipeline(StandardScaler(), PolynomialFeatures(include_bias=False), model)
        search = GridSearchCV(pipeline, grid, error_score="raise").fit(x, y)
        scores = cross_val_score(pipeline, x, y, scoring="neg_mean_squared_error")
        restored = pickle.loads(pickle.dumps(search))
        found.append([*scores, *search.cv_results_["mean_test_score"], *restored.predict(x)])
    assert found[0] == close(found[1])


@pytest.mark.parametrize(
    "dtype",
    [
        "bool",
        "int8",
        "uint8",
        "int32",
        "int64",
        "uint64",
        "float16",
        "float32",
        "float64",
        "longdouble",
    ],
)
def test_every_real_dtype_is_taken_exactly(dtype):
    r = np.random.default_rng(1)
    if "int" in dtype:
        table = r.integers(np.iinfo(dtype).max // 2, np.iinfo(dtype).max, (12, 3), dtype)
    else:
        table = r.random((12, 3)) < 0.5 if dtype == "bool" else r.random((12, 3)).astype(dtype) / 3
    exact = [
        [int(v) if table.dtype.kind in "biu" else Fraction(*v.as_integer_ratio()) for v in row]
        for row in table
    ]
    expected = Oracle([row[1:] for row in exact], [row[0] for row in exact]).w
    x, y = table[:, 1:], table[:, 0]
    for given in [(x, y), (list(x), list(y)), (pd.DataFrame(x), pd.Series(y))]:
        assert list(fit(*given).exact_coefficients) == expected
        assert list(LinearRegression().fit(*given).coef_) == [float(w) for w in expected[1:]]


def test_frames_match_by_name_and_code_text():
    frame = pd.DataFrame({"a": [1, 2, 4, 7], "g": list("uvuv")}, index=[9, 3, 5, 1])
    y = pd.Series([3, 15, 9, 25], frame.index, name="cost")
    for x in (frame, frame.astype({"g": "category", "a": "Int64"})):
        result = fit(x, y)
        assert repr(result) == "<Fit cost = 1 + 2·a + 10·g[v], 4 rows>"
        assert result.predict(x[["g", "a"]]) == list(y)
    with pytest.raises(PureregError, match="'a', row 2"):
        fit(frame.assign(a=pd.array([1, 2, None, 7], "Int64")), y)
    days = pd.DataFrame({"t": pd.to_datetime(["1970-01-02", "1970-01-04"])})
    assert fit(days, [2, 6]).coefficients == (0, 2)


@pytest.mark.filterwarnings("ignore:.*does not inherit from", "ignore:Skipping check")
def test_every_check_of_scikit_learn_passes():
    results = check_estimator(LinearRegression(), on_fail=None)
    assert [each["check_name"] for each in results if each["status"] == "failed"] == []
    assert len(results) > 40


def test_the_error_before_fitting_is_scikit_learns_too():
    with pytest.raises(exceptions.NotFittedError) as caught:
        LinearRegression().predict([[1]])
    restored = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(restored, exceptions.NotFittedError)
    assert isinstance(restored, PureregError)


def test_after_one_hot_encoding():
    x, y = [["a"], ["b"], ["c"], ["a"]], [1, 5, 9, 3]
    pipeline = make_pipeline(OneHotEncoder(), LinearRegression()).fit(x, y)
    assert pipeline.predict(x).tolist() == [2, 5, 9, 2]
    assert pipeline[-1].coef_.shape == (3,)


def test_weights_are_routed():
    x, y, weights = data()
    found = []
    with config_context(enable_metadata_routing=True):
        for model in (LinearRegression(), linear_model.LinearRegression()):
            with pytest.raises(exceptions.UnsetMetadataPassedError):
                cross_validate(model, x, y, params={"sample_weight": weights})
            model.set_fit_request(sample_weight="w").set_score_request(sample_weight=True)
            params = {"w": weights, "sample_weight": weights**2}
            scores = cross_validate(make_pipeline(model), x, y, params=params, error_score="raise")
            plain = make_pipeline(StandardScaler(), type(model)()).fit(x, y).score(x, y)
            found.append([*scores["test_score"], plain])
    assert found[0] == close(found[1])


def test_the_estimator_goes_by_position_unless_all_labels_are_strings():
    x, y, weights = data()
    expected = linear_model.LinearRegression().fit(x, y, weights).predict(x)
    shuffled = np.random.default_rng(2).permutation(len(y))
    y, weights = pd.Series(y, shuffled), pd.Series(weights, shuffled[::-1])
    for labels in ([2, 0, 1], [0, 1, 0], ["a", 1, "b"]):
        model = LinearRegression().fit(pd.DataFrame(x, columns=labels), y, weights)
        assert not hasattr(model, "feature_names_in_")
        assert model.predict(pd.DataFrame(x)) == close(expected)
    frame = pd.DataFrame(x, columns=["c", "a", "b"])
    model = LinearRegression().fit(frame, y, weights)
    assert (model.feature_names_in_.tolist(), model.feature_names_in_.dtype) == (
        list("cab"),
        object,
    )
    for given in (x, pd.DataFrame(x), frame[["a", "b", "c"]]):
        assert model.predict(given) == close(expected)


def test_an_arrow_table_may_have_dates_beside_numbers():
    days = [date(2020, 1, day) for day in (1, 5, 3, 9)]
    X = pyarrow.table({"a": [1.0, 2, 4, 7], "day": days})
    y = [11, 25, 43, 79]  # This is 10a plus the day of the month.
    assert LinearRegression().fit(X, y).predict(X).tolist() == y
