"""Choosing the cases of purereg check, and adding one's own data to them."""

import json
import math
import sys

import pytest

from ..conformance.support import ADAPTER, report
from ..support import EXAMPLES, words_of

TABLE = "y,a,group,n\n1.5,0.1,p,1\n2,2,q,2\n4,3,p,4\n3,5,q,1\n9,7,p,2\n"


def test_naming_cases_keeps_the_added_ones_unless_it_names_some_of_them(cli, write):
    def listed(*options):
        own = ["--data", write(TABLE, "my [1].csv"), "--target", "y"]
        lines = cli("check", "--list", "--random", 2, *own, *options).out.splitlines()
        return [line.split()[0] for line in lines]

    assert listed("--case", "hand/flat") == ["hand/flat", "data/my--1-", "random/0-1", "random/0-2"]
    assert listed("--case", "random/0-2") == ["data/my--1-", "random/0-2"]


@pytest.fixture
def sent(cli, write, tmp_path):
    def call(*options):
        path = tmp_path / "cases.jsonl"
        own = ["--case", "data", "--data", write(TABLE), *options]
        assert cli("check", *own, "--write-cases", path).status == 0
        return json.loads(path.read_text())

    return call


def test_a_table_with_a_target(sent):
    assert sent("--target", "y", "--features", "a", "--weights", "n", "--no-intercept") == {
        "id": "data/data",
        "x": [[0.1], [2], [3], [5], [7]],
        "y": [1.5, 2, 4, 3, 9],
        "intercept": False,
        "weights": [1, 2, 4, 1, 2],
    }
    assert sent("--target", "y", "--precision", "float32")["x"][0] == [0.10000000149011612, 0, 1]


def test_a_table_with_a_formula(sent):
    case = sent("--formula", "log(y) ~ a^2 + group")
    assert case["x"] == [[0.01, 0], [4, 1], [9, 0], [25, 1], [49, 0]]
    assert case["y"] == pytest.approx([math.log(value) for value in (1.5, 2, 4, 3, 9)], rel=1e-15)
    assert case["intercept"]


def test_columns_can_be_excluded_or_made_categorical_as_refusals_advise(sent):
    case = sent("--target", "y", "--exclude", "a", "group", "--categorical", "n")
    assert case["x"] == [[0, 0], [1, 0], [0, 1], [0, 0], [1, 0]]


def test_a_failure_on_own_data_can_be_rerun(cli, write):
    path = write(TABLE.replace(",", ";").replace(".", ",") + "-x-;1;p;1\n")
    own = ["--data", path, "--decimal", ",", "--target", "y", "--features", "a", "n"]
    own += ["--missing=-x-", "--header", "--skip", 3]
    options = ["check", "--json", "--case", "data", *own, "--no-intercept", "--"]
    assert report(cli(*options, *ADAPTER))["passed"]
    (failure,) = report(cli(*options, sys.executable, EXAMPLES / "rounding_adapter.py"))["cases"]
    assert "too few digits" in failure["cause"]
    assert report(cli("check", "--json", *words_of(failure["rerun"])[2:]))["cases"] == [failure]


@pytest.mark.parametrize("answer", ["{'error': 'not implemented'}", "{'skip': 'no'}"])
def test_own_data_that_are_not_found_right_fail_the_whole_run(answer, cli, write):
    path = write("y,year\n" + "".join(f"{k + k % 3},{1990 + k}\n" for k in range(31)))
    program = f"import json; print('{{\"coefficients\": [2, 0]}}'); print(json.dumps({answer}))"
    own = ["--case", "hand/flat", "--data", path, "--target", "y", "--precision", "float32"]
    outcome = cli("check", *own, "--", sys.executable, "-c", program)
    assert (outcome.status, "FAILED: 1 of 2 cases failed" in outcome.out) == (1, True)


def test_predictions_for_a_long_table_are_no_flood(cli, write):
    path = write("y,x\n" + "".join(f"{k % 7},{k}\n" for k in range(5000)))
    program = (
        "import json; from statistics import fmean; case = json.loads(input());"
        "x = [v - 2499.5 for (v,) in case['x']]; mean = fmean(case['y']);"
        "slope = sum(u * v for u, v in zip(x, case['y'])) / sum(u * u for u in x);"
        "print(json.dumps({'coefficients': [mean - 2499.5 * slope, slope],"
        "'predictions': [mean + slope * u for u in x]}))"
    )
    own = ["--case", "data", "--data", path, "--target", "y"]
    assert cli("check", *own, "--", sys.executable, "-c", program).status == 0


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        (TABLE, [], "--target or --formula"),
        (TABLE, ["--target", "z"], "'z'"),
        (TABLE, ["--formula", "y ~ 1"], "predictor"),
        ("y,x\n1,1e60\n2,3\n4,5\n", ["--target", "y", "--precision", "float32"], "beyond float32"),
    ],
)
def test_bad_data_is_refused(table, options, words, cli, write):
    assert words in cli("check", "--list", "--data", write(table), *options).refusal


def test_options_for_data_are_not_ignored_without_it(cli):
    assert "--weights describes" in cli("check", "--list", "--weights", "n").refusal


def test_a_failure_among_answers_to_added_cases_can_be_rerun(cli, write):
    ids = ["hand/flat", "data/data", "random/0-1", "random/0-2"]
    lines = [json.dumps({"id": name, "coefficients": [9] * 99}) for name in ids]
    added = ["--random", 2, "--data", write(TABLE), "--target", "y"]
    answers = ["--answers", write("\n".join(lines), "answers.jsonl")]
    failures = report(cli("check", "--json", "--case", "hand/flat", *added, *answers))["cases"]
    assert [failure["id"] for failure in failures] == ids
    for failure in failures:
        again = report(cli("check", "--json", *words_of(failure["rerun"])[2:]))["cases"]
        assert failure in again
