import pytest

from purereg import PureregError, fit_file
from purereg.formula.spec import ModelSpec
from purereg.model.design_rows import read_design
from purereg.table import sheet
from purereg.table.options import Reading

GROUPS = "Name,x,g,w,y\na,0,u,1,1\nb,1,u,2,3\nc,0,v,1,11\nd,2,v,3,15\ne,NA,v,1,0\n"


def test_the_notes_are_those_of_the_command(write, cli):
    path = write(GROUPS)
    result = fit_file(path, "y ~ . - w")
    assert result.coefficients == (1, 2, 10)
    dropped = "Dropped 1 of 5 rows for missing values in: x (1)."
    assert result.notes == (dropped, "Left out: Name (row labels).")
    assert result.summary() + "\n" == cli("fit", path, "--formula", "y ~ . - w").out


@pytest.mark.parametrize(
    "options",
    [
        {"formula": "Y ~ X + G"},
        {"formula": "y ~ . - name - w"},
        {"formula": "y ~ .", "exclude": ["w"]},
        {"formula": "y ~ .", "weights": "W"},
        {"target": "y", "exclude": ["w"]},
        {"target": "y", "features": ["x", "g"], "weights": "1/(w + x)^2"},
    ],
)
def test_ways_to_choose_the_same_model(write, options):
    result = fit_file(write(GROUPS), **options)
    assert (result.names, result.coefficients) == (("intercept", "x", "g[v]"), (1, 2, 10))


def test_a_column_that_is_subtracted_drops_no_row(write):
    assert fit_file(write(GROUPS), "y ~ . - x").observations == 5


def test_a_column_can_be_numbers_in_one_term_and_levels_in_another(write):
    result = fit_file(write("x,y\n0.1,1\n0.10,3\n2,5\n"), "y ~ factor(x)", weights="1/x")
    assert (result.names, result.coefficients) == (("intercept", "x[2]"), (2, 3))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"formula": "log(y) ~ g"}, r"line 6, log\(y\): the log of 0 is undefined"),
        ({"formula": "y ~ g", "weights": "1/x"}, "line 2, 1/x: division by 0"),
        ({"formula": "y ~ nmae"}, "character 5 .* did you mean 'Name'"),
        ({"formula": "y ~ log(g)"}, "line 2, column 'g': 'u' is not a number"),
        ({}, "give target= or formula=; the columns are 'Name', 'x'"),
        ({"formula": "y ~ x", "target": "y"}, "either a formula or a target"),
        ({"formula": "y ~ x", "degree": 2}, "write them into it"),
        ({"formula": "y ~ x", "exclude": ["g"]}, "no effect"),
        ({"target": "y", "features": ["x"], "exclude": ["g"]}, "no effect"),
        ({"target": "y", "exclude": ["z"]}, "no column 'z'"),
        ({"target": "y", "features": ["x"], "categorical": ["w"]}, "'w' .* is not used"),
        ({"formula": "y ~ sqrt(w)", "categorical": ["w"]}, "used as a number"),
        ({"target": "y", "categorical": {"w": 1}}, "not one string or a mapping"),
        ({"target": "y", "jobs": 0}, "jobs must be"),
    ],
)
def test_refusals(write, options, message):
    with pytest.raises(PureregError, match=message):
        fit_file(write(GROUPS), **options)


def test_jobs_keep_the_bits_of_a_formula(write, monkeypatch):
    monkeypatch.setattr(sheet, "CHUNK_LINES", 16)
    rows = (f"{1 + k / 8},{'uvw'[k // 70]},{1 + k % 11}\n" for k in range(200))
    path = write("x,g,y\n" + "".join(rows))
    alone, shared = (fit_file(path, "log(y) ~ x*g", weights="1/x", jobs=n) for n in (1, 2))
    assert alone.to_dict() == shared.to_dict()


def test_the_design_is_written_out(write):
    found = read_design(write(GROUPS), ModelSpec("y ~ x*g", weights="w - 1"), Reading())
    assert found == (["x", "g[v]", "x:g[v]"], [[1, 0, 0], [2, 1, 2]], [3, 15], [1, 2], True)
