"""Tests, robust errors, scores and diagnostics from the command."""

import csv
import io
import json
import math

import pytest

from ..support import PUREREG, run

# The means are 2 and 7, so the residuals are −1, −1, 2 and −1, 1, and σ² is 8/3.
GROUPS = "g,firm,y\nu,a,1\nu,b,1\nu,c,4\nv,a,6\nv,c,8\n"
FIT = ["--formula", "y ~ g - 1"]


def test_tests_and_the_table_of_terms(cli, write):
    path = write(GROUPS)
    text = cli("fit", path, "--formula", "y ~ g", "--anova", "--test", "g[v] = 1").out
    assert ["g", "1", "30", "30", "11.25", "0.0439"] in [line.split() for line in text.splitlines()]
    assert "Test of g[v] = 1: F = 7.2 on 1 and 3 degrees of freedom" in text
    found = cli("fit", path, *FIT, "--test", "g[u]=0", "g[v]=7", "--test", "g[u]=2", "--json").json
    assert [test["f_statistic"] for test in found["tests"]] == [2.25, 0]
    assert (found["variance_inflation_factors"], found["errors"]) == ([1, 1], None)
    reach = 3.182446305284263 * math.sqrt(8 / 9)  # t on 3 degrees of freedom, from tables.
    assert found["confidence_intervals"][0] == pytest.approx([2 - reach, 2 + reach])


def test_a_mistake_in_a_test_writes_nothing(cli, write, tmp_path):
    outcome = cli("fit", write(GROUPS), *FIT, "--test", "h = 0", "--save", tmp_path / "m")
    assert "no term 'h'" in outcome.refusal
    assert not (tmp_path / "m").exists()


def test_a_second_pass_over_standard_input(tmp_path):
    options = ["--errors", "hc0", "--json", "--plot", tmp_path / "fit.svg", "--jobs", 2]
    found = json.loads(run([*PUREREG, "fit", "-", *FIT, *options], input=GROUPS).stdout)
    assert found["standard_errors"] == pytest.approx([math.sqrt(6) / 3, math.sqrt(2) / 2])
    assert "line 4" in (tmp_path / "fit.svg").read_text(encoding="utf-8")


def test_a_row_without_its_cluster_is_dropped_with_a_note(cli, write):
    text = cli("fit", write(GROUPS + "v,,99\n"), *FIT, "--cluster", "FIRM").out
    assert "y = 2·g[u] + 7·g[v]" in text
    assert "clustered by firm (3 clusters)" in text
    assert "missing values in: firm (1)" in text


@pytest.fixture
def model(cli, write, tmp_path):
    cli("fit", write(GROUPS), *FIT, "--save", tmp_path / "m")
    return tmp_path / "m"


def test_diagnostics_are_columns_of_predict(cli, write, model):
    outcome = cli("predict", model, write("g,y\nv,8\nu,\n,1\n"), "--diagnostics")
    whole, no_target, no_group = csv.DictReader(io.StringIO(outcome.out))
    expected = {
        "prediction": 7,
        "leverage": 0.5,
        "residual": 1,
        "standardised_residual": math.sqrt(3 / 4),
        "studentised_residual": math.sqrt(2 / 3),
        "cooks_distance": 3 / 8,
    }
    assert {key: float(whole[key]) for key in expected} == pytest.approx(expected)
    assert [no_target[key] for key in expected] == ["2.0", str(1 / 3), "", "", "", ""]
    assert [no_group[key] for key in expected] == [""] * 6
    assert "no column 'y'" in cli("predict", model, write("g,z\nu,1\n"), "--diagnostics").refusal


def test_score(cli, write, model):
    path = write("G,y,w\nu,5,1\nv,3,3\nv,NA,1\n")
    found = cli("score", model, path, "--json").json
    assert (found["rmse"], found["mae"], found["r_squared"]) == (math.sqrt(12.5), 3.5, -11.5)
    assert (found["leave_one_out_rmse"], found["rows_dropped"]) == (None, 1)
    text = cli("score", model, path, "--weights", "W").out
    assert text.startswith("Errors in y over 2 rows, weighted by w\n")
    assert ["MAE", "3.75"] in [line.split() for line in text.splitlines()]


def test_compare(cli, write, model, tmp_path):
    cli("fit", write(GROUPS), "--formula", "y ~ 1", "--save", tmp_path / "mean")
    assert "F = 11.25 on 1 and 3 degrees" in cli("compare", tmp_path / "mean", model).out
    assert "must be the smaller" in cli("compare", model, tmp_path / "mean").refusal


def test_the_clusters_are_no_predictor_unless_named(cli, write):
    path = write(GROUPS.replace(",a,", ",1,").replace(",b,", ",2,").replace(",c,", ",4,"))
    options = ["fit", path, "--target", "y", "--cluster", "firm", "--json"]
    found = cli(*options).json
    assert (found["coefficients"], found["left_out"]) == ([2, 5], {"firm": "clusters"})
    assert cli(*options, "--features", "g", "firm").json["names"][-1] == "firm"
