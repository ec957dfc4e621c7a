"""Fits and moments among threads and in pickles, and the names that they show."""

import copy
import pickle
import pickletools
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from purereg import Fit, Moments, PureregError, fit, fit_formula
from purereg.estimator import LinearRegression

from ..support import ROOT

DATA = {"x": [1, 2, 4, 7, 8], "g": list("abbab"), "y": [2, 3, 8, 9, 15]}


@pytest.mark.parametrize("rows", [1, 3])
def test_threads_that_share_moments_lose_no_row(rows):
    batches = [[float(k + j) for j in range(rows)] for k in range(400)]
    shared, before = Moments(), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda x: shared.update(x, x), batches))
            list(pool.map(lambda x: shared.remove(x, x), batches[100:]))
    finally:
        sys.setswitchinterval(before)
    rest = [value for batch in batches[:100] for value in batch]
    assert shared == Moments().update(rest, rest)


@pytest.mark.parametrize("formula", ["y ~ x", "y ~ log(x) + g"])
def test_moments_of_only_zero_weights_equal_their_twin(formula):
    def empty():
        return Moments.from_formula(formula).update(DATA, weights=[0] * 5)

    weights = [1, 2, 0.5, 1, 3]
    assert empty().update(DATA, weights=weights).remove(DATA, weights=weights) == empty()


def copies(value):
    yield copy.deepcopy(value)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        yield pickle.loads(pickle.dumps(value, protocol))


@pytest.mark.parametrize(
    "make",
    [
        Moments,
        lambda: Moments(False, ["x", "g"], 2, ["g"]),
        lambda: Moments.from_formula("y ~ . - g", "1/x"),
        lambda: Moments.from_formula('y ~ x + factor(g, baseline="b")'),
    ],
)
@pytest.mark.parametrize("rows", [0, 1, 2])
def test_moments_that_cannot_be_fitted_yet_go_on_after_a_pickle(make, rows):
    def update(moments, start, stop):
        part = {name: column[start:stop] for name, column in DATA.items()}
        if make is Moments:
            return moments.update(part["x"], part["y"])
        return moments.update(part)

    first = update(make(), 0, rows) if rows else make()
    for twin in copies(first):
        assert twin == first
        assert update(twin, rows, 5) == update(make(), 0, 5)
        assert (twin + make()).observations == 5


def test_pickled_moments_still_refuse_a_late_column():
    moments = pickle.loads(pickle.dumps(Moments().update({"a": [1]}, [1])))
    with pytest.raises(PureregError, match="'b' was not in the earlier"):
        moments.update({"a": [1], "b": [2]}, [1])


def test_a_pickled_fit_is_whole():
    result = fit_formula("log(y) ~ x + g", DATA, "1/x").robust(DATA, cluster="g")
    assert all(twin.summary() == result.summary() for twin in copies(result))


@pytest.mark.parametrize(
    "value",
    [fit(DATA["x"], DATA["y"]), Moments(), LinearRegression().fit([[1], [2], [4]], [2, 3, 8])],
    ids=type,
)
def test_a_pickle_names_no_inner_module(value):
    steps = pickletools.genops(pickle.dumps(value, 2))
    names = {argument for code, argument, _ in steps if code.name == "GLOBAL"}
    assert names
    assert names <= {"purereg _unpickle", "purereg.estimator _unpickle"}


@pytest.mark.parametrize("kind", [Fit, Moments])
def test_only_documented_names_show(kind):
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page))))
    result = fit(DATA["x"], DATA["y"])
    shown = dir(result if kind is Fit else result.moments)
    assert {name for name in shown if not name.startswith("_")} <= documented


def test_a_fit_cannot_be_changed():
    with pytest.raises(AttributeError, match="never changes"):
        fit(DATA["x"], DATA["y"]).r_squared = 1
