"""The exported vectors."""

import hashlib
import json
import random
from collections import Counter
from fractions import Fraction

import pytest

from purereg.conformance.cases.precision import FLOAT64, PRECISIONS
from purereg.conformance.cases.step_cases import step_cases
from purereg.conformance.judging.answer import Answer
from purereg.conformance.judging.judge import judge
from purereg.conformance.judging.step_judge import judge_step
from purereg.conformance.judging.verdict import Rules
from purereg.conformance.vectors.export import files

from ...candidates import truths
from ...support import ROOT, inner
from ..support import (
    numbers,
    verdict,
)


def test_the_vectors_are_pinned(cli, tmp_path):
    """The peers environment checks these bytes against SymPy. Changing the form needs a version."""
    for precision in ("float64", "float32"):
        assert cli("vectors", tmp_path / "new" / "folder", "--precision", precision).status == 0
    written = {path.name: path.read_bytes() for path in (tmp_path / "new" / "folder").iterdir()}
    first = json.loads(written["vectors-float64.json"])
    assert first["cases"][0]["coefficients"][1] == {
        "value": 29 / 14,
        "hex": "0x1.0924924924925p+1",
        "exact": "29/14",
    }
    assert first["gradient_descent"][0]["steps"][1]["coefficients"][0]["exact"] == "13/24"
    assert {name: hashlib.sha256(data).hexdigest()[:16] for name, data in written.items()} == {
        "vectors-float32.json": "38ddeec1cd49a7af",
        "vectors-float64.json": "61c3bf24dfcbfa64",
        "vectors.schema.json": "0d88d9f7a6b50403",
    }


def is_within_tolerances(record, w):
    """As a port would test, from the record alone."""
    errors = [Fraction(v) - Fraction(true["exact"]) for v, true in zip(w, record["coefficients"])]
    rows = [[1] * record["intercept"] + list(map(Fraction, row)) for row in record["x"]]
    weights = map(Fraction, record.get("weights", [1] * len(rows)))
    squares = inner(weights, [inner(row, errors) ** 2 for row in rows])
    if squares > Fraction(record["fitted_tolerance"]) ** 2:
        return False
    return all(abs(error) <= most for error, most in zip(errors, record["tolerances"] or ()))


@pytest.mark.parametrize("precision", PRECISIONS.values(), ids=list(PRECISIONS))
def test_an_answer_is_within_the_tolerances_just_when_it_is_stable(precision):
    r, agreed = random.Random(0), Counter()
    for record in json.loads(files(precision)[f"vectors-{precision.name}.json"])["cases"]:
        assert record["expect"] != "solve" or record["tolerances"]
        if record["fitted_tolerance"] is None or len(record["y"]) > 20:
            continue
        truth = truths(precision)[record["id"]]
        steps = record["tolerances"] or [record["fitted_tolerance"] / 10] * len(truth.w)
        for reach in (0.01, 0.3, 0.9, 1.5, 30):
            w = [float(v) + reach * r.uniform(-1, 1) * step for v, step in zip(truth.w, steps)]
            is_stable = judge(truth, numbers(w), Rules(precision)).verdict in ("exact", "stable")
            assert is_within_tolerances(record, w) == is_stable, record["id"]
            agreed[is_stable] += 1
    assert min(agreed[True], agreed[False]) > 150


@pytest.mark.parametrize("precision", PRECISIONS.values(), ids=list(PRECISIONS))
def test_the_steps_have_the_cases_and_the_tolerances_of_check(precision):
    records = json.loads(files(precision)[f"vectors-{precision.name}.json"])["steps"]
    cases, moved = step_cases(precision), 0
    assert len(records) == len(cases)
    for record, case in zip(records, cases):
        assert json.loads(case.line()).items() <= record.items()
        if record["result"] is None or case.family == "transpose":
            continue
        rows, tolerances = record["result"], record["tolerances"]
        if not case.gives_a_matrix:
            rows, tolerances = [rows], [tolerances]
        for reach, passes in [(0.4, True), (2.5, False)]:
            result = [[number["value"] for number in row] for row in rows]
            result[-1][-1] += reach * tolerances[-1][-1]
            found = judge_step(case, Answer("result", result=result), precision)
            assert (found.verdict != "wrong") == passes, case
        moved += 1
    assert moved > 20


def test_vectors_already_exported_stay_valid():
    """The stored file is part of an export by the first release."""
    stored = json.loads((ROOT / "tests" / "stored" / "vectors-version-1.json").read_text())
    today = json.loads(files(FLOAT64)["vectors-float64.json"])
    assert [*stored, "steps"] == list(today)
    assert (stored["format"], stored["version"]) == (today["format"], today["version"])
    for section in ("cases", "moment_system", "normal_equation", "gradient_descent"):
        records = {record["id"]: record for record in today[section]}
        for record in stored[section]:
            # These two belong to the rule, and not to the problem or its answer.
            for key in set(record) - {"tolerances", "condition"}:
                assert record[key] == records[record["id"]][key], (record["id"], key)
    for record in stored["cases"]:
        w = [number["value"] for number in record["coefficients"]]
        assert verdict(record["id"], numbers(w)) == "exact"
