import importlib
import sys
from types import SimpleNamespace

import pytest

from purereg import PureregError
from purereg.estimator import LinearRegression

X, Y = [[1], [2], [4]], [2, 3, 8]


def test_parameters():
    model = LinearRegression().set_params(fit_intercept=False)
    assert (model.get_params(), repr(model)) == (
        {"fit_intercept": False},
        "LinearRegression(fit_intercept=False)",
    )
    assert (model.fit(X, Y).coef_, model.intercept_, model.n_features_in_) == ([40 / 21], 0, 1)
    with pytest.raises(PureregError, match="'alpha' is no parameter"):
        model.set_params(alpha=1)


def test_score_is_centred_even_without_an_intercept():
    assert LinearRegression().fit(X, Y).score(X, Y) == pytest.approx(841 / 868)
    assert LinearRegression(False).fit(X, Y).score(X, Y) == pytest.approx(1 - 17 / 21 / (62 / 3))
    constant = LinearRegression().fit(X, [5, 5, 5])
    assert (constant.score(X, [5, 5, 5]), constant.score(X, [6, 6, 6])) == (1, 0)


def test_weights_count_like_repeated_rows():
    weighted = LinearRegression().fit(iter(X), iter(Y), iter([1, 2, 0]))
    assert (weighted.intercept_, weighted.coef_, weighted.score(X, Y, [1, 2, 0])) == (1, [1], 1)
    assert LinearRegression().fit(X, Y, 2.0).coef_ == [29 / 14]


def test_dependent_columns_share_the_slope_and_leave_the_intercept():
    model = LinearRegression().fit([[v, v, 7] for (v,) in X], Y)
    assert (model.intercept_, model.coef_) == (-0.5, [29 / 28, 29 / 28, 0])


def test_several_targets():
    model = LinearRegression().fit(iter(X), [[2, 1], [3, 2], [8, 4]])
    assert (model.coef_, model.intercept_) == ([[29 / 14], [1]], [-0.5, 0])
    assert model.predict([[7]]) == [[14, 7]]


def test_predicting_before_fitting():
    with pytest.raises(PureregError, match="not fitted"):
        LinearRegression().predict(X)


@pytest.mark.parametrize("keyed", [{1: 2, 2: 3, 4: 8}, {2, 3, 8}])
def test_a_dict_or_a_set_is_not_read_by_its_keys(keyed):
    with pytest.raises(PureregError, match="y must be a dense sequence"):
        LinearRegression().fit(X, keyed)
    with pytest.raises(PureregError, match="sample_weight must be a dense sequence"):
        LinearRegression().fit(X, Y, keyed)


def test_columns_go_by_name_only_if_both_sides_have_names():
    columns = {"a": [1, 2, 4], "b": [0, 1, 0]}
    named = LinearRegression().fit(columns, [1, 12, 4])
    assert named.feature_names_in_ == ["a", "b"]
    assert named.predict([{"b": 1, "a": 0}]) == named.predict([[0, 1]]) == [10]
    assert named.predict({7: [0], 3: [1]}) == [10]
    bare = named.fit([[1, 0], [2, 1], [4, 0]], [1, 12, 4])
    assert not hasattr(bare, "feature_names_in_")
    assert bare.predict({"b": [0], "a": [1]}) == bare.predict([{"b": 0, "a": 1}]) == [10]


def test_a_flat_x_is_refused():
    with pytest.raises(PureregError, match="Reshape your data"):
        LinearRegression().fit([1, 2, 4], Y)


class Frame(dict):
    """Like a Polars frame, it offers to become an array whether or not NumPy is installed."""

    def __array__(self):
        return importlib.import_module("numpy").asarray([[0.0]], dtype=None)


def test_a_frame_gives_arrays_of_any_numpy_and_lists_without_one(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert LinearRegression().fit(Frame(a=[1, 2, 4]), Y).coef_ == [29 / 14]
    # Like those of NumPy 1, this stand-in's arrays do not name their library.
    numpy = SimpleNamespace(asarray=lambda values, dtype: tuple(values), __spec__="numpy")
    monkeypatch.setitem(sys.modules, "numpy", numpy)
    assert LinearRegression().fit(Frame(a=[1, 2, 4]), Y).coef_ == (29 / 14,)
