"""The same data give the same model as a file, as columns and as records."""

import csv
import io
import math
import random
import sqlite3
import tempfile
from collections import namedtuple
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

import pytest

from purereg import Fit, Moments, PureregError, fit, fit_file, fit_formula, textbook
from purereg.estimator import LinearRegression
from purereg.explain import explain
from purereg.table import read_table

from ..support import ROOT

MAKERS = {
    "number": lambda r: Decimal(r.randint(-9999, 9999)).scaleb(-2),
    "count": lambda r: r.randint(0, 40),
    "truth": lambda r: r.random() < 0.5,
    "day": lambda r: date(2020, 1, 1) + timedelta(r.randrange(900)),
    "word": lambda r: r.choice(["north", "south", "1Room"]),
    "code": lambda r: r.choice(["250.1", "250.10", "V10", "V10", "E88", "E88", "V58", "V58"]),
    "dose": lambda r: r.choice([Decimal("0.5"), 2, 10]),
}


def as_text(records):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(records[0]))
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


@pytest.mark.parametrize("seed", range(40))
def test_a_random_table_gives_one_model_on_every_road(seed, write):
    r = random.Random(seed)
    kinds = r.sample(sorted(MAKERS), r.randint(1, 3))
    records = [
        {"y": MAKERS["number"](r), "v": r.randint(1, 3), **{k: MAKERS[k](r) for k in kinds}}
        for _ in range(40)
    ]
    for record in r.sample(records, seed % 3):
        record[r.choice(["y", *kinds])] = None
    terms = ["factor(dose)" if kind == "dose" else kind for kind in kinds]
    formula, weights = "y ~ " + r.choice(["+", "*"]).join(terms), r.choice([None, "v"])
    columns = {name: [record[name] for record in records] for name in records[0]}
    path = write(as_text(r.sample(records, len(records))))
    roads = [columns, records, path, io.StringIO(as_text(records), newline="")]
    fits = [fit_formula(formula, data, weights, "drop", drop_missing=True) for data in roads]
    fits.append(fit_file(path, formula, weights=weights, dependent="drop"))
    assert len({each.summary() for each in fits}) == 1
    assert all(each.moments == fits[0].moments for each in fits)
    # Each model also takes the rows that came by another road.
    assert len({each.score(data).rmse for each in fits[:4] for data in roads[:3]}) == 1


TRUTHS = "f,x,y\nTrue,1,2.5\nFalse,2,3\nTrue,4,8\nFalse,7,13.5\nTrue,8,17\n"


def test_a_truth_is_one_number_in_any_spelling_and_any_order(write):
    rows = [*["TRUE,1", "FALSE,2"] * 2100, "1,4", "0,1", "true,3"]
    fits = [fit_file(write("\n".join(["f,y", *order])), target="y") for order in (rows, rows[::-1])]
    assert fits[0].names == fits[1].names == ("intercept", "f")
    assert fits[0].coefficients == fits[1].coefficients


def test_a_level_named_for_a_truth_takes_that_truth(write):
    stored = Fit.load(ROOT / "tests" / "stored" / "models-version-2" / "truths.json")
    for result in (stored, fit_file(write(TRUTHS), target="y", categorical=["f"])):
        x = [1, 2]
        assert result.predict({"f": [True, False], "x": x}) == result.predict(
            {"f": ["True", "False"], "x": x}
        )


def test_a_files_model_refuses_a_near_twin_of_its_level(write):
    moments = fit_file(write("g,y\nnorth,1\nsouth,2\nnorth,4\n"), target="y").moments
    table = read_table(write("g,y\nnorth,1\nsouth,2\nnorth,4\n"), "y")
    for each in (moments, fit(table.x, table.y).moments):
        for data in ({"g": ["North"], "y": [1]}, write("g,y\nNorth,1\n", "more.csv")):
            with pytest.raises(PureregError, match="'North' is nearly 'north'"):
                each.update(data)


VERSIONS = "g,y\n1.1,1\n1.10,7\n1.2,3\n1.1,2\n1.10,9\n1.2,4\n"


def test_each_meaning_of_two_spellings_can_be_chosen(write):
    options = {"formula": "y ~ factor(g) - 1"}
    with pytest.raises(PureregError, match=r"numeric_levels=.text.*numeric_levels=.value"):
        fit_file(write(VERSIONS), **options)
    assert fit_file(write(VERSIONS), numeric_levels="text", **options).slopes == (1.5, 8, 3.5)
    assert fit_file(write(VERSIONS), numeric_levels="value", **options).slopes == (4.75, 3.5)
    for choice, clusters in [("text", 3), ("value", 2)]:
        result = fit_file(write(VERSIONS), "y ~ 1", cluster="g", numeric_levels=choice)
        assert f"({clusters} clusters)" in result.summary()
    with pytest.raises(PureregError, match="no effect"):
        fit_file(write(VERSIONS), "y ~ g", numeric_levels="text")


def test_one_late_word_makes_all_the_labels_text(write):
    text = "g,y\n" + "1.50,1\n1.5,3\n" * 5000 + "none,9\n"
    assert fit_file(write(text), "y ~ factor(g) - 1").slopes == (3, 1, 9)


def test_moments_of_numbers_and_of_text_do_not_split_a_level():
    numbers = Moments(categorical=["g"]).update({"g": [1.5, 2]}, [1, 2])
    assert (numbers + Moments(categorical=["g"]).update({"g": ["1.5"]}, [3])).observations == 3
    with pytest.raises(PureregError, match="is nearly"):
        numbers + Moments(categorical=["g"]).update({"g": ["1.50"]}, [3])


GAPS = "x,y\n1,2.5\n2,3\nNA,5\n4,8\n7,NA\n7,13.5\n8,17\n"


def test_a_path_serves_for_every_method(write):
    path, result = write(GAPS), fit_file(write(GAPS), target="y")
    table = read_table(path, "y")
    assert [math.isnan(each) for each in result.predict(path)] == [k == 2 for k in range(7)]
    distances = result.cooks_distance(path)
    assert (distances[2], distances[4]) == (None, None)
    assert list(filter(None, distances)) == result.cooks_distance(table.x, table.y)
    assert result.score(str(path)) == result.score(table.x, table.y)
    assert result.robust(path, errors="hc3").verify(path)
    assert result.plot(path)
    assert Moments.from_formula("y ~ x").update(path).fit().summary() == result.summary()
    assert result.moments.update(path).remove(path) == result.moments
    with pytest.raises(PureregError, match="weights must be one of its columns"):
        result.score(path, weights=[1] * 7)


def test_an_open_file_is_read_from_where_it_stands_and_left_open():
    with tempfile.NamedTemporaryFile("w+", newline="") as file:
        file.write("9,9\r\n" + GAPS.replace("\n", "\r\n"))
        file.seek(0)
        file.readline()
        assert fit_file(file, target="y", errors="hc1").observations == 5
        assert not file.closed
    with pytest.raises(PureregError, match="binary mode"):
        fit_file(io.BytesIO(b"x,y"), target="y")
    with pytest.raises(PureregError, match="no effect"):
        fit_file(io.StringIO(GAPS), target="y", encoding="cp1252")


@pytest.mark.parametrize("seed", range(20))
def test_a_leverage_of_1_stays_so_on_the_other_road(seed, write):
    r = random.Random(seed)
    records = [{n: round(r.uniform(1, 9), 1) for n in "xy"} | {"d": 0.0} for _ in range(8)]
    records[0]["d"] = r.choice([0.1, 0.3, 0.7, 2.3])
    path = write(as_text(records))
    for fitted, given in [(path, records), (records, path)]:
        result = fit_formula("y ~ x + d", fitted)
        for method in ("cooks_distance", "standardised_residuals", "studentised_residuals"):
            own, other = (getattr(result, method)(data) for data in (fitted, given))
            assert own[0] is other[0] is None
            assert other[1:] == pytest.approx(own[1:], abs=1e-9)


Pair = namedtuple("Pair", "b a")


@dataclass
class Point:
    b: int
    a: int


def query(sql, factory=None):
    connection = sqlite3.connect(":memory:")
    connection.row_factory = factory
    return connection.execute(sql)


ONE_ROW = {
    "cursor": lambda: query("select 3 as b, 2 as a"),
    "cursor of rows": lambda: query("select 3 as b, 2 as a", sqlite3.Row),
    "rows": lambda: query("select 3 as b, 2 as a", sqlite3.Row).fetchall(),
    "a row": lambda: query("select 3 as b, 2 as a", sqlite3.Row).fetchone(),
    "named tuples": lambda: [Pair(3, 2)],
    "a named tuple": lambda: Pair(3, 2),
    "dataclasses": lambda: [Point(3, 2)],
    "a dataclass": lambda: Point(3, 2),
}
COLUMNS, Z = {"a": [1, 2, 4, 5], "b": [0, 1, 0, 2]}, [1, 12, 4, 25]


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("kind", ONE_ROW)
def test_rows_with_names_go_by_them(kind):
    for model in (fit(COLUMNS, Z), textbook.reference(COLUMNS, Z)):
        assert model.predict(ONE_ROW[kind]()) == [32]
    if not kind.startswith("a "):
        assert LinearRegression().fit(COLUMNS, Z).predict(ONE_ROW[kind]()) == [32]
    # A model of bare rows has no names, so only the position is left.
    assert fit(list(zip(*COLUMNS.values())), Z).predict(ONE_ROW[kind]()) == [23]
    with pytest.raises(PureregError, match="no column 'c'"):
        fit({"a": COLUMNS["a"], "c": COLUMNS["b"]}, Z).predict(ONE_ROW[kind]())


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_cursor_is_fitted_and_explained_by_its_names():
    sql = "select 0 as b, 1 as a union all values (1, 2), (0, 4), (2, 5)"
    assert fit(query(sql), Z).coefficient("b") == 10
    assert fit([Point(b, a) for a, b in zip(*COLUMNS.values())], Z).names[1:] == ("b", "a")
    assert "is the column b" in explain(query(sql), Z, "normal-equation").text()
    assert fit_formula("z ~ a", query("select 1 as a, 3 as z union select 2, 5")).slopes == (2,)
    with pytest.raises(PureregError, match="2 columns are named 'a'"):
        fit(query("select 1 as a, 2 as a"), [1])


@pytest.mark.parametrize("formula", ["y ~ x", "y ~ log(x)", "x ~ 1"])
def test_the_strings_of_a_dict_reader_point_to_fit_file(formula):
    with pytest.raises(PureregError, match="fit_file"):
        fit_formula(formula, csv.DictReader(io.StringIO("x,y\n1,2\n2,3\n4,8\n")))


ABC = {"a": [1, 2, 4, 5, 7], "b": [0, 1, 0, 2, 2], "c": [3, 1, 4, 1, 5], "y": [2, 7, 1, 8, 2]}


@pytest.mark.parametrize("formula", ["y ~ a:b + c", "y ~ c + .", "y ~ a:c + b + c"])
def test_a_bare_row_is_refused_where_its_order_is_in_doubt(formula):
    with pytest.raises(PureregError, match="needs named columns"):
        fit_formula(formula, ABC).predict([[1, 2, 3]])


@pytest.mark.parametrize("formula", ["y ~ a*b + c", "y ~ ."])
def test_a_bare_row_goes_in_the_order_that_was_written(formula):
    result = fit_formula(formula, ABC)
    assert result.predict([[1, 2, 3]]) == result.predict({"a": 1, "b": 2, "c": 3})


@pytest.mark.parametrize(
    "method", ["score", "cooks_distance", "standardised_residuals", "plot", "verify", "residuals"]
)
def test_weights_in_the_place_of_y_are_not_taken_for_the_target(method):
    result = fit_formula("y ~ a", ABC)
    with pytest.raises(PureregError, match="give them as weights="):
        getattr(result, method)(ABC, ABC["c"])
    assert getattr(result, method)(ABC, ABC["y"])
    with pytest.raises(PureregError, match="give them as weights="):
        result.moments.update(ABC, ABC["c"])


def test_missing_values_are_dropped_only_if_asked():
    x = {"a": [1, None, 2, 4, 5, 7.5], "g": ["u", "v", "NA", "v", "u", "v"]}
    y = [1, 2, 3, math.nan, 5, 9]
    with pytest.raises(PureregError, match=r"'a', row 1: None marks a missing .*drop_missing=True"):
        fit(x, y)
    result = fit(x, y, drop_missing=True)
    assert result.coefficients == fit({"a": [1, 5, 7.5], "g": list("uuv")}, [1, 5, 9]).coefficients
    assert result.notes == ("Dropped 3 of 6 rows for missing values in: a (1), g (1), y (1).",)
    assert [each is None for each in result.leverage(x)] == [k in (1, 2) for k in range(6)]
    assert result.score(x, y).observations == 3
    with pytest.raises(PureregError, match="no row is complete"):
        fit([None, 1], [1, None], drop_missing=True)


def test_a_kind_is_found_after_any_number_of_missing_values():
    x = {"g": [None] * 5000 + list("uvuv")}
    assert fit(x, [0] * 5000 + [1, 2, 3, 6], drop_missing=True).coefficients == (2, 2)


def test_a_single_record_and_a_column_of_rows_are_taken():
    moments = Moments.from_formula("y ~ x").update({"x": 1, "y": 2}).update({"x": 3, "y": 8})
    assert moments.fit().coefficients == (-1, 3)
    assert Moments().update({"x": 1}, 2).update({"x": 3}, [8]) == moments
    assert fit([1, 3], [[2], [8]]).coefficients == (-1, 3)
    assert list(textbook.normal_equation([1, 3], [[2], [8]])) == [-1, 3]
    with pytest.raises(PureregError, match=r"y, row 0: \[2, 1\] is not a number"):
        fit([1, 3], [[2, 1], [8, 1]])


def test_newey_west_notes_dates_that_are_out_of_order(tmp_path):
    days = [date(2020, 1, day) for day in (1, 2, 2, 5, 9)]
    for order, is_noted in [(days, False), (days[::-1], False), ([*days[1:], days[0]], True)]:
        data = {"day": order, "y": ABC["y"]}
        fit_formula("y ~ day", data).robust(data, newey_west=1).save(tmp_path / "model")
        assert ("not in the order of day" in Fit.load(tmp_path / "model").summary()) == is_noted


def test_a_rounded_copy_of_a_column_is_shown_with_its_remedy(write):
    r = random.Random(0)
    rows = [(r.randint(1, 999), r.random(), r.random()) for _ in range(30)]
    text = "minutes,z,hours,y\n" + "".join(f"{m},{z},{m / 60:.10g},{y}\n" for m, z, y in rows)
    summary = " ".join(fit_file(write(text), target="y").summary().split())
    assert "digits, hours = 0.0166667·minutes. " in summary
    assert "leave it out" in summary
    years = list(range(2000, 2030))
    assert "To about" not in fit(years, [y for _, _, y in rows], degree=3).summary()


def test_a_model_reads_its_own_file_with_its_thousands_separator(write, cli, tmp_path):
    own, model = write("x\ty\n1.200\t2\n2.400\t4\n9.000\t15\n"), tmp_path / "model.json"
    fit_file(own, target="y", thousands=".").save(model)
    assert Fit.load(model).predict(own) == [2, 4, 15]
    other = write("x\n600.000\n", "other.csv")
    assert cli("predict", model, other, "--decimal", ".").out.split()[-1] == "600.000,1.0"


def test_truths_are_the_same_levels_on_either_road(write):
    path = write("g,y\nTRUE,1\nFALSE,2\ntrue,3\n0,6\n")
    columns = {"g": [True, False, True, False], "y": [1, 2, 3, 6]}
    from_python = fit_formula("y ~ factor(g)", columns)
    assert fit_file(path, "y ~ factor(g)").moments == from_python.moments
    assert from_python.moments.update(path).fit().coefficients == (4, -2)
    assert fit_file(path, "y ~ factor(g)", numeric_levels="text").names[1] == "g[FALSE]"


@pytest.mark.parametrize("words", [["true", "false", "partial"], ["TRUE", "FALSE"]])
def test_strings_that_spell_truths_are_levels(words):
    result = fit({"g": words * 2}, range(2 * len(words)))
    assert result.names[1:] == tuple(f"g[{word}]" for word in sorted(words)[1:])


def test_a_third_word_makes_truths_text(write):
    path = write("g,y\n" + "true,1\nfalse,2\npartial,4\n" * 2)
    assert fit_file(path, target="y").coefficients == (2, 2, -1)


def test_one_stray_word_does_not_make_levels_of_amounts(write):
    rows = "".join(f"{50 + i % 8}kg,{i}\n" for i in range(80))
    with pytest.raises(PureregError, match="50kg"):
        fit_file(write(f"x,y\n{rows}unknown,3\n"), target="y")


def test_versions_are_in_doubt_in_later_rows_too_unless_the_fit_settled_them(write):
    first, later = write("g,y\n1.1,1\n2,3\n"), write("g,y\n1.10,9\n1.1,2\n", "later.csv")
    for rows in (later, {"g": ["1.1", "1.10"], "y": [2, 9]}):
        with pytest.raises(PureregError, match="two versions"):
            fit_file(first, "y ~ factor(g)").moments.update(rows)
        settled = fit_file(first, "y ~ factor(g)", numeric_levels="value")
        assert settled.moments.update(rows).fit().coefficients == (4, -1)


def test_a_number_finds_its_level_among_words(write):
    result = fit_file(write("g,y\n" + "1,5\nx,7\nz,8\n" * 2), target="y")
    assert result.predict({"g": [1, 1.0]}) == [5, 5]


def test_update_takes_no_weights_for_the_target_of_a_model_without_a_formula(write):
    columns = {"x": [1, 2, 3], "y": [2, 4, 5], "w": [1, 2, 1]}
    moments = fit_file(write("x,y\n1,2\n2,4\n3,5\n"), target="y").moments
    with pytest.raises(PureregError, match="weights="):
        moments.update(columns, columns["w"])


def test_text_is_not_taken_for_a_path():
    with pytest.raises(PureregError, match=r"io\.StringIO"):
        fit_formula("y ~ x", "x,y\n1,2\n3,4\n")


def test_one_file_of_several_does_not_decide_which_columns_are_left_out():
    sites = ["g,x,y\nn,1,2\nn,2,3\nn,4,7\n", "g,x,y\ns,5,20\ns,6,23\ns,8,24\n"]
    for empty in (Moments(), Moments.from_formula("y ~ .")):
        with pytest.raises(PureregError, match=r"leave out 'g' \(constant\).* \+ or - g after"):
            empty.update(io.StringIO(sites[0]))
        assert empty.observations == 0
    # About each site's means, Σxy/Σx² is (41/3)/(28/3). About the common means it is 371/100.
    for formula, slope in [("y ~ . + g", 41 / 28), ("y ~ . - g", 371 / 100)]:
        moments = Moments.from_formula(formula)
        for site in sites:
            moments.update(io.StringIO(site))
        assert moments.fit().coefficient("x") == slope


def test_adding_moments_does_not_split_true_into_two_levels():
    texts = ["g,y\nTRUE,1\nTRUE,2\nFALSE,5\n", "g,y\nTRUE,3\nunknown,9\nunknown,10\n"]
    first, second = (Moments.from_formula("y ~ factor(g)").update(io.StringIO(t)) for t in texts)
    with pytest.raises(PureregError, match="'1' is nearly 'TRUE'"):
        first + second


def test_a_later_batch_may_have_no_complete_row():
    moments = Moments.from_formula("y ~ x").update(io.StringIO("x,y\n1,2\n2,3\n4,8\n"))
    result = moments.update(io.StringIO("x,y\n5,NA\n")).fit()
    assert result.coefficients == (-1 / 2, 29 / 14)
    assert result.notes == ("Dropped 1 of 1 rows for missing values in: y (1).",)


def test_a_field_that_a_record_lacks_is_a_missing_value():
    records = [{"x": 1, "y": 2}, {"x": 2, "y": 3}, {"x": 4, "y": 8}, {"y": 1}]
    for rows in (records, records[::-1]):
        result = fit_formula("y ~ x", rows, drop_missing=True)
        assert result.coefficients == (-1 / 2, 29 / 14)
        assert result.notes == ("Dropped 1 of 4 rows for missing values in: x (1).",)
        with pytest.raises(PureregError, match="the record has no 'x'"):
            fit_formula("y ~ x", rows)


@pytest.mark.parametrize("late", [{"a": 1, "b": 2}, {"b": 2}])
def test_a_field_that_first_comes_late_is_not_passed_over(late):
    records = [{"a": k} for k in range(5000)] + [late]
    with pytest.raises(PureregError, match="row 5000: 'b' is not in the first rows"):
        fit(records, range(5001), drop_missing=True)


def test_one_record_is_predicted_whatever_its_other_fields_are():
    line = fit_formula("y ~ x", {"x": [0, 1], "y": [1, 3]}, drop_missing=True)
    assert line.predict({"x": 5, "tags": ["a"]}) == [11]
    assert line.predict(namedtuple("Row", "x columns column_names")(5, 3, "a")) == [11]
    with pytest.raises(PureregError, match="x has no columns"):
        line.predict([{}, {}])


def test_a_number_beside_a_string_that_spells_it_otherwise_is_refused():
    y = [1, 7, 1, 3]
    assert fit({"g": [1, 2, "1", "x"]}, y, categorical=["g"]).coefficients == (1, 6, 2)
    for cells in ([1.0, 2.0, "1.0", "x"], ["x", "True", False, True]):
        with pytest.raises(PureregError, match="1 could be any of the levels"):
            fit({"g": cells}, y, categorical=["g"])
