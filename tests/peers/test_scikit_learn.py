import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model
from sklearn.base import clone, is_regressor
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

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
