"""predict and score read a file as the model's own file was read."""

import pytest

from purereg import fit
from purereg.data.column import Levels


@pytest.fixture
def predictions(cli, write, tmp_path):
    """Fits one text, and gives the last cell of each row that is predicted from another."""

    def call(fitted, options, later):
        assert cli("fit", write(fitted), *options, "--save", tmp_path / "m").status == 0
        outcome = cli("predict", tmp_path / "m", write(later, "later.csv"))
        return outcome.err or [line.rpartition(",")[2] for line in outcome.out.splitlines()[1:]]

    return call


@pytest.mark.parametrize(
    ("later", "expected"),
    [("1,2\n3,9\n", ["2.0", "6.0"]), ("0,1\n3,9\n", ["0.0", "6.0"]), ("V1\n3\n", ["6.0"])],
)
def test_no_row_is_lost_without_a_header(predictions, later, expected):
    assert predictions("1,2\n2,4\n", ["--target", "V2"], later) == expected


def test_a_header_of_numbers_is_known_again(predictions, cli, tmp_path):
    text = "5,7\n1,2\n2,4\n5,10\n"
    assert predictions(text, ["--target", "7", "--header"], text) == ["2.0", "4.0", "10.0"]
    assert cli("score", tmp_path / "m", tmp_path / "later.csv", "--json").json["rows_read"] == 3
    assert "no header" in predictions(text, ["--target", "7", "--header"], "1,2\n5,10\n")


def test_marks_for_missing_values_are_kept(predictions):
    text = "g,x,y\nNA,1,1\nEU,1,11\nNA,2,2\nEU,-999,0\n"
    options = ["--target", "y", "--missing=-999", "--not-missing", "NA"]
    assert predictions(text, options, text) == ["1.0", "11.0", "2.0", ""]


def test_a_later_files_dates_must_be_clear(predictions):
    text = "d,y\n02/01/1970,1\n03/01/1970,2\n"
    options = ["--target", "y", "--date-format", "%d/%m/%Y"]
    assert predictions(text, options, "d\n05/01/1970\n14/01/1970\n") == ["4.0", "13.0"]
    assert "--date-format" in predictions(text, options, "d\n05/01/1970\n")
    text = "d,y\n19700201,1\n19700301,2\n"
    options = ["--target", "y", "--date-format", "%Y%d%m"]
    assert predictions(text, options, "d\n19701401\n") == ["13.0"]
    assert "--date-format" in predictions(text, options, "d\n19700501\n")


def test_a_model_reads_its_columns_as_it_knows_them(cli, write, tmp_path):
    """As a model of an earlier release may, in which these were a number and levels."""
    x = {"id": [20191230, 20191231, 20191230, 20191230], "g": Levels([".", ".", r"\N", "#REF!"])}
    fit(x, [1, 2, 5, 7]).save(tmp_path / "m")
    out = cli(
        "predict", tmp_path / "m", write("id,g\n20191231,.\n20191231,\\N\n20191230,#REF!\n")
    ).out
    assert [line.rpartition(",")[2] for line in out.splitlines()[1:]] == ["2.0", "6.0", "7.0"]


def test_one_column_does_not_stand_for_two_names_that_differ_in_case(predictions):
    text = "t,T,y\n1,0,1\n0,1,10\n1,1,11\n0,0,0\n"
    assert predictions(text, ["--target", "y"], "T,t\n3,2\n") == ["32.0"]
    assert "the header has no column 'T'" in predictions(text, ["--target", "y"], "t\n3\n")
