"""purereg check --steps, as someone who ports the textbook's methods runs it."""

import json
import sys
from xml.etree import ElementTree

import pytest

from ..conformance.support import report
from ..support import EXAMPLES, run, words_of

ADAPTER = [sys.executable, EXAMPLES / "steps_adapter.py"]


@pytest.fixture
def port(write):
    """Makes the command of the example adapter with some lines changed."""

    def make(*changes):
        source = ADAPTER[1].read_text(encoding="utf-8")
        for old, new in changes:
            assert old in source
            source = source.replace(old, new)
        return [sys.executable, write(source, "port.py")]

    return make


@pytest.mark.parametrize("precision", ["float64", "float32"])
def test_the_example_adapter_passes(precision, cli):
    totals = cli("check", "--steps", "--json", "--precision", precision, "--", *ADAPTER).json[
        "totals"
    ]
    assert (totals["exact"] + totals["stable"], totals["refused"]) == (33, 2)


def test_the_first_step_that_departs_leads_with_its_smallest_case(cli, port, tmp_path):
    transposed = ("return [row[n:] for row in rows]", "return transpose(r[n:] for r in rows)")
    command = port(transposed, (" / len(y)", ""))
    outcome = cli("check", "--steps", "--junit", tmp_path / "junit.xml", "--", *command)
    lines = outcome.out.splitlines()
    assert (outcome.status, lines[0]) == (1, "The first step that departs is inverse.")
    assert lines[2] == "wrong: inverse/unsymmetric"
    assert lines[4].endswith("the inverse is transposed")
    assert "4 failed; in descent_step, likely cause: the gradient lacks its 1/N" in lines
    assert ElementTree.parse(tmp_path / "junit.xml").getroot()[0].get("failures") == "14"

    rerun = words_of(outcome.out.split("rerun:")[1].splitlines()[0])
    (again,) = report(cli("check", "--json", *rerun[2:]))["cases"]
    assert (again["answer"][0], again["truth"][0]) == ([0.3, -0.2], [0.3, -0.1])


def test_a_crash_costs_only_its_case_and_may_be_a_known_failure(cli, port, write):
    command = ["--", *port(("if pivot == 0:", "if False:"))]
    names = cli("check", "--steps", "--failures", *command).out
    assert names == "inverse/singular\ninverse/singular-sum\n"
    assert cli("check", "--steps", "--known-failures", write(names), *command).status == 0


def test_a_step_that_is_not_ported_is_skipped(cli, port):
    outcome = cli("check", "--steps", "--", *port(('"moment_sums":', '"other":')))
    assert outcome.out.endswith("PASSED: 0 of 31 cases failed; 4 skipped.\n")


def test_steps_through_files(cli, write, tmp_path):
    path = tmp_path / "steps.jsonl"
    assert cli("check", "--steps", "--write-cases", path).status == 0
    lines = path.read_text().splitlines()
    sums = {"id": "moment_sums/three-points", "step": "moment_sums", "x": [1, 2, 4], "y": [2, 3, 8]}
    assert sums in map(json.loads, lines)
    answers = run(ADAPTER, input="\n".join(lines)).stdout.splitlines()
    named = [
        json.dumps({"id": json.loads(q)["id"], **json.loads(a)}) for q, a in zip(lines, answers)
    ]
    from_file = cli("check", "--steps", "--json", "--answers", write("\n".join(named), "a.jsonl"))
    assert from_file.json == cli("check", "--steps", "--json", "--", *ADAPTER).json
