"""Textbook analyses against R 4.2.2 with sandwich 3.0.2, from Python and from the command."""

import csv
import json
import re

import pytest

from purereg import compare, fit_formula

from .support import reference

MODELS = 11


def close(expected):
    return pytest.approx(expected, rel=1e-7, abs=0)


def number_or_text(cell):
    try:
        return float(cell)
    except ValueError:
        return cell


class Analysis(dict):
    """One entry of the reference file, with its data."""

    def __init__(self, index):
        entries = json.loads(reference("analyses", "expected.json").read_text())
        assert len(entries) == MODELS
        super().__init__(entries[index])
        self.path = reference("analyses", self["file"])
        with self.path.open(newline="") as file:
            rows = csv.DictReader(file)
            self.data = [{k: number_or_text(v) for k, v in row.items()} for row in rows]

    def fit(self, formula=None):
        return fit_formula(formula or self["formula"], self.data, self.get("weights"))

    def arguments(self, formula=None):
        weights = ["--weights", self["weights"]] if "weights" in self else []
        return ["fit", self.path, "--formula", formula or self["formula"], *weights]


def as_r_names(name):
    return "(Intercept)" if name == "intercept" else re.sub(r"[][]", "", name)


@pytest.mark.parametrize("index", range(MODELS))
def test_coefficients_and_errors_in_rs_order(index, cli):
    analysis = Analysis(index)
    for found in (analysis.fit().to_dict(), cli(*analysis.arguments(), "--json").json):
        for key in ("coefficients", "standard_errors", "r_squared", "observations"):
            assert found[key] == close(analysis[key]), key
        if not re.search(r"factor|poly|\^2 \+", analysis["formula"]):
            assert list(map(as_r_names, found["names"])) == analysis["r_names"]


def robust_kinds(analysis):
    """Each kind that the entry has: Python's options, the command's, and R's errors."""
    for kind, errors in analysis.get("errors", {}).items():
        yield {"errors": kind}, ["--errors", kind], errors
    for key, option, field in [
        ("cluster", "--cluster", "column"),
        ("newey_west", "--newey-west", "lags"),
    ]:
        if key in analysis:
            value = analysis[key][field]
            yield {key: value}, [option, value], analysis[key]["standard_errors"]


@pytest.mark.parametrize("index", [1, 7, 8, 9])
def test_robust_errors(index, cli):
    analysis = Analysis(index)
    kinds = list(robust_kinds(analysis))
    assert kinds
    for options, arguments, expected in kinds:
        assert analysis.fit().robust(analysis.data, **options).standard_errors == close(expected)
        assert cli(*analysis.arguments(), *arguments, "--json").json["standard_errors"] == close(
            expected
        )


@pytest.mark.parametrize("index", [1, 7])
def test_restrictions(index, cli):
    analysis = Analysis(index)
    plain = analysis.fit()
    robust = plain.robust(analysis.data, errors="hc1")
    options = [word for test in analysis["tests"] for word in ["--test", *test["restrictions"]]]
    printed = cli(*analysis.arguments(), *options, "--json").json["tests"]
    printed_robust = cli(*analysis.arguments(), *options, "--errors", "hc1", "--json").json["tests"]
    assert len(printed) == len(analysis["tests"])
    for expected, shown, shown_robust in zip(analysis["tests"], printed, printed_robust):
        for found in (plain.test(*expected["restrictions"]).to_dict(), shown):
            assert found["f_statistic"] == close(expected["f_statistic"])
            assert found["p_value"] == close(expected["p_value"])
        for found in (robust.test(*expected["restrictions"]).to_dict(), shown_robust):
            assert found["f_statistic"] == close(expected["f_statistic_hc1"])


@pytest.mark.parametrize("index", [1, 7, 8])
def test_scores(index, cli, tmp_path):
    analysis = Analysis(index)
    expected = analysis.get("score") or {"durbin_watson": analysis["newey_west"]["durbin_watson"]}
    cli(*analysis.arguments(), "--save", tmp_path / "m")
    printed = cli("score", tmp_path / "m", analysis.path, "--json").json
    for found in (analysis.fit().score(analysis.data).to_dict(), printed):
        assert {key: found[key] for key in expected} == close(expected)


@pytest.mark.parametrize("index", [0, 10])
def test_nested_models(index, cli, tmp_path):
    analysis = Analysis(index)
    expected = dict(analysis["compare"])
    smaller = expected.pop("smaller")
    cli(*analysis.arguments(smaller), "--save", tmp_path / "smaller")
    cli(*analysis.arguments(), "--save", tmp_path / "larger")
    printed = cli("compare", tmp_path / "smaller", tmp_path / "larger", "--json").json
    for found in (compare(analysis.fit(smaller), analysis.fit()).to_dict(), printed):
        assert {key: found[key] for key in expected} == close(expected)


@pytest.mark.parametrize("index", range(MODELS))
def test_the_command_verifies_each_analysis(index, cli):
    analysis = Analysis(index)
    robust = ["--errors", "hc3"] if index % 2 else []
    found = cli(*analysis.arguments(), *robust, "--verify", "--json").json
    assert f"of {analysis['observations']} rows" in found["verification"]
