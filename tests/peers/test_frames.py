"""The frames and arrays of pandas, NumPy, Arrow and Polars, as their owners mean them."""

from datetime import date, datetime

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from purereg import Moments, PureregError, fit, fit_formula
from purereg.estimator import LinearRegression

each_library = pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
COLUMNS = {"a": [1, 2, 4, 7], "g": list("uvuv")}
Y = [3, 15, 9, 25]  # 1 + 2a + 10·[v]
GRADES, ORDER = ["mid", "low", "high", "low"], ["low", "mid", "high", "unused"]


@each_library
def test_tables_and_their_columns(frame):
    x, target = frame(COLUMNS), frame({"cost": Y})
    for y in (Y, target, target["cost"]):
        assert fit(x, y).coefficients == (1, 2, 10)
        assert np.ravel(LinearRegression().fit(x, y).predict(x)).tolist() == Y
    assert fit(x, target).target == "cost"
    assert fit_formula("y ~ .", frame({**COLUMNS, "y": Y})).predict(x) == Y
    assert fit(x["a"], x["a"], weights=target).coefficients == (0, 1)


@each_library
def test_a_gap_is_refused_with_its_place(frame):
    for cells in ([1.5, 2, None, 7], ["u", "v", None, "v"]):
        with pytest.raises(PureregError, match="column 'a', row 2"):
            fit(frame({"a": cells}), Y)


@pytest.mark.parametrize(
    "x",
    [
        pd.DataFrame({"g": pd.Categorical(GRADES, ORDER)}),
        pd.DataFrame({"g": pd.Categorical(GRADES, ORDER, ordered=True)}),
        pl.DataFrame({"g": pl.Series(GRADES, dtype=pl.Enum(ORDER))}),
        pa.Table.from_pandas(pd.DataFrame({"g": pd.Categorical(GRADES, ORDER, ordered=True)})),
    ],
    ids=["pandas", "pandas ordered", "Polars", "Arrow"],
)
def test_a_declared_order_sets_the_baseline(x):
    result = fit(x, [5, 1, 9, 3])
    assert result.names == ("intercept", "g[mid]", "g[high]")
    assert result.coefficients == (2, 3, 7)
    assert result.predict({"g": ["high"]}) == [9]


def test_categories_of_numbers_are_levels():
    doses = pd.Series([10, 20, 5, 5], dtype="category", name="dose")
    for x in (doses.to_frame(), pa.Table.from_pandas(doses.to_frame()), doses, doses.array):
        assert fit(x, [5, 9, 1, 3]).coefficients == (2, 3, 7)
    assert fit(doses.to_frame(), [5, 9, 1, 3]).predict({"dose": [20.0]}) == [9]
    assert fit([10, 20, 5, 5], doses).coefficients == (0, 1)
    with pytest.raises(PureregError, match="row 1"):
        fit(pd.DataFrame({"g": pd.Categorical(["u", None, "v"])}), [1, 2, 3])


def test_bins_keep_their_order():
    x = pd.DataFrame({"age": pd.cut([3, 7, 12, 4], [0, 5, 10, 100])})
    assert fit(x, [1, 5, 9, 3]).names == ("intercept", "age[(5, 10]]", "age[(10, 100]]")


def test_batches_with_their_own_categories_add_up():
    parts = [pd.DataFrame({"g": pd.Categorical(cells)}) for cells in (["v", "w"], ["u", "v"])]
    moments = Moments().update(parts[0], [2, 4]).update(parts[1], [1, 2])
    assert moments.fit().coefficients == (1, 1, 3)


def test_rows_with_different_indexes_are_not_paired():
    x, y = pd.DataFrame(COLUMNS), pd.Series(Y)
    result = fit(x, y)
    for attempt in (
        lambda: fit(x, y[::-1]),
        lambda: fit(x["a"], y[::-1].to_frame()),
        lambda: fit(x, y, weights=y[::-1]),
        lambda: fit({"a": x["a"], "b": y[::-1]}, Y),
        lambda: result.residuals(x, y[::-1]),
        lambda: result.robust(x, y, cluster=x["g"][::-1]),
    ):
        with pytest.raises(PureregError, match="different indexes"):
            attempt()
    assert fit(x[::-1], y[::-1]).coefficients == fit(x[::-1], Y[::-1]).coefficients == (1, 2, 10)


def test_a_series_as_a_row_goes_by_its_labels():
    result = fit(pd.DataFrame({"a": [1, 2, 4], "b": [0, 1, 0]}), [1, 12, 4])
    row = pd.Series({"b": 1, "a": 3})
    assert result.predict(row) == result.predict([row]) == [13]
    for wrong in (pd.Series({"c": 1, "a": 3}), [pd.Series({"c": 1, "d": 3})]):
        with pytest.raises(PureregError, match="no column"):
            result.predict(wrong)


DAYS = np.array(["1970-01-02", "1970-01-04"], "datetime64[D]")


@pytest.mark.parametrize(
    "column",
    [
        *(DAYS.astype(f"datetime64[{unit}]") for unit in ("D", "h", "s", "ns")),
        list(DAYS),
        pd.Series(DAYS),
        pd.DatetimeIndex(DAYS).tz_localize("UTC").tz_convert("Asia/Tokyo"),
        pa.array(DAYS),
        pa.array(DAYS.astype("datetime64[ns]")),
        pl.Series([date(1970, 1, 2), date(1970, 1, 4)]),
        pl.Series([datetime(1970, 1, 2), datetime(1970, 1, 4)]),
    ],
    ids=lambda column: type(column).__name__,
)
def test_every_type_of_date_is_days(column):
    for x in (column, {"t": column}):
        result = fit(x, [2, 6])
        assert (result.coefficients, result.predict(x)) == ((0, 2), [2, 6])


def test_dates_in_rows_and_what_is_no_date():
    result = fit(DAYS.astype("datetime64[ns]").reshape(-1, 1), [2, 6])
    assert result.coefficients == (0, 2)
    for wrong in ([2023], np.array([2023.0]), np.array(["NaT"], "datetime64[ns]"), [pd.NaT]):
        with pytest.raises(PureregError, match=r"date|NaT.* marks a missing value"):
            result.predict(wrong)
    for wrong in (DAYS, (DAYS - DAYS[0]).astype("timedelta64[ns]")):
        with pytest.raises(PureregError, match="not a number"):
            fit([1, 2], [2, 6]).predict(wrong)
    with pytest.raises(PureregError, match="not a number"):
        fit(list((DAYS - DAYS[0]).astype("timedelta64[ns]")), [2, 6])


def float32_parts():
    a, b, y = np.random.default_rng(0).normal(size=(3, 50)).astype("float32")
    return {"a": a, "b": b, "c": a + b}, y


@pytest.mark.parametrize(
    "container",
    [
        dict,
        pd.DataFrame,
        pl.DataFrame,
        pa.table,
        lambda parts: pd.DataFrame(parts).astype("Float32"),
        lambda parts: pd.DataFrame(parts).astype("float32[pyarrow]"),
        lambda parts: np.column_stack(list(parts.values())),
        lambda parts: list(np.column_stack(list(parts.values()))),
        lambda parts: pd.DataFrame(parts).to_records(index=False),
        lambda parts: pl.DataFrame(parts).to_struct(),
        lambda parts: pa.table(parts).to_struct_array(),
    ],
)
def test_a_sum_taken_in_float32_is_dependent(container):
    parts, y = float32_parts()
    with pytest.raises(PureregError, match="to within rounding"):
        fit(container(parts), y)
    assert max(map(abs, LinearRegression().fit(container(parts), y).coef_)) < 1


def test_independent_float32_columns_are_fitted_exactly():
    parts, y = float32_parts()
    parts["c"] = parts["c"] + np.float32(0.01) * y
    widened = {name: column.tolist() for name, column in parts.items()}
    assert fit(parts, y).coefficients == fit(widened, y.tolist()).coefficients


def rounded_sum(dtype):
    a, b = np.random.default_rng(0).uniform(1, 9, (2, 20)).astype("float32")
    return np.column_stack([a, b, a + b]).astype(dtype)


@pytest.mark.parametrize(
    "make", [lambda: rounded_sum(">f4"), lambda: pl.Series(rounded_sum("float32"))]
)
def test_float32_in_another_wrapping_keeps_its_test_for_dependence(make):
    with pytest.raises(PureregError, match="to within rounding"):
        fit(make(), range(20))


@pytest.mark.parametrize("zone", [None, "Asia/Tokyo"])
def test_polars_keeps_its_nanoseconds(zone):
    counts = [-1001, -1, 0, 7, 1_700_000_000_000_000_123]
    times = pl.Series("t", counts).cast(pl.Datetime("ns", zone))
    assert fit(times.to_frame(), counts).exact_coefficients == (0, 86_400 * 10**9)


def test_an_ordered_arrow_dictionary_keeps_its_order_inside_pandas():
    levels = pa.DictionaryArray.from_arrays([0, 1, 2, 0], ["low", "mid", "high"], ordered=True)
    frame = pd.DataFrame({"g": pd.arrays.ArrowExtensionArray(levels)})
    assert fit(frame, [1, 2, 3, 4]).names == ("intercept", "g[mid]", "g[high]")


@pytest.mark.parametrize(
    "structs",
    [
        lambda table: table.to_struct_array(),
        lambda table: table.to_struct_array().chunk(0),
        lambda table: pl.DataFrame(table).to_struct(),
        lambda table: pd.Series(pd.arrays.ArrowExtensionArray(table.to_struct_array())),
    ],
)
def test_an_array_of_structs_is_a_frame(structs):
    result = fit(structs(pa.table(COLUMNS)), Y)
    assert (result.names, result.coefficients) == (("intercept", "a", "g[v]"), (1, 2, 10))
    assert result.predict(structs(pa.table({"g": ["v"], "a": [3]}))) == [17]


def test_a_lazy_frame_is_refused_with_the_remedy():
    lazy = pl.LazyFrame({"x": [1, 2, 4], "y": [2, 3, 8]})
    for attempt in (lambda: fit_formula("y ~ x", lazy), lambda: fit([1, 2, 4], lazy.select("y"))):
        with pytest.raises(PureregError, match=r"collect\(\)"):
            attempt()


@pytest.mark.parametrize(
    "name",
    ["toarray", "tocsr", "column_names", "to_pylist", "collect", "dtype", "type", "fetchone"],
)
def test_a_column_may_have_the_name_of_a_method(name):
    frame = pd.DataFrame({name: [1, 2, 4]})
    assert fit(frame, [2, 3, 8]).predict(frame.iloc[2]) == [109 / 14]
    assert list(LinearRegression().fit(frame, [2, 3, 8]).predict(frame))[2] == 109 / 14


def test_a_missing_value_is_named_by_the_frames_own_label():
    frame = pd.DataFrame(
        {
            "x": pd.array([1, None, 4, 5, 6, 8], dtype="Int64"),
            "g": pd.Categorical(["u", "v", None, "v", "u", "v"]),
            "day": pd.to_datetime(["2020-01-01"] * 3 + [None, "2020-02-01", "2020-03-09"]),
            "y": [1, 2, 3, 4, 5, 9.5],
        },
        index=list("abcdef"),
    )
    with pytest.raises(PureregError, match=r"row 1 \(labelled b\): <NA> marks a missing value"):
        fit_formula("y ~ x", frame)
    for data in (frame, pl.from_pandas(frame), pa.Table.from_pandas(frame)):
        result = fit_formula("y ~ x + g + day", data, dependent="drop", drop_missing=True)
        whole = fit_formula("y ~ x + g + day", frame.dropna(), dependent="drop")
        assert result.coefficients == whole.coefficients


def test_y_may_be_an_array_of_one_column():
    assert fit([1, 2, 4], np.array([[2], [3], [8]])).coefficients == (-0.5, 29 / 14)


def test_float32_is_known_in_rows_that_are_series_or_arrow_lists():
    rows = np.array([[0.1, 0.2, 0.3], [0.4, 0.7, 1.1], [0.9, 0.3, 1.2], [0.5, 0.8, 1.3]] * 2, "f4")
    series = [row for _, row in pd.DataFrame(rows, columns=list("abc")).iterrows()]
    for x in (series, pa.FixedSizeListArray.from_arrays(pa.array(rows.ravel()), 3)):
        with pytest.raises(PureregError, match="dependent"):
            fit(x, range(8))


def test_a_series_with_the_name_of_the_target_is_the_target():
    frame = pd.DataFrame({"x": [1, 2, 3], "price": [2, 4, 8]})
    logs = np.log2(frame.price)
    assert fit(frame[["x"]], logs).residuals(frame, logs) == [0, 0, 0]


def test_what_iterates_over_pairs_is_refused_plainly():
    frame = pd.DataFrame({"a": [1, 2, 4], "b": [0, 1, 1], "y": [2, 3, 8]})
    with pytest.raises(PureregError, match=r"(?s)x column 1, row 0: .* is not a number"):
        fit(frame.iterrows(), frame.y)
    with pytest.raises(PureregError, match="a formula needs named columns"):
        fit_formula("y ~ a", frame.groupby("b"))
