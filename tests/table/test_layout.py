import csv
import random

import pytest

from purereg import PureregError, fit_file
from purereg.table import read_table


def contents(path, target, *features, **options):
    table = read_table(path, target, features or None, **options)
    return {name: list(column) for name, column in table.x.items()}, list(table.y)


@pytest.mark.parametrize(
    "text",
    [
        "1,2.5\n2,3\n4,8\n",
        "1;2,5\n2;3,0\n4;8,0\n",
        "1 2,5\n2 3,0\n4 8,0\n",
        "1\t\t2.5\n2\t\t3\n4\t\t8\n",
        "1, 2.5\n2, 3\n4, 8\n",
        "Probe\n# a comment\n\n 1   2.5\n 2   3\n 4   8\n",
        "#N/A,7\n1,2.5\n2,3\n4,8\n",
        "7,\n1,2.5\n2,3\n4,8\n",
    ],
)
def test_a_first_row_of_numbers_is_data(text, write):
    assert contents(write(text), "V2") == ({"V1": [1, 2, 4]}, [2.5, 3, 8])


def test_a_first_row_with_words_only_among_words_is_data(write):
    path = write('18.0   8\t"ford torino"\n15.0   6\t"amc rebel sst"\n16.0   4\t"ford torino"\n')
    names = ["ford torino", "amc rebel sst", "ford torino"]
    assert contents(path, "V1") == ({"V2": [8, 6, 4], "V3": names}, [18, 15, 16])
    path = write("Merc 240\t1\t2\nFiat 128\t2\t5\n")
    assert contents(path, "V3") == ({"V2": [1, 2]}, [2, 5])


@pytest.mark.parametrize("text", ["1,3\n2,5\n4,3\n", "oak,1,3\nash,2,5\nelm,4,3\n"])
def test_a_target_that_names_a_cell_of_such_a_row_needs_an_option(text, write):
    with pytest.raises(PureregError, match=r"line 1 looks like data.* header=True.* header=False"):
        read_table(write(text), "3")
    assert contents(write(text), "3", "1", header=True) == ({"1": [2, 4]}, [5, 3])


def test_a_later_row_is_never_taken_for_the_header(write):
    with pytest.raises(PureregError, match="no header, and so no column '5'"):
        read_table(write("1,3\n2,5\n4,3\n"), "5")
    with pytest.raises(PureregError, match="no header, and so no column 'y'"):
        read_table(write("1,n,3\n2,y,5\n4,n,3\n"), "y")


def test_a_short_first_row_is_not_lost_as_a_title(write):
    with pytest.raises(PureregError, match="line 1: ragged row: 2 cells, but the table has 3"):
        read_table(write("1,2\n1,3,2\n2,2,3\n4,4,8\n"), "V3")


def test_headers_of_numbers(write):
    assert contents(write(",0,1\n0,5,2\n1,7,3\n"), "1") == ({"0": [5, 7]}, [2, 3])
    assert contents(write("0,1\n5,2\n7,3\n"), "V2") == ({"V1": [0, 5, 7]}, [1, 2, 3])
    assert contents(write("land,2019,2020\na,5,2\nb,7,3\n"), "2020") == ({"2019": [5, 7]}, [2, 3])
    assert contents(write("400,410,y\n5,1,2\n7,1,3\n"), "y") == ({"400": [5, 7]}, [2, 3])


def test_no_header_overrules_words(write):
    with pytest.raises(PureregError, match="If this line is data, give header=False"):
        read_table(write("1,***\n1,2\n2,3\n"), "V2")
    with pytest.raises(PureregError, match="line 1, column 'V2': 'y' is not a number"):
        read_table(write("x,y\n1,2\n2,3\n"), "V2", header=False)


@pytest.mark.parametrize(
    "text",
    [
        '"x" "g" "y"\n"a b" 1 "say \\"hi\\"" 2\n"c" 2 "u" 3\n"d" 4 "u" 8\n',
        '"x","g","y"\n"1",1,"say ""hi""",2\n"2",2,"u",3\n"3",4,"u",8\n',
        'x\tg\ty\n3\t1\tsay "hi"\t2\n1\t2\tu\t3\n2\t4\tu\t8\n',
    ],
)
def test_a_header_one_short_as_r_writes_it(text, write):
    assert contents(write(text), "y") == ({"x": [1, 2, 4], "g": ['say "hi"', "u", "u"]}, [2, 3, 8])
    with pytest.raises(PureregError, match="there are 'x', 'g', 'y'"):
        read_table(write(text), "mass")


def test_spaces_inside_cells_do_not_separate(write):
    path = write("car name\tx\ty\nMerc 240\t1\t2\nFiat 128\t2\t5\n")
    assert contents(path, "y") == ({"x": [1, 2]}, [2, 5])
    path = write("name\tx\tremark\ty\nAnn Lee\t1\t\t2\nBo Chan\t2\t\t5\n")
    assert contents(path, "y") == ({"x": [1, 2]}, [2, 5])
    assert contents(write("town\nNew York\nSan Jose\n"), None, "town")[0] == {
        "town": ["New York", "San Jose"]
    }


@pytest.mark.parametrize(("separator", "name"), [(":", ":"), ("\t", "tab"), ("  ", "space")])
def test_a_given_separator(separator, name, write):
    path = write("x,y\n1,2\n2,5\n".replace(",", separator))
    assert contents(path, "y", separator=name) == ({"x": [1, 2]}, [2, 5])


@pytest.mark.usefixtures("chunked")
def test_skipped_lines_keep_the_numbers_of_the_others(write):
    path = write('a "title\n' * 300 + "x,y\nm,kg\n1,2\n2,5\n3,oops\n")
    assert contents(path, "y", skip=["1-300", 302, range(305, 999)]) == ({"x": [1, 2]}, [2, 5])
    with pytest.raises(PureregError, match="line 305, column 'y'"):
        read_table(path, "y", skip=["1-300", "302"])
    assert read_table(write("x\nkg\n1\n2\n"), skip=[2]).notes == (
        "Passed over: 1 line skipped as asked.",
    )


@pytest.mark.parametrize("quote", ["", '"'])
def test_a_long_cell_in_an_unused_column(quote, write):
    limit = csv.field_size_limit()
    path = write(f"x,y,essay\n1,2,{quote}{'word ' * 60_000}{quote}\n2,5,short\n")
    assert contents(path, "y") == ({"x": [1, 2]}, [2, 5])
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"skip": [9]}, "names line 9, but the file ends with line 4"),
        ({"skip": [0]}, "line numbers from 1"),
        ({"skip": ["3-2"]}, "line numbers from 1"),
        ({"skip": 2}, "takes a list"),
        ({"missing": "NA"}, "takes a list"),
        ({"missing": ["z"], "not_missing": ["z"]}, "in both"),
        ({"separator": ",,"}, "one symbol"),
        ({"header": 0}, "True, False or None"),
        ({"date_format": "dd/mm/yyyy"}, "not a date format"),
        ({"date_format": "%d/%m/%Y"}, "fits none of the columns"),
    ],
)
def test_options_that_cannot_have_an_effect(options, message, write):
    with pytest.raises(PureregError, match=message):
        fit_file(write("x,y\n1,2\n2,5\n4,4\n"), target="y", **options)


def test_a_mistyped_target_lists_the_columns_below_a_preamble(write):
    path = write("Station,123\nLatitude,45.2\n\nx,y\n1,2\n2,3\n4,8\n5,5\n")
    assert contents(path, "y") == ({"x": [1, 2, 4, 5]}, [2, 3, 8, 5])
    with pytest.raises(PureregError, match=r"line 4: .* there are 'x', 'y'"):
        read_table(path, "mass")


def test_a_header_among_the_rows_is_refused(write):
    with pytest.raises(PureregError, match=r'line 1 looks like data.* skip=\["1-2"\]'):
        read_table(write("1,2\n2,3\nx,y\n4,8\n5,5\n6,1\n"), "y")
    with pytest.raises(PureregError, match=r'give skip=\["5-"\]; if it goes on, skip=\[5\]'):
        read_table(write("x,y\n1,2\n2,3\n4,8\nx,y\n5,5\n"), "y")


@pytest.mark.parametrize(
    "text",
    [
        '"x"\t"e"\t"y"\n"1"\t5\t\t2\n"2"\t7\t\t3\n',
        '"x","y","e"\n"1",5,2,\n"2",7,3,9\n',
        '"g","x","y"\n"a",5,2,\n"b",7,3,\n',
    ],
)
def test_empty_cells_do_not_hide_whether_a_header_is_one_short(text, write):
    assert contents(write(text), "y", "x") == ({"x": [5, 7]}, [2, 3])


@pytest.mark.parametrize("text", ["5,2,Bo; Cy\n7,3,Al; Di\n", '5 2,0 "a b" 1,5\n7 3,0 "c" 2,5\n'])
def test_signs_inside_text_do_not_separate_where_no_header_helps(text, write):
    assert contents(write(text), "V2", "V1") == ({"V1": [5, 7]}, [2, 3])


@pytest.mark.parametrize("seed", range(20))
def test_a_chunk_never_ends_within_a_quoted_cell(seed, write, chunked):
    choice = random.Random(seed).choice
    spellings = {'"a"': "a", '"a\nb"': "a\nb", ' "\nc"': "c", '"d""\ne"': 'd"\ne', 'f"': 'f"'}
    cells = [choice(list(spellings)) for _ in range(12)]
    path = write("g,y\n" + "".join(f"{cell},{k}\n" for k, cell in enumerate(cells)))
    assert contents(path, "y", "g") == ({"g": [spellings[cell] for cell in cells]}, list(range(12)))


@pytest.mark.parametrize(
    ("text", "name", "options"),
    [
        ("x\n1,5\n-2,25\n3\n", "x", {}),
        ("x\n1,5\n-2,25\n3\n", "x", {"decimal": ","}),
        ('x\n"1,5"\n"-2,25"\n3\n', "x", {}),
        ("1,5\n-2,25\n3,0\n", "V1", {"decimal": ","}),
    ],
)
def test_one_column_needs_no_quotes_around_decimal_commas(text, name, options, write):
    assert contents(write(text), None, name, **options) == ({name: [1.5, -2.25, 3]}, [])


def test_a_late_decimal_comma_in_one_column_names_the_option_that_settles_it(write):
    path = write("x\n" + "1\n" * 300 + "2,5\n")
    with pytest.raises(PureregError, match=r'line 302: .* give decimal=","'):
        read_table(path)
    assert read_table(path, decimal=",").x["x"][300] == 2.5


@pytest.mark.parametrize("comma", [",", ", "])
def test_a_word_of_a_name_does_not_make_spaces_the_separator(write, comma):
    path = write("Height (m),Weight (kg)\n1.58,52\n1.7,66\n".replace(",", comma))
    with pytest.raises(PureregError, match=r"did you mean 'Weight \(kg\)'"):
        fit_file(path, target="weight")


@pytest.mark.parametrize("time", ["10:00", "10:00 UTC", "10:00 PM"])
def test_a_date_above_the_header_looks_like_data_however_it_ends(time, write):
    lines = [f"Dec 9 2024 {time},a", "when,g", f"Dec 1 2024 {time},b", f"Dec 2 2024 {time},b"]
    with pytest.raises(PureregError, match="line 1 looks like data"):
        read_table(write("\n".join(lines)), features=["when"])
