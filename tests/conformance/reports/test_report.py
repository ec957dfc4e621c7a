"""What passes as a whole, and the report as text and as JUnit XML."""

import json
import random
from functools import partial
from xml.etree import ElementTree

import pytest

from purereg.testing import cases

from ...candidates import BUGS, householder
from ...support import words_of
from ..support import ADAPTER, W, answers_file


def test_skips_are_counted_and_a_run_that_judges_nothing_fails(cli, candidate):
    some = cli("check", "--json", "--case", "hand", "--", *candidate("answer = {'skip': 'no'}"))
    assert (some.json["totals"]["skipped"], some.json["passed"]) == (1, True)
    none = cli("check", "--case", "hand", "--", *candidate("answer = {'skip': 'no'}", "True"))
    assert none.status == 1
    assert none.out.endswith("FAILED: no case was judged; 14 skipped.\n")


@pytest.mark.parametrize(("answered", "status"), [(1, 1), (2, 0)])
def test_a_tenth_of_the_cases_must_be_judged(answered, status, cli, candidate):
    command = candidate("answer = {'skip': 'no'}", f"count >= {answered}")
    outcome = cli("check", "--case", "hand", "--", *command)
    assert (outcome.status, "only 1 of 14 cases" in outcome.out) == (status, status == 1)


def test_unjudged_cases_are_counted_apart_and_pass_nothing(cli):
    outcome = cli("check", "--case", "ladder/pair-12-large-residual", "--", *ADAPTER)
    assert outcome.status == 1
    assert outcome.out.endswith("FAILED: no case was judged; 1 unjudged.\n")


def test_min_digits_and_strict(cli, candidate):
    command = ["--case", "hand", "--", *candidate("answer['coefficients'][1] += 1e-8")]
    options = [[], ["--min-digits", 6], ["--min-digits", 6, "--strict"], ["--min-digits", 10]]
    assert [cli("check", *each, *command).status for each in options] == [1, 0, 1, 1]


def test_the_last_line_counts_the_weak_answers(cli, candidate):
    command = ["--case", "hand", "--", *candidate("answer['coefficients'][1] += 1e-8")]
    advice = (
        "the numbers that fail have at least 8 correct digits; "
        "if that is enough, give --min-digits 8"
    )
    assert f"{advice}\n" in cli("check", *command).out
    assert f"{advice}, and leave out --strict" in cli("check", "--strict", *command).out
    passed = cli("check", "--min-digits", 8, *command)
    assert passed.out.endswith("PASSED: 0 of 14 cases failed; 1 weak.\n")


def test_a_failure_is_shown_and_its_rerun_line_works(cli, candidate):
    command = candidate("answer['coefficients'].reverse()")
    text = cli("check", "--precision", "float32", "--case", "hand", "--", *command).out
    for part in ('"x": [[-1.0], [0.0], [1.0]]', "[3.0, 2.5]", "1 of 14"):
        assert part in text
    again = cli(*words_of(text.split("rerun:")[1].splitlines()[0])[1:])
    assert again.status == 1
    assert "intercept is last" in again.out
    assert "1 of 1 case failed" in again.out


def test_known_failures(cli, candidate, write):
    command = ["--case", "hand", "--", *candidate("answer = {'error': 'no'}")]
    names = cli("check", "--failures", *command).out
    assert names == "hand/centred\n"
    path = write(f"\ufeff# accepted\r\n{names}hand/fl*  # mended since\r\n", "known.txt")
    outcome = cli("check", "--known-failures", path, *command)
    assert outcome.status == 0
    assert "but passing: hand/flat" in outcome.out
    assert cli("check", "--known-failures", write("hand/flat", "known.txt"), *command).status == 1


def test_a_known_failure_must_name_a_case_though_not_a_chosen_one(cli, write):
    options = ["check", "--case", "hand", "--known-failures"]
    assert cli(*options, write("ladder", "known.txt"), "--", *ADAPTER).status == 0
    outcome = cli(*options, write("ladder\nhand/flta", "known.txt"), "--", *ADAPTER)
    assert (outcome.status, "'hand/flta' matches no case" in outcome.out) == (1, True)


def text_for(solve, cli, write, *options):
    path = write(answers_file(solve, cases()), "answers.jsonl")
    return " ".join(cli("check", "--answers", path, *options).out.split())


@pytest.mark.parametrize(
    ("bug", "first"),
    [("covariance over n - 1", "hand/three-points"), ("weights ignored", "weights/whole")],
)
def test_the_simplest_failure_leads(bug, first, cli, write):
    text = text_for(partial(BUGS[bug][0], householder), cli, write)
    assert text.startswith(f"wrong: {first} ")
    assert BUGS[bug][1] in text
    assert "--min-digits" not in text


def test_a_solver_that_is_always_near_is_pointed_to_min_digits(cli, write):
    r = random.Random(0)

    def near(*case):
        return [w * (1 + r.choice([-3e-8, 3e-8])) for w in householder(*case)]

    assert "--min-digits 6" in text_for(near, cli, write)
    assert "PASSED" in text_for(near, cli, write, "--min-digits", 6, "--everyday")


def test_refusals_with_no_other_cause_are_grouped_as_such(cli, candidate):
    command = candidate("answer = {'error': 'too few'}", "count < 2")
    text = cli("check", "--case", "hand", "--", *command).out
    assert "2 failed; the candidate refused a problem that can be solved" in text


def test_failures_of_statistics_are_grouped_by_their_key(cli, candidate):
    action = "answer['r_squared' if count < 3 else 'residual_df'] = 0.123"
    text = cli("check", "--case", "hand", "--", *candidate(action, "count < 5")).out
    assert "3 failed; the fault is in r_squared" in text
    assert "2 failed; the fault is in residual_df" in text


def test_junit(cli, write, tmp_path):
    hostile = "<b>&\u0000\x1b\ud800]]>"
    lines = [
        {"id": "hand/three-points", "coefficients": W},
        {"id": "hand/flat", "error": hostile},
        {"id": "hand/falling", "skip": hostile},
        {"id": "hand/centred", "coefficients": [0, 0]},
    ]
    answers = write("\n".join(map(json.dumps, lines)), "answers.jsonl")
    chosen = [word for line in lines for word in ("--case", line["id"])]
    options = ["--known-failures", write("hand/centred", "known.txt"), "--case", "hand/plane"]
    path = tmp_path / "junit.xml"
    assert cli("check", *chosen, *options, "--answers", answers, "--junit", path).status == 1

    (found,) = ElementTree.parse(path).getroot()
    outcomes = {test.get("name"): [child.tag for child in test] for test in found}
    assert outcomes == {
        "hand/three-points": [],
        "hand/falling": ["skipped"],
        "hand/centred": ["skipped"],
        "hand/flat": ["failure"],
        "hand/plane": ["error"],
        "1 case got no answer, starting with hand/plane": ["failure"],
    }
    assert [found.get(key) for key in ("tests", "failures", "errors", "skipped")] == list("6212")
    failure = found.find("testcase/failure")
    assert "<b>&" in failure.get("message")
    assert "rerun:" in failure.text
