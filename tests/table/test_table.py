import contextlib
import random
from fractions import Fraction

import pytest

from purereg import PureregError, fit
from purereg.table import open_table, read_table

CLEAN = "size,kind,price\n1.5,u,2\n2,v,3.25\n4,u,8\n7,v,1200.5\n3,u,-1\n"
CELLS = CLEAN.replace(",", " ").split()
SEMICOLONS = CLEAN.replace(",", ";")
EXPECTED = (
    {"size": [1.5, 2, 4, 7, 3], "kind": list("uvuvu")},
    [2, 3.25, 8, 1200.5, -1],
)


def contents(table):
    return {name.lower(): list(column) for name, column in table.x.items()}, list(table.y)


def each_cell(change, text=CLEAN):
    return "".join(",".join(map(change, line.split(","))) + "\n" for line in text.splitlines())


SAME = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "decimal comma": SEMICOLONS.replace(".", ","),
    "decimal comma and tabs": CLEAN.replace(",", "\t").replace(".", ","),
    "quoted decimal commas": each_cell(lambda cell: f'"{cell}"'.replace(".", ",")),
    "byte-order mark": "\ufeff" + CLEAN,
    "byte-order mark and quotes": "\ufeff" + each_cell('"{}"'.format),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CRCRLF": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "spaces": each_cell(" {}\u00a0 ".format),
    "spaces around quotes": each_cell(' "{}" '.format),
    "upper case": CLEAN.replace("size,kind,price", "Size,KIND,PRICE"),
    "empty rows": "\n\n" + CLEAN.replace("8\n", "8\n\n  \n") + "\n",
    "bare separators": ",,\n" + CLEAN.replace("8\n", "8\n,,\n , ,\n") + ",,\n,\n",
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator below the header": CLEAN.replace("\n", ",\n").replace("price,", "price"),
    "trailing separator on one row": CLEAN.replace("8\n", "8,\n"),
    "title": "Prices, spring; 2024\n\n" + CLEAN,
    "padded title": "price,,\n,,\n" + CLEAN,
    "title as wide as the table": "Prices, by size, 2024\n" + SEMICOLONS,
    "comments": '# A 5" disk,"open\n# columns: size,kind,price\n' + CLEAN,
    "commented header": "# " + CLEAN,
    "spaces as separators": CLEAN.replace(",", " "),
    "aligned": "".join(f"{c:>9}" + "\n" * (i % 3 == 2) for i, c in enumerate(CELLS)),
    "tabs in runs": CLEAN.replace(",", "\t").replace("u\t", "u\t\t"),
    "spaces and quotes": each_cell('"{}"'.format).replace(",", "  "),
    "spaces and a decimal comma": CLEAN.replace(",", " ").replace(".", ","),
    "spaces below a commented header": "# " + CLEAN.replace(",", " "),
    "bars": CLEAN.replace(",", "|"),
    "sep=": "sep=;\n" + SEMICOLONS,
    "sep= with a bar": "\ufeffsep=|\r\n" + CLEAN.replace(",", "|"),
    "exponents": CLEAN.replace("1200.5", "1.2005E+03").replace("1.5", "+15e-1"),
    "minus sign": CLEAN.replace("-1", "−1.").replace("3.25", "03.250"),
    "empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
}


@pytest.mark.parametrize("form", SAME)
@pytest.mark.usefixtures("chunked")
def test_same_as_the_clean_file(form, write):
    assert contents(read_table(write(SAME[form]), "price")) == EXPECTED


REFUSED = {
    "quoted thousands": (
        CLEAN.replace("1200.5", '"1,200.5"'),
        "line 5, column 'price'.* thousands",
    ),
    "bare thousands": (CLEAN.replace("1200.5", "1,200.5"), "line 5: ragged.* thousands"),
    "spaced thousands": (CLEAN.replace("1200.5", "1 200.5"), "line 5.* thousands"),
    "thousands beside decimal commas": ("x;price\n1,5;1.200\n2,5;900\n", "line 2.* thousands"),
    "ambiguous comma": ("x;price\n1;900\n2;1,200\n", 'line 3.* decimal=","'),
    "ambiguous point": ("x\tprice\n1\t900\n2\t1.200\n", 'line 3.* decimal="."'),
    "thousands before an empty cell": ("x,price,n\n1,2,\n3,1,200,\n4,5,\n", "line 3: ragged"),
    "currency": (CLEAN.replace(",8", ",$8"), r"line 4, column 'price': '\$8'.* currency"),
    "units in every cell": ("x,price\n1 kg,2\n2 kg,3\n4 kg,8\n", "line 2, column 'x'.* unit"),
    "percent": ("x,price\n1%,2\n2%,3\n1%,8\n", "line 2, column 'x'"),
    "units row": (CLEAN.replace("price\n", "price\nm,,EUR\n"), "line 2.* row of units"),
    "stray word": (CLEAN.replace("4,u", "four,u"), "line 4, column 'size': 'four' is not a number"),
    "typo": (CLEAN.replace("1.5", "1..5"), "line 2, column 'size'"),
    "underscore": (CLEAN.replace("1200", "1_200"), "line 5"),
    "infinity": (CLEAN.replace(",8", ",inf"), "line 4"),
    "local dates": ("d,price\n01/02/2024,1\n02/02/2024,3\n05/02/2024,4\n", "line 2.* date_format="),
    "impossible date": (
        "d,price\n2024-01-01,1\n2024-02-30,3\n",
        "line 3.* not a date or time that exists",
    ),
    "impossible hour": (
        "d,price\n2024-01-01,1\n2024-02-03T25:00,3\n",
        "line 3.* not a date or time that exists",
    ),
    "duplicate feature": (CLEAN.replace("kind", "size"), "line 1: duplicate .* 1 and 2 are 'size'"),
    "duplicate target": (CLEAN.replace("size", "price"), "line 1: duplicate"),
    "short row": (
        CLEAN.replace("4,u,8", "4,8"),
        "line 4: ragged row: 2 cells, but the header on line 1 has 3",
    ),
    "no header": (CLEAN.split("\n", 1)[1], "line 1: there is no header"),
    "only a header": ("size,price\n\n", "no rows below the header"),
    "empty": ("", "the file is empty"),
    "unknown separator": (CLEAN.replace(",", ":"), "give separator="),
    "unknown column": (CLEAN.replace("price", "prices"), "did you mean 'prices'"),
    "nameless column": (CLEAN.replace("kind", ""), "column 2 has values but no name"),
    "open quote": (CLEAN.replace("7,v", '7,"v'), "line 5: a quote is never closed"),
    "line numbers after a quoted break": (
        CLEAN.replace("2,v", '2,"v\n\nw"').replace("-1", "?!"),
        "line 8, column 'price'",
    ),
    "xlsx": (b"PK\x03\x04\x14\x00\x06\x00\x08\x00\xa3\xe9", "line 1: .* spreadsheet"),
    "UTF-16": (CLEAN.encode("utf-16-le"), "line 1: .* encoding="),
    "Latin-1": (CLEAN.replace("7,v", "7,é").encode("latin-1"), "line 5: .* encoding="),
    "vast exponent": (CLEAN.replace(",8", ",1e999999999"), "line 4.* past the limits"),
    "endless digits": (CLEAN.replace(",8", "," + "8" * 5000), "line 4.* past the limits"),
    "nothing complete": ("x,price\n1,NA\n3,NA\nNA,2\n", "no row is complete"),
}


@pytest.mark.parametrize("form", REFUSED)
@pytest.mark.usefixtures("chunked")
def test_refused_with_line_and_cause(form, write):
    content, message = REFUSED[form]
    with pytest.raises(PureregError, match=message):
        read_table(write(content), "price")


def test_options_settle_what_is_ambiguous(write):
    assert list(read_table(write("x;y\n1;1,200\n"), "y", ["x"], decimal=",").y) == [Fraction(6, 5)]
    assert list(read_table(write("x\ty\n1\t1.200\n"), "y", ["x"]).y) == [Fraction(6, 5)]
    assert (
        contents(read_table(write(CLEAN.encode("utf-16")), "price", encoding="utf-16")) == EXPECTED
    )
    table = read_table(write("k,y\nTotal,1\n4.0,2\n4,2\n"), "y", categorical=["k"])
    assert fit(table.x, table.y, intercept=False).names == ("k[4]", "k[4.0]", "k[Total]")


@pytest.mark.usefixtures("chunked")
def test_missing_values_drop_rows_and_are_counted(write):
    marks = ["", "NA", "N/A", "NaN", "null", "?", "#N/A", " nan "]
    text = CLEAN + "".join(f"{mark},u,1\n" for mark in marks) + "NA,NA,5\n"
    table = read_table(write(text), "price")
    assert contents(table) == EXPECTED
    assert table.notes == ("Dropped 9 of 14 rows for missing values in: size (9), kind (1).",)
    assert len(read_table(write(text), "price", ["kind"]).y) == 13


@pytest.mark.usefixtures("chunked")
def test_columns_that_show_their_kind_late(write):
    path = write("a;b;y\n" + ";;1\n" * 7 + "u;1;2,5\nv;2;3\n")
    table = read_table(path, "y", ["a", "b"])
    assert contents(table) == ({"a": ["u", "v"], "b": [1, 2]}, [2.5, 3])


def test_labels_and_empty_columns_are_left_out(write):
    table = read_table(write(",name,note,x,y\n1,Ann,,1,2\n2,Bo,NA,2,3\n3,Cy,,4,8\n"), "y")
    assert list(table.x) == ["x"]
    assert table.notes == ("Left out: column 1 (row labels), name (row labels), note (empty).",)


def test_dates_are_exact_days(write):
    dates = [
        "1969-12-31",
        "2000-03-01 12:00",
        "1970-01-01T00:00:00.000000001Z",
        "1970-01-02T00:00-0600",
    ]
    table = read_table(write("t,y\n" + "".join(f"{d},{len(d)}\n" for d in dates)), "y")
    assert list(table.x["t"]) == [-1, 11017.5, Fraction(1, 86_400 * 10**9), 1.25]
    assert "t is in days since 1970-01-01" in fit(table.x, table.y).summary()


def test_decimal_text_is_never_a_float(write):
    table = read_table(write("x,y\n0.1,0.3\n0.2,0.6\n0.7,2.1\n"), "y")
    assert fit(table.x, table.y).exact_coefficients == (0, 3)
    assert fit(table.x, table.y).summary().startswith("y = 0 + 3·x")


def test_a_sum_saved_at_15_digits_is_dependent_but_long_integers_are_not(write):
    rows = [(k / 7, k * k / 3) for k in range(1, 9)]
    text = "".join(f"{a:.15g},{b:.15g},{a + b:.15g},{round(b) % 5}\n" for a, b in rows)
    table = read_table(write("a,b,total,y\n" + text), "y")
    with pytest.raises(PureregError, match="total = 1·a \\+ 1·b"):
        fit(table.x, table.y)
    table = read_table(write("t,y\n" + "".join(f"{10**18 + k},{k}\n" for k in (1, 2, 4))), "y")
    assert fit(table.x, table.y).slopes == (1,)


def test_reading_streams(write):
    with open_table(write("x,y\n" + "1,2\n" * 10_000), "y", ["x"]) as table:
        assert [(len(batch.y), table.rows_read) for batch in table] == [
            (4096, 4096),
            (4096, 8192),
            (1808, 10_000),
        ]


@pytest.mark.usefixtures("chunked")
def test_fuzzed_files_give_a_result_or_a_refusal(write):
    r, fitted = random.Random(0), 0
    pieces = [*',;\t"\n\r .-e#0\0é²', "", "NA", "Total", "1e999", "2024-01-01", "sep=", "price"]
    for _ in range(600):
        text = r.choice(list(SAME.values()))
        for _ in range(r.randint(1, 4)):
            at = r.randrange(len(text) + 1)
            text = text[:at] + r.choice(pieces) + text[at + r.choice([0, 1, 1, 9]) :]
        with contextlib.suppress(PureregError):
            table = read_table(write(text), r.choice(["price", "price", None]))
            fitted += bool(fit(table.x, table.y).summary())
    assert 30 < fitted < 500


@pytest.mark.parametrize("slip", ["Low Lying", "low lying.", "low  lying", "ｌow lying"])
@pytest.mark.parametrize("between", [0, 5000])
def test_a_level_spelled_two_ways_is_refused_unless_declared(slip, between, write):
    path = write("g,y\nlow lying,1\nhigh,2\n" + "high,3\n" * between + f"high,4\n{slip},5\n")
    with pytest.raises(PureregError, match="categorical=") as refusal:
        read_table(path, "y")
    assert all(part in str(refusal.value) for part in (slip, "line 2", f"line {between + 5}"))
    assert len(set(read_table(path, "y", categorical=["g"]).x["g"])) == 3


def test_an_accent_stored_either_way_is_one_level(write):
    table = read_table(write("g,y\ncaf\u00e9,1\ncafe\u0301,3\nbar,10\nbar,20\n"), "y")
    result = fit(table.x, table.y)
    assert (result.names, result.coefficients) == (("intercept", "g[caf\u00e9]"), (15, -13))
    assert result.predict({"g": ["cafe\u0301"]}) == [2]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x;y;section\n1.200;2;1.1\n950;3;1.2\n", "line 2.*decimal="),
        ("x\ty\tsection\n1,200\t2\t1,1\n950\t3\t1,2\n", "line 2.*decimal="),
        ('n,x,y\nSmith,1,2\n",2,3\n",4,8\nJones,5,9\n', "line 3: a stray quote"),
        ("x;y;z\n1,200;1;0,5\n", "line 2.*decimal="),
        ("x,y\n1,2,5\n2,3,5\n", "line 2: ragged.* decimal comma"),
        ("x,y\n1,2\n3,4\nSource: UN\n", r"line 4: ragged.* skip=\[4\]"),
    ],
)
def test_what_would_be_misread_is_refused(text, words, write):
    with pytest.raises(PureregError, match=words):
        read_table(write(text), "y", ["x"])


@pytest.mark.usefixtures("chunked")
def test_a_blank_line_in_one_column_is_a_missing_value(cli, write, tmp_path):
    fit([0, 1], [0, 2]).save(tmp_path / "model")
    out = cli("predict", tmp_path / "model", write("x\n1\n\n\n\n3\n\n")).out
    assert out == "x,prediction\n1,2.0\n,\n,\n,\n3,6.0\n"


@pytest.mark.parametrize("size", [1, 2, 3])
def test_a_line_of_spaces_in_one_column_is_missing_wherever_a_chunk_ends(size, write, monkeypatch):
    monkeypatch.setattr("purereg.table.sheet.CHUNK_LINES", size)
    predictions = fit({"x": [0, 1]}, [0, 2]).predict(write("x\n1\n  \n3\n4\n"))
    assert list(map(str, predictions)) == ["2.0", "nan", "6.0", "8.0"]
