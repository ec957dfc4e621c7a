"""Cases and answers as files."""

import csv
import json

import pytest

from purereg.testing import cases

from ...candidates import householder
from ...support import run
from ..support import (
    ADAPTER,
    answers_file,
)


def test_files_give_the_verdicts_of_a_running_candidate(cli, write, tmp_path):
    options = ["check", "--precision", "float32", "--case", "weights", "--random", 5]
    path = tmp_path / "cases.jsonl"
    assert cli(*options, "--write-cases", path).out == f"{path}: 23 cases\n"
    lines = path.read_text().splitlines()
    answers = run(ADAPTER, input="\n".join(lines)).stdout.splitlines()
    named = [{"id": json.loads(q)["id"], **json.loads(a)} for q, a in zip(lines, answers)]
    text = "\ufeff" + "\r\n\r\n".join(map(json.dumps, reversed(named)))
    from_file = cli(*options, "--json", "--answers", write(text, "answers.jsonl")).json
    assert from_file == cli(*options, "--json", "--", *ADAPTER).json


def test_a_spreadsheet_gets_a_table_and_may_answer_with_one(cli, write, tmp_path):
    names = ["hand/plane", "weights/origin", "dependent/vertical", "few-rows/one"]
    options = ["check", *(word for name in names for word in ("--case", name))]
    assert cli(*options, "--write-cases", tmp_path / "cases.csv").status == 0
    rows = list(csv.reader((tmp_path / "cases.csv").read_text().splitlines()))
    assert rows[0] == ["id", "intercept", "weight", "y", "x1", "x2"]
    assert rows[1] == ["hand/plane", "1", "1.0", "3.0", "1.0", "2.0"]
    assert rows[7] == ["weights/origin", "0", "3.0", "2.0", "1.0", ""]

    table = (
        f"id,w0,w1,w2\r\nweights/origin,{76 / 39},,\r\n,,,\r\nhand/plane,skip,one predictor,\r\n"
        f"dependent/vertical,{13 / 3},NA,\r\nfew-rows/one,error,,\r\n"
    )
    found = cli(*options, "--json", "--answers", write(table, "answers.csv")).json
    assert [each["verdict"] for each in found["cases"]] == ["skipped", "exact", "exact", "refused"]


def test_a_missing_answer_fails_the_run(cli, write):
    path = write(answers_file(householder, cases("hand")[:-1]), "answers.jsonl")
    outcome = cli("check", "--case", "hand", "--answers", path)
    assert (outcome.status, "1 case got no answer, starting with hand/groups" in outcome.out) == (
        1,
        True,
    )


@pytest.mark.parametrize(
    ("text", "name", "words"),
    [
        ('{"coefficients": [1]}', "a.jsonl", 'line 1: the answer has no "id"'),
        ('{"id": "hand/flta", "skip": "no"}', "a.jsonl", "no case has the id 'hand/flta'"),
        ('{"id": "hand/flat", "skip": "no"}\n' * 2, "a.jsonl", "line 2: 'hand/flat' is answered"),
        ("\nbooting", "a.jsonl", "line 2: the candidate wrote a line that is not JSON"),
        (b"\xff\xfe{", "a.jsonl", "not UTF-8"),
        ("hand/flat,#DIV/0!", "a.csv", "line 1: '#DIV/0!' is not a number"),
        ("hand/flat;2,5;0", "a.csv", "separated by commas"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(text, name, words, cli, write):
    assert words in cli("check", "--case", "hand", "--answers", write(text, name)).refusal
