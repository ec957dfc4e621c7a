"""Which columns are used, and as what, wherever in the file the evidence stands."""

from datetime import date, timedelta

import pytest

from purereg import PureregError, fit_file
from purereg.table import read_table

pytestmark = pytest.mark.usefixtures("chunked")


@pytest.fixture
def beside_x(write):
    """Writes a file with these cells in a column of their own."""

    def call(cells, name="c", separator=","):
        rows = [(name, "x", "y"), *((cell, k, k * k % 7) for k, cell in enumerate(cells))]
        return write("".join(separator.join(map(str, row)) + "\n" for row in rows))

    return call


@pytest.mark.parametrize(
    "name", ["Id", "index", "rownames", "Unnamed: 0", "", "PassengerId", "customer_id"]
)
def test_a_row_key_is_left_out_unless_it_is_named(name, beside_x):
    path = beside_x([7, 3, 9, 4], name)
    assert read_table(path, "y").notes == (f"Left out: {name or 'column 1'} (row labels).",)
    assert list(read_table(path, "y", [name]).x[name]) == [7, 3, 9, 4]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("week", [1, 2, 3, 4]),
        ("acid", [1, 2, 3, 4]),
        ("index", [1.5, 2, 3, 4]),
        ("id", [1, 2, 3, 4, 5, 6, 7, 1]),
        ("dummy", [0] * 50 + [1]),
        ("sparse", [""] * 50 + [1, 2]),
        ("kind", list("abcdeabcde")),
        ("kind", list("abcdefgha")),
    ],
)
def test_columns_that_stay(name, cells, beside_x):
    assert list(read_table(beside_x(cells, name), "y").x) == [name, "x"]


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (["2014", "2014.0", "NA"], "constant"),
        (["checked"] * 3, "constant"),
        (["", "NA", "."], "empty"),
        (list("aabbccddef"), "text that mostly differs"),
        (["3fa94c21", "1234abcd", "12345678", "9e107d9d"], "row labels"),
    ],
)
def test_columns_that_are_left_out(cells, reason, beside_x):
    assert read_table(beside_x(cells), "y").notes == (f"Left out: c ({reason}).",)


def test_a_constant_stands_in_for_an_absent_intercept(write):
    path = write("one,x,y\n1,1,2\n1,2,3\n1,4,8\n")
    assert fit_file(path, target="y", intercept=False).coefficients == (-0.5, 29 / 14)
    assert fit_file(path, "y ~ . - 1").coefficients == (-0.5, 29 / 14)


def test_with_no_feature_left_the_fit_is_refused(write):
    path = write("id,k,y\n1,5,2\n2,5,4\n")
    for model in ({"target": "y"}, {"formula": "y ~ ."}):
        with pytest.raises(PureregError, match=r"no feature.*'id' \(row labels\), 'k' \(constant"):
            fit_file(path, **model)
    assert fit_file(path, "y ~ 1").coefficients == (3,)


@pytest.mark.parametrize(
    "levels",
    [
        "1Room Duplex",
        "18-24 25-34 65+",
        "Q1 Q2",
        "4th 5th 6th",
        "2-door 4-door",
        "u v 5",
        "9:30 10:00",
    ],
)
def test_labels_with_digits_are_levels(levels, beside_x):
    cells = levels.split() * 3
    assert list(read_table(beside_x(cells), "y").x["c"]) == cells


@pytest.mark.parametrize("form", ["{} kg", "{}%", "${}", "{} €", "HKD {}", "{} USD/month", "<{}"])
def test_numbers_with_one_unit_are_no_levels(form, beside_x):
    with pytest.raises(PureregError, match=r"line 2, column 'c'.* not a plain number"):
        read_table(beside_x([form.format(k) for k in (1200, 7, 7, 3)]), "y")


def test_numbers_below_many_rows_of_one_word_are_no_levels(beside_x):
    path = beside_x(["none", "n.d."] * 110 + [1, 2, 3] * 100)
    with pytest.raises(PureregError, match=r'missing=\["none"\].* categorical='):
        read_table(path, "y", ["c"])
    assert len(read_table(path, "y", missing=["none", "n.d."]).y) == 300


def test_true_and_false_are_1_and_0(write):
    path = write("flag,y\nTRUE,true\nFALSE,False\nTRUE,FALSE\nNA,TRUE\n")
    result = fit_file(path, target="y")
    assert (result.names, result.coefficients) == (("intercept", "flag"), (0, 0.5))
    as_levels = {"target": "y", "categorical": ["flag"]}
    assert fit_file(path, **as_levels).names == ("intercept", "flag[1]")
    assert fit_file(path, **as_levels, numeric_levels="text").names == ("intercept", "flag[TRUE]")
    assert fit_file(path, "y ~ I(2*flag)").coefficients == (0, 0.25)
    assert fit_file(path, "y ~ 1", weights="flag").coefficients == (0.5,)
    with pytest.raises(PureregError, match="'FALSE' is not a number"):
        fit_file(write("x,y\n1,2.5\n2,FALSE\n3,7\n"), target="y")


def test_marks_for_missing_values(beside_x):
    for cells in (["a", "b", "a"], [1, 2, 1], ["2020-01-01", "2020-01-02", "2020-01-01"]):
        path = beside_x([*cells, r"\N", ".", "<NA>", "-999.0", "***"])
        assert len(read_table(path, "y", missing=[-999, "***"]).y) == 3


def test_a_mark_kept_as_a_level_is_still_missing_among_numbers(write):
    table = read_table(write("g,y\nNA,1\nEU,2\nNA,3\nEU,NA\n"), "y", not_missing=["NA"])
    assert (list(table.x["g"]), list(table.y)) == (["NA", "EU", "NA"], [1, 2, 3])


def days(first, count):
    return [first + timedelta(k) for k in range(count)]


@pytest.mark.parametrize("spelling", ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%m/%d/%y", "%Y%m%d"])
def test_the_order_of_a_date_may_show_late(spelling, beside_x):
    cells = [day.strftime(spelling) for day in days(date(1970, 1, 1), 14)]
    assert list(read_table(beside_x(cells), "y").x["c"]) == list(range(14))


def test_a_date_format_is_for_the_columns_that_it_fits(write):
    path = write("a,b,y\n02/01/1970,1970-01-05,1\n03/01/1970,1970-01-07,2\n")
    table = read_table(path, "y", date_format="%d/%m/%Y")
    assert (list(table.x["a"]), list(table.x["b"])) == ([1, 2], [4, 6])


def test_eight_digits_are_a_number_where_one_is_needed_or_asked_for(write):
    path = write("a,y\n19700102,20191231\n19700103,20200101\n")
    assert fit_file(path, target="y").slopes == (8870,)
    assert list(read_table(path, "y").x["a"]) == [1, 2]
    assert list(read_table(path, "y", date_format="none").x["a"]) == [19700102, 19700103]


def test_the_decimal_mark_may_show_late(beside_x):
    path = beside_x(["1,250", *range(20), "0,5"], separator=";")
    assert list(read_table(path, "y").x["c"]) == [1.25, *range(20), 0.5]


def test_every_bad_column_is_reported_in_a_few_lines(write, cli):
    names = [f"c{k}" for k in range(7)]
    rows = [[*names, "g", "y"], [*["$1"] * 7, "u", "1"], [*["$2"] * 7, "U", "2"]]
    path = write("".join(",".join(row) + "\n" for row in rows + rows[1:]))
    message = cli("fit", path, "--target", "y").refusal
    assert all(repr(name) in message for name in [*names, "g"])


def test_too_few_rows_name_the_columns_with_gaps(write, cli):
    path = write("a,b,y\n1,,2\n2,,3\n4,1,8\n,2,1\n5,3,3\n")
    for command in ("fit", "explain"):
        assert "missing values in: b (2), a (1)" in cli(command, path, "--target", "y").refusal


def test_a_point_between_tabs_is_decimal_only_if_every_cell_has_one(beside_x):
    with pytest.raises(PureregError, match=r"line 11, .* decimal="):
        read_table(beside_x([*range(9), "1.250"], separator="\t"), "y")


def test_a_bare_sign_among_numbers_is_no_level(beside_x):
    with pytest.raises(PureregError, match=r'missing=\["-"\]'):
        read_table(beside_x(["-", "-", 2.5, "-", 4]), "y")


def test_too_many_levels_name_the_option(beside_x):
    with pytest.raises(PureregError, match=r'limit of 1000 levels.* exclude=\["c"\]'):
        fit_file(beside_x([f"s{k % 1001}" for k in range(2100)]), target="y")


def test_the_target_cannot_be_excluded(beside_x):
    with pytest.raises(PureregError, match="'y' is the target and cannot be excluded"):
        read_table(beside_x([1, 2, 4]), "y", exclude=["Y"])


@pytest.mark.parametrize(("thousands", "mark"), [(",", "9,999"), (",", "9999"), (".", "9.999")])
def test_a_mark_for_missing_values_may_have_thousands_separators(thousands, mark, write):
    text = "x;y\n1_200;1\n9_999;4\n2_300;2\n".replace("_", thousands)
    table = read_table(write(text), "y", thousands=thousands, missing=[mark])
    assert list(table.x["x"]) == [1200, 2300]


@pytest.mark.parametrize("date_format", ["%Y-W%W", "%Y-W%U", "%G-W%V", "%Y-%m-%d %H:%M %p"])
def test_a_date_format_with_a_part_that_would_be_ignored_is_refused(date_format, write):
    with pytest.raises(PureregError, match=r"which day is meant|needs a weekday|has no effect"):
        read_table(write("w,y\n2020-W01,1\n2020-W10,2\n"), "y", date_format=date_format)


@pytest.mark.parametrize("date_format", ["%G-W%V-%u", "%Y-W%W-%w"])
def test_a_week_with_its_weekday_is_a_date(date_format, write):
    table = read_table(write("w,y\n2018-W01-1,1\n2018-W10-1,2\n"), "y", date_format=date_format)
    assert list(table.x["w"]) == [17532, 17532 + 63]  # 2018 began on a Monday.


def test_zeros_with_three_decimals_do_not_stand_for_an_intercept(write):
    path = write("z,x,y\n0.000,1,2\n0.000,2,3\n0,4,8\n")
    result = fit_file(path, target="y", intercept=False)
    assert (result.coefficients, result.notes) == ((40 / 21,), ("Left out: z (constant).",))


@pytest.mark.parametrize("header", ["", "V1\n"])
def test_one_column_with_thousands_and_decimal_commas_is_not_split(header, write):
    table = read_table(write(header + "1.234,5\n7,25\n2.000,5\n"), features=["V1"], thousands=".")
    assert list(table.x["V1"]) == [1234.5, 7.25, 2000.5]


@pytest.mark.parametrize("sign", ["", "+", "-", "−"])
@pytest.mark.parametrize("mark", ".,")
def test_no_sign_makes_a_thousands_separator_a_decimal_mark(sign, mark, write):
    path = write(f"x;y\n1;1{mark}234\n2;2{mark}500\n4;{sign}1{mark}100\n")
    with pytest.raises(PureregError, match="thousands="):
        read_table(path, "y")
    assert list(map(abs, read_table(path, "y", thousands=mark).y)) == [1234, 2500, 1100]


@pytest.mark.parametrize("words_above", [0, 1, 2])
def test_the_commonest_text_counts_wherever_it_first_stands(words_above, beside_x):
    words = [f"w{k}w" for k in range(120)]
    cells = [*words[:words_above], *["0"] * 900, *words[words_above:]]
    with pytest.raises(
        PureregError, match=r"'w0w' (is not a number|and most of the column)|'0' and most"
    ):
        read_table(beside_x(cells), "y", ["c"])


def test_a_word_in_the_first_rows_does_not_outvote_many_dates(write):
    days = [str(date(2020, 1, 1) + timedelta(k)) for k in range(900)]
    path = write("c,y\n" + "".join(f"{cell},1\n" for cell in ["soon"] * 150 + days))
    with pytest.raises(PureregError, match="soon"):
        read_table(path, "y", ["c"])


def test_distinct_numbers_outvote_fewer_distinct_words_that_repeat(write):
    cells = [*range(1000, 1300), *(f"w{k}w" for k in range(100) for _ in range(6))]
    path = write("c,y\n" + "".join(f"{cell},1\n" for cell in cells))
    with pytest.raises(PureregError, match="'w0w' is not a number"):
        read_table(path, "y", ["c"])
