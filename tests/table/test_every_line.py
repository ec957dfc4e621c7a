"""Each line of a file is fitted, or is the header, or is counted, or causes a refusal."""

import csv
import io
import random
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from purereg import PureregError, fit_file

from ..support import reference

ROWS = "1,2.5\n2,3\n4,8\n7,13.5\n8,17\n"


def clean_lines(r):
    """A synthetic table with a label, two numbers and a note, in some order of the columns."""
    order = r.sample(range(4), 4)
    rows = [["name", "x", "y", "note"]]
    for k in range(r.randint(6, 14)):
        label = "".join(r.choices("abcmnoxz", k=4)) + str(k)
        rows.append(
            [label, str(r.randint(-99, 99)), f"{r.uniform(1, 9):.2f}", r.choice(["ok", "old"])]
        )
    return [",".join(row[j] for j in order) for row in rows]


def with_quote(r, line):
    cells = line.split(",")
    at = r.randrange(len(cells))
    cells[at] = r.choice([f'"{cells[at]}', f'{cells[at]}"', '"'])
    return ",".join(cells)


def mangled(r, lines):
    kind, lines = r.choice(["sorted", "stacked", "quotes", "footer", "title"]), list(lines)
    if kind == "sorted":
        return sorted(lines, reverse=r.random() < 0.5)
    if kind == "stacked":
        between = r.choice([[], [""], ["", "Another table"]])
        return [*lines, *between, lines[0], *r.sample(lines[1:], 3)]
    if kind == "quotes":
        for at in r.sample(range(len(lines)), r.randint(1, 2)):
            lines[at] = with_quote(r, lines[at])
        return lines
    notes = r.sample(
        ["", "Source: a survey", "(c) 2020", "Notes,,,", "# end", "n = 9, all told"], 2
    )
    return [*lines, *notes] if kind == "footer" else [*notes, *lines]


@pytest.mark.parametrize("seed", range(8))
def test_a_mangled_file_is_fitted_whole_or_refused_or_accounted_for(seed, cli, write, chunked):
    r, outcomes = random.Random(seed), set()
    for _ in range(40):
        clean = clean_lines(r)
        lines = mangled(r, clean)
        expected = fit_file(io.StringIO("\n".join(clean)), "y ~ x")
        outcome = cli("fit", write("\n".join(lines) + "\n"), "--formula", "y ~ x", "--json")
        outcomes.add(outcome.status)
        if outcome.status:
            assert re.search(r"line \d", outcome.refusal), lines
            continue
        found = outcome.json
        lost = found["rows_dropped"] + sum(found["passed_over"].values())
        assert 1 + found["observations"] + lost == len(lines), lines
        assert found["observations"] <= expected.observations, lines
        if found["observations"] == expected.observations:
            assert tuple(found["coefficients"]) == expected.coefficients, lines
    assert outcomes == {0, 2}


def following_the_first_advice(path, **options):
    skip = []
    for _ in range(4):
        try:
            return fit_file(path, skip=skip, **options), skip
        except PureregError as refusal:
            skip.append(re.search(r'skip=\["?([\d-]+)', str(refusal))[1])
    pytest.fail(f"still refused after {skip}")


@pytest.mark.parametrize(
    "text",
    [
        f"x,y\n{ROWS}\nYearly\nx,y\n10,-30\n20,-50\n",
        f"x,y\n{ROWS}a,b\n10,-30\n20,-50\n",
        f"x,y\n{ROWS}a,b,c\n10,-30,1\n20,-50,1\n",
        f"x,y\n{ROWS}____\nA note\nAs of today\n",
        f"x,y\nm,kg\n{ROWS}",
        "x,y\n1,2.5\n2,3\nrecalibrated here\nand here\n4,8\n7,13.5\n8,17\n",
        f"9,9\nx,y\n{ROWS}",
    ],
)
def test_the_advice_leads_to_the_right_fit(text, write):
    result, _ = following_the_first_advice(write(text), formula="y ~ x")
    assert result.coefficients == fit_file(io.StringIO(f"x,y\n{ROWS}"), "y ~ x").coefficients


def test_the_monthly_table_of_fama_and_french_is_not_pooled_with_the_annual_one():
    path = reference("public", "ff3.csv")
    result, skip = following_the_first_advice(path, target="RF")
    monthly = re.findall(r"^\d{6} *,", path.read_text(), re.MULTILINE)
    assert (skip, result.observations) == (["1173-"], len(monthly))


def test_a_repeated_header_of_years_is_no_row(write):
    text = "country,2019,2020\na,1,2\nb,2,5\nc,4,7\ncountry,2019,2020\nd,3,3\n"
    with pytest.raises(PureregError, match="line 5 repeats the header"):
        fit_file(write(text), target="2020")


def test_the_note_gives_each_reason(write, chunked):
    text = 'Title\n\nx,y,note\n1,2,"two\nlines"\n\n9,9,\n2,3,\n,,\n4,8,\n5,NA,\nfoot\nnote\n'
    assert fit_file(write(text), "y ~ x", skip=[7, "12-", "12-13"]).notes == (
        "Passed over: 2 lines above the header, 3 lines skipped as asked, 2 lines with nothing in "
        "them, 1 line inside quoted cells.",
        "Dropped 1 of 4 rows for missing values in: y (1).",
    )


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        (['"1,250.5"', '"2,300"', '"12,34,567"'], {"thousands": ","}),
        (["1.250,5", "2.300", "1.234.567"], {"thousands": "."}),
        (["1 250,5", "2\u202f300", "1\xa0234\xa0567"], {"thousands": "space"}),
        (["1'250.5", "2’300", "1'234'567"], {"thousands": "'"}),
    ],
)
def test_thousands_separators(cells, options, write):
    path = write("x;y\n" + "".join(f"{k};{cell}\n" for k, cell in enumerate(cells)))
    with pytest.raises(PureregError, match="thousands="):
        fit_file(path, target="y")
    assert fit_file(path, "y ~ 1", **options).intercept == (1250.5 + 2300 + 1234567) / 3


def test_a_separator_in_the_wrong_place_is_no_thousands_separator(write):
    with pytest.raises(PureregError, match="line 3, column 'y': '1,5'"):
        fit_file(write("x;y\n1;1,250\n2;1,5\n3;7\n"), target="y", thousands=",")


def test_threads_leave_the_limit_of_the_csv_module_as_it_was():
    text = "x,y\n" + '"1","2"\n"2","3"\n"4","8"\n' * 30
    before, interval = csv.field_size_limit(), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            fits = list(pool.map(lambda _: fit_file(io.StringIO(text), target="y"), range(40)))
    finally:
        sys.setswitchinterval(interval)
    assert (csv.field_size_limit(), {each.observations for each in fits}) == (before, {90})


def test_an_option_of_one_value_cannot_be_given_twice(cli, write):
    path = write(f"x,y\n{ROWS}")
    assert "--target" in cli("fit", path, "--target", "y", "--target", "x").refusal
    assert "--level" in cli("predict", "m", path, "--level", "0.9", "--level", "0.8").refusal


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            'x,y,a,b,n\n1,2,1,1,"u\n3,9,,,v\n4,4,,,w"\n5,7,1,2,u\n6,1,1,3,u\n9,9,4,4,v\n',
            "stray quote",
        ),
        ("1,2,NA,NA\n3,9,NA,NA\nx,y,a,b\n5,7,1,2\n6,1,1,3\n9,9,4,4\n", "line 1 looks like data"),
        ("1,2\n2,9\nx,y\n3,7\n", "line 1 looks like data"),
    ],
)
def test_a_row_is_not_lost_for_having_gaps_or_few_fellows(write, text, cause):
    with pytest.raises(PureregError, match=cause):
        fit_file(write(text), "y ~ x")


def test_no_advice_skips_every_row(write):
    with pytest.raises(PureregError, match=r"skip=\[2\]"):
        fit_file(write("x,y\n1,234,2\n2,345,3\n9,999,7\n"), "y ~ x")


@pytest.mark.parametrize(("first", "second"), [("x,y", "y,x"), ("y,2019,2020", "y,2020,2019")])
def test_no_advice_pools_tables_whose_columns_stand_in_different_orders(first, second):
    rows = ["1,10,5", "2,21,3", "3,29,8", "41,4,7", "50,5,1", "61,6,2"]
    rows = [row if first.count(",") == 2 else row.rpartition(",")[0] for row in rows]
    text = "\n".join([first, *rows[:3], second, *rows[3:]])
    with pytest.raises(PureregError, match=r'line 5.* another order.* skip=\["5-"\]') as refusal:
        fit_file(io.StringIO(text), "y ~ .")
    assert "skip=[5]" not in str(refusal.value)


def test_the_advice_for_a_repeated_header_in_a_short_file_keeps_the_row_below():
    with pytest.raises(PureregError, match=r"if it goes on, skip=\[3\]"):
        fit_file(io.StringIO("id,x,y\na,1,2\nid,x,y\nb,2,3\n"), "y ~ x")


def test_a_cell_that_equals_another_columns_name_is_no_header():
    with pytest.raises(PureregError, match=r'missing=\["x"\]'):
        fit_file(io.StringIO("x,y\n1,2\n2,5\n3,7\n4,x\n5,9\n"), "y ~ x")
