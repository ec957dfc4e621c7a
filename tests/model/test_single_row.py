"""The shortcut for a single row gives just what a batch does."""

import math
import random
from fractions import Fraction

import pytest

from purereg import Moments, PureregError, fit, fit_formula

from ..support import Oracle, inner

MAKERS = [
    lambda r: r.gauss(0, 1),
    lambda r: r.randint(-99, 99),
    lambda r: float(r.randint(-99, 99)),
    lambda r: r.gauss(0, 1) * 10.0 ** r.randint(-40, 40),
    lambda r: r.randint(0, 10**30),
]


@pytest.mark.parametrize("seed", range(20))
def test_rows_one_by_one_in_every_form(seed):
    r = random.Random(seed)
    names, intercept = ["a", "b", "c"][: 1 + seed % 3], seed % 2 == 0
    x = [[r.choice(MAKERS)(r) for _ in names] for _ in range(12)]
    y = [r.choice(MAKERS)(r) for _ in x]
    forms = [
        lambda row: [row],
        lambda row: [dict(zip(names[::-1], row[::-1]))],
        lambda row: {name: [value] for name, value in zip(names, row)},
    ]
    moments = Moments(intercept, names)
    for row, target in zip(x, y):
        moments.update(r.choice(forms)(row), [target])
    assert moments == Moments(intercept, names).update(x, y)
    result, w = moments.fit(tolerance=0), Oracle(x, y, intercept).w
    for row in x:
        expected = float(inner([1] * intercept + list(map(Fraction, row)), w))
        assert [result.predict(form(row)) for form in forms] == [[expected]] * 3


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([[1, math.nan]], [1], "column 'b', row 0: NaN"),
        ([[1, 2]], [math.inf], "y, row 0: infinity"),
        ([[1, 2, 3]], [1], "expected 2 columns"),
        ([{"a": 1, "c": 2}], [1], "'c' was not in the earlier batches"),
        ({"a": [1], "b": [2], "c": [3]}, [1], "'c' was not in the earlier batches"),
        ([[1, 2]], [1, 2], "unequal lengths"),
    ],
)
def test_a_bad_row_is_refused_as_in_a_batch(x, y, message):
    with pytest.raises(PureregError, match=message):
        Moments().update({"a": [1], "b": [2]}, [3]).update(x, y)


def test_a_long_batch_rounds_as_single_rows_do():
    """Exact zeros and ties are where the quick rounding of whole columns must hand over."""
    x = [[3, 1], [1, 7], [5, 2], [11, 4]]
    result = fit(x, [(2**53 + 1) * a + Fraction(b, 3) for a, b in x])
    new = [[0, 0], [1, 0], [0, 3], [3, 0], [0, -1e-320], [1e-300, 0], [1e290, 1]]
    expected = [float((2**53 + 1) * Fraction(a) + Fraction(b) / 3) for a, b in new]
    assert list(map(repr, result.predict(new))) == list(map(repr, expected))
    assert result.predict(new[:4]) == expected[:4]


@pytest.mark.parametrize("formula", ["y ~ a + g + h", "y ~ g + a + h - 1", "y ~ g", "y ~ a * g"])
def test_one_record_with_levels_is_predicted_as_in_a_batch(formula):
    r = random.Random(0)
    rows = [
        {"a": r.choice(MAKERS[:3])(r), "g": r.choice("uvw"), "h": r.choice("pq"), "y": r.random()}
        for _ in range(30)
    ]
    result = fit_formula(formula, rows)
    records = [{name: row[name] for name in "agh" if name in formula} for row in rows]
    assert [result.predict([record])[0] for record in records] == result.predict(records)
    assert [result.predict([row])[0] for row in rows] == result.predict(records)
    with pytest.raises(PureregError, match="no column 'g'"):
        result.predict([{"a": 1.5, "h": "p", "other": "u"}])
    with pytest.raises(PureregError, match="'z' was not in the fit"):
        result.predict([{**records[0], "g": "z"}])


def test_removing_one_row_undoes_adding_it():
    x, y = [[1.5, 2], [3, 0.1], [4, 4], [0.3, 9]], [1, 2.5, 3, 0.7]
    assert Moments().update(x, y).remove(x[3:], y[3:]) == Moments().update(x[:3], y[:3])


def test_a_row_with_a_timestamp_takes_the_shortcut(monkeypatch):
    r = random.Random(0)
    x = [[1.7e9 + r.uniform(0, 1e6), r.gauss(0, 1)] for _ in range(20)]
    y = [r.gauss(0, 1) for _ in x]
    result, w = fit(x, y), Oracle(x, y, True).w
    monkeypatch.delattr("purereg.model.fit_rows.read")
    assert result.predict(x[:1]) == [float(inner([1, *map(Fraction, x[0])], w))]
