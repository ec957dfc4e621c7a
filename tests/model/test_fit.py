import array
import decimal
import math
import pickle
import random
from collections import deque, namedtuple
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from fractions import Fraction
from itertools import count

import pytest

from purereg import Moments, PureregError, fit

from ..support import EXTREME_KINDS, Oracle, inner, problem, to_float

X, Y = [1, 2, 4], [2, 3, 8]
LINE = (Fraction(-1, 2), Fraction(29, 14))


@pytest.mark.parametrize("seed", range(80))
def test_coefficients_are_the_exact_ones_rounded_once(seed):
    x, y = problem(seed, EXTREME_KINDS, most_columns=3)
    intercept = seed % 3 > 0
    truth = Oracle(x, y, intercept)
    nearest = tuple(map(to_float, truth.w))
    if not all(map(math.isfinite, nearest)):
        with pytest.raises(PureregError, match="beyond the float range"):
            fit(x, y, intercept, tolerance=0)
        return
    result = fit(x, y, intercept, tolerance=0)
    assert result.coefficients == nearest
    assert list(result.exact_coefficients) == truth.w
    assert result.predict(x) == [float(inner(row, truth.w)) for row in truth.x]


@pytest.mark.parametrize("seed", range(20))
def test_the_residual_is_orthogonal_to_every_column(seed):
    x, y = problem(seed, most_columns=12)
    w, rows = fit(x, y).exact_coefficients, [[1, *map(Fraction, row)] for row in x]
    residuals = [Fraction(v) - inner(row, w) for row, v in zip(rows, y)]
    assert [inner(column, residuals) for column in zip(*rows)] == [0] * len(w)


@pytest.mark.parametrize("seed", range(25))
def test_no_order_or_split_changes_a_bit(seed):
    r = random.Random(seed)
    x, y = problem(seed)
    weights = [r.choice([1, 1, 0.3, Fraction(7, 3)]) for _ in y]
    whole = Moments().update(x, y, weights)
    rows = r.sample(list(zip(x, y, weights)), len(y))
    cut = r.randrange(1, len(rows))
    parts = [Moments().update(*zip(*part)) for part in (rows[cut:], rows[:cut])]
    merged = pickle.loads(pickle.dumps(sum(parts) + Moments()))
    assert merged == whole
    assert merged.fit().to_dict() == whole.fit().to_dict()


@pytest.mark.parametrize(("slope", "expected"), [(2**53 + 1, 2**53), (2**53 + 3, 2**53 + 4)])
def test_ties_go_to_even_and_near_ties_to_the_nearer(slope, expected):
    x = [[3, 1], [1, 7], [5, 2], [11, 4]]
    for nudge, nearest in [(0, expected), (1, slope + 1), (-1, slope - 1)]:
        y = [(slope + Fraction(nudge, 10**200)) * a + Fraction(b, 3) for a, b in x]
        assert fit(x, y).coefficients == (0, nearest, 1 / 3)


def test_a_wide_perfect_fit_has_exact_zeros():
    r = random.Random(0)
    x = [[r.gauss(0, 1) for _ in range(40)] for _ in range(60)]
    result = fit(x, [2 * row[3] for row in x])
    assert list(map(repr, result.slopes)) == ["0.0"] * 3 + ["2.0"] + ["0.0"] * 36
    assert result.standard_errors == (0,) * 41


def refilled_rows():
    row = [0]
    for row[0] in X:
        yield row


@pytest.mark.parametrize(
    "x",
    [
        lambda: X,
        lambda: iter(X),
        lambda: deque(X),
        lambda: array.array("q", X),
        lambda: [[1], (2.0,), iter([Decimal(4)])],
        lambda: {"x": iter(X)},
        lambda: ({"x": value} for value in X),
        refilled_rows,
    ],
)
def test_every_form_of_x(x):
    result = fit(x(), iter(Y))
    assert (result.exact_coefficients, result.names) == (LINE, ("intercept", "x"))
    assert (result.intercept, result.slopes) == (-0.5, (29 / 14,))


def test_generators_longer_than_a_batch():
    result = fit(([k, k % 7] for k in range(9000)), (5 + 2 * k - k % 7 for k in range(9000)))
    assert (result.coefficients, result.observations) == ((5, 2, -1), 9000)


def test_powers_are_formed_exactly():
    years, y = [2015.5 + k for k in range(12)], [math.sin(k) for k in range(12)]
    result = fit(years, y, names=["t"], degree=5)
    assert result.names == ("intercept", "t", "t^2", "t^3", "t^4", "t^5")
    truth = Oracle([[Fraction(t) ** k for k in range(1, 6)] for t in years], y)
    assert list(result.exact_coefficients) == truth.w


def test_no_intercept():
    result = fit(X, Y, intercept=False)
    assert (result.names, result.intercept, result.slopes) == (("x",), 0, (40 / 21,))


def test_the_callers_decimal_context_changes_nothing():
    x = [10**18 + k for k in X]
    with decimal.localcontext() as context:
        context.prec, context.traps[decimal.Inexact] = 3, True
        context.traps[decimal.FloatOperation] = True
        result = fit(x, map(Decimal, Y))
        assert result.slopes == (29 / 14,)
        assert result.p_values[1] == pytest.approx(2 / math.pi * math.atan(27**0.5 / 29), rel=1e-14)


@pytest.mark.parametrize(
    ("x", "y", "options", "message"),
    [
        ([[1, 2], [3, math.nan]], [1, 2], {}, "x column 1, row 1: NaN"),
        ({"a": [1.0, -math.inf]}, [1, 2], {}, "column 'a', row 1: infinity"),
        ([1.0] * 5000 + [None], [1] * 5001, {}, "x column 0, row 5000: None marks a missing value"),
        (X, [1, Decimal("sNaN"), 3], {}, "y, row 1: NaN"),
        (X, [1, 2, "3"], {}, "y, row 2: '3' is text"),
        ([["a"], ["b"], ["a"]], Y, {}, "x column 0, row 0: 'a' is text"),
        (X, [1, 2j, 3], {}, "y, row 1: 2j is not a number"),
        ([[1, 2], [3]], [1, 2], {}, "row 1: 1 values, but 2 above"),
        ([[1, 2], 3], [1, 2], {}, "row 1: 3 is not a row"),
        ([[1]] * 4096 + [[1, 2]], [1] * 4097, {}, "row 4096"),
        (X, [1, 2], {}, "x has 3 rows and y has 2"),
        (X, count(), {}, "x has 3 rows and y has at least"),
        ({"a": X, "b": [1]}, Y, {}, "column 'a' has 3 rows and column 'b' has 1"),
        ([], [], {}, "no rows"),
        ({}, Y, {}, "no columns"),
        ([[], []], [1, 2], {}, "no columns"),
        (X, None, {}, "y must be a dense sequence, not NoneType"),
        (set(X), Y, {}, "x must be a dense sequence, not set"),
        ([{"a": 1}, {"b": 2}], [1, 2], {}, "row 0: the record has no 'b'"),
        ([{"a": 1}, {"a": 2, "b": 2}], [1, 2], {}, "row 0: the record has no 'b'"),
        ([{"a": 1}, [2]], [1, 2], {}, r"row 1: \[2\] is not a record"),
        (X, dict(enumerate(Y)), {}, "y must be a dense sequence, not dict"),
        (X, Y, {"weights": {1, 2, 3}}, "weights must be a dense sequence, not set"),
        ({"a": X}, Y, {"categorical": {"a": 2}}, "not one string or a mapping"),
        ({"a": ["u", "v", "u"]}, Y, {"degree": 2}, "degree= has no effect"),
        ({"a": X}, Y, {"degree": 2, "categorical": ["a"]}, "degree= has no effect"),
        ("y ~ a", {"a": X}, {}, "use fit_formula"),
        ([5], [2], {}, "1 row cannot determine 2 coefficients"),
        ([0, 1e-300], [0, 1e300], {}, "'x' is beyond the float range"),
        (X, Y, {"names": ["a", "b"]}, "expected 2 columns"),
        (X, Y, {"names": "a"}, "not one string"),
        ([[1, 2]], [1], {"names": ["a", "a"]}, "2 columns are named 'a'"),
        (X, Y, {"degree": 0}, "degree must be"),
        (X, Y, {"degree": 1.5}, "degree must be"),
        (X, Y, {"degree": 100_000}, "limit of 50"),
        (X, Y, {"dependent": "ignore"}, "dependent must be one of"),
        (X, Y, {"tolerance": math.nan}, "tolerance must be"),
        (X, Y, {"weights": [1, -1, 1]}, "weights, row 1: a weight cannot be negative"),
        (X, Y, {"weights": [0, 0, 0]}, "all weights are zero"),
        (X, Y, {"weights": [1, 1]}, "weights has 2"),
        ([1, Decimal("1e999999999"), 3], Y, {}, "row 1: .* past the limits"),
        ([1, Decimal("0." + "3" * 1001), 3], Y, {}, "past the limits"),
        ([1, 10**5000, 3], Y, {}, "row 1: .* past the limits"),
        ([1, Fraction(1, 10**1001), 3], Y, {}, "past the limits"),
        ([[1] * 2001], [1], {}, "the limit is 2000"),
        (
            {"a": [f"L{k}" for k in range(50_000)]},
            range(50_000),
            {},
            "'a', row 1000: .* limit of 1000 levels",
        ),
        ({"a": [1.5, "oops", 2]}, Y, {}, "column 'a', row 1: 'oops' is text"),
        ({"a": ["1.5", "oops", "2"]}, Y, {}, "row 0: '1.5' is text that looks like a number"),
        ({"a": ["3/1/2024", "4/1/2024", "3/1/2024"]}, Y, {}, "looks like a (number|date)"),
        ({"a": ["u", None, "v"]}, Y, {}, "row 1: None marks a missing value"),
        ({"a": ["u", "NA", "v"]}, Y, {}, "row 1: 'NA' marks a missing value"),
        ({"a": ["u", "u", "u"]}, Y, {}, r"a\[u\] is constant"),
        ({"a": [1, math.nan, 2]}, Y, {"categorical": ["a"]}, "row 1: NaN"),
        ({"a": X}, Y, {"categorical": ["b"]}, "there is no column 'b'"),
        ([date(2024, 1, 1), 5, date(2024, 1, 3)], Y, {}, "row 1: 5 is not a date"),
    ],
)
def test_refusals_name_the_cause_and_the_place(x, y, options, message):
    with pytest.raises(PureregError, match=message):
        fit(x, y, **options)


def test_numbers_at_the_limits_are_taken():
    for unit in (Decimal("1e-1000"), Decimal("1e1000"), 10**1000, Fraction(1, 10**1000)):
        assert fit([k * unit for k in X], [k * unit for k in Y], False).slopes == (40 / 21,)


def test_a_refused_batch_changes_nothing():
    moments = Moments().update({"a": X}, Y)
    for x in ({"a": [1.0] * 4999 + [math.nan]}, {"a": range(5000), "b": range(5000)}):
        with pytest.raises(PureregError):
            moments.update(x, range(5000))
    assert (moments.observations, moments.fit().exact_coefficients) == (3, LINE)


def test_a_fit_and_a_sum_are_snapshots():
    moments = Moments().update(X, Y)
    result, doubled = moments.fit(), moments + moments
    moments.update([9], [0])
    assert (result.exact_coefficients, doubled.observations) == (LINE, 6)
    assert pickle.loads(pickle.dumps(result)).exact_coefficients == LINE


def test_moments_hold_no_rows():
    small, large = (Moments().update(range(n), range(n)) for n in (10, 20_000))
    assert len(pickle.dumps(large)) < len(pickle.dumps(small)) + 50


def test_later_batches_are_matched_by_name():
    moments = Moments().update({"a": [1, 0], "b": [0, 1]}, [3, 4])
    assert moments.update({"b": [0], "a": [0]}, [1]).fit().coefficients == (1, 2, 3)


@pytest.mark.parametrize(
    "other",
    [
        Moments(intercept=False),
        Moments(degree=2),
        Moments(names=["b"]),
        Moments().update({"b": X}, Y),
        Moments().update({"a": ["u", "v", "u"]}, Y),
    ],
)
def test_different_moments_do_not_add(other):
    with pytest.raises(PureregError, match="cannot add moments"):
        Moments().update({"a": X}, Y) + other


def test_text_is_coded_against_its_first_sorted_level():
    groups, y = ["pear", "apple", "fig", "apple", "pear"], [7, 1, 5, 3, 9]
    result = fit({"fruit": groups}, y)
    assert result.names == ("intercept", "fruit[fig]", "fruit[pear]")
    assert result.coefficients == (2, 3, 6)
    assert result.predict({"fruit": ["pear", "apple"]}) == [8, 2]
    assert fit({"fruit": groups}, y, intercept=False).coefficients == (2, 5, 8)
    one_by_one = sum(Moments().update({"fruit": [g]}, [v]) for g, v in zip(groups, y))
    assert one_by_one.fit().to_dict() == result.to_dict()
    with pytest.raises(PureregError, match="column 'fruit', row 1: the level 'kiwi' was not in"):
        result.predict({"fruit": ["fig", "kiwi"]})


def test_numeric_levels_sort_by_value():
    result = fit({"n": [10, 9, 9.0, 2.5]}, [1, 4, 6, 2], categorical=["n"])
    assert dict(zip(result.names, result.coefficients)) == {"intercept": 2, "n[9]": 3, "n[10]": -1}


def test_a_level_with_only_zero_weights_has_no_term():
    result = fit({"g": ["a", "b", "c"]}, Y, weights=[0, 1, 2])
    assert (result.names, result.coefficients) == (("intercept", "g[c]"), (3, 5))


def test_dates_are_days_since_1970():
    east = timezone(timedelta(hours=6))
    result = fit([date(1970, 1, 2), datetime(1970, 1, 3), datetime(1970, 1, 5, 6, tzinfo=east)], Y)
    assert result.exact_coefficients == LINE
    assert result.predict([date(1970, 1, 8)]) == [14]
    with pytest.raises(PureregError, match="row 0: 2023 is not a date"):
        result.predict([2023])
    assert "x is in days since 1970-01-01" in result.summary()


def test_weights_in_the_place_of_the_intercept_are_refused():
    with pytest.raises(PureregError, match="weights="):
        fit([1, 2, 4], [2, 3, 8], [1, 9, 1])


def test_levels_in_a_mapping_are_spelled_as_in_a_file():
    assert fit({"g": ["a", "b", "a "]}, [1, 5, 3]).coefficients == (2, 3)
    with pytest.raises(PureregError, match="'A' is nearly 'a'"):
        Moments().update({"g": ["a", "b"]}, [1, 5]).update({"g": ["A"]}, [3])
    assert fit({"g": ["a", "b", "A"]}, [1, 5, 3], categorical=["g"]).coefficients == (3, -2, 2)


def test_degree_adds_no_powers_of_two_values():
    x = {"a": [1, 2, 4, 7, 8, 9], "d": [3, 5, 3, 5, 5, 3]}
    y = [2.5, 3, 8, 13.5, 17, 21]
    moments = Moments(degree=2).update(x, y)
    assert moments.fit().names == ("intercept", "a", "a^2", "d")
    truth = Oracle([[a, a * a, d] for a, d in zip(*x.values())], y)
    assert list(moments.fit().exact_coefficients) == truth.w
    assert "two-valued columns: d." in moments.fit().summary()
    assert moments.update({"a": [0], "d": [4]}, [1]).fit().names[-2:] == ("d", "d^2")


def test_a_number_is_one_level_however_it_is_spelled():
    doses = [4.0, 4, Decimal("4.00"), 10**5, 1e5, 0.1, Decimal("0.10"), Fraction(5, 2), 2.5]
    result = fit({"d": doses}, [1, 2, 3, 4, 6, 7, 9, 0, 2], False, categorical=["d"])
    assert result.names == ("d[0.1]", "d[2.5]", "d[4]", "d[100000]")
    assert result.coefficients == (8, 1, 2, 5)
    assert result.predict({"d": [4.0, "1E5"]}) == [2, 5]


def test_labelled_rows_go_by_their_labels():
    result = fit({"a": [1, 0, 0, 2], "b": [0, 1, 0, 2]}, [3, 4, 1, 11])
    swapped = namedtuple("Row", "b a")(10, 1)
    assert result.predict([swapped]) == result.predict([{"b": 10, "a": 1, "c": None}]) == [33]
    assert result.predict({"b": 10, "a": 1}) == [33]


def test_a_column_named_intercept_is_not_the_intercept():
    result = fit({"x": X, "intercept": [1, 1, 1]}, Y, dependent="drop")
    lines = result.summary().splitlines()
    assert lines[0] == "y = -0.5 + 2.07143·x"
    assert [line.split()[1] for line in lines[3:6]] == ["-0.5", "2.07143", "dropped"]
    assert (result.coefficient("(Intercept)"), result.coefficient("`intercept`")) == (-0.5, 0)
    with pytest.raises(PureregError, match="2 terms are named 'intercept'"):
        result.coefficient("intercept")


def test_single_precision_sets_its_own_tolerance():
    r = random.Random(0)
    a, b = (array.array("f", [r.random() for _ in range(20)]) for _ in "ab")
    x = {"a": a, "b": b, "c": array.array("f", [u / 3 + v for u, v in zip(a, b)])}
    assert fit(x, range(20), dependent="drop").dropped == ("c",)
    assert fit(x, range(20), tolerance=1e-14).rank == 4
    clock = {"a": a, "t": [1.79e9 + k * k / 8 for k in range(20)]}
    assert fit(clock, range(20)).rank == 3


def test_a_vanishing_level_gives_intervals_of_no_width():
    assert fit([1, 2, 4], [2, 3, 8]).confidence_intervals(1e-60) == ((-0.5, -0.5), (29 / 14,) * 2)
