"""What the tests of the judge share."""

import json
import os
import shutil
import sys

import pytest

from purereg.conformance.judging.answer import Answer
from purereg.conformance.judging.judge import judge
from purereg.conformance.judging.verdict import Rules
from purereg.testing import cases

from ..candidates import answer, truths
from ..support import EXAMPLES, WINDOWS

ADAPTER = [sys.executable, EXAMPLES / "adapter.py"]
HAND = [case.id for case in cases("hand")]
W = (-1 / 2, 29 / 14)  # Of hand/three-points.


def numbers(coefficients, **statistics):
    given = {key: v if isinstance(v, tuple) else (v,) for key, v in statistics.items()}
    return Answer("coefficients", "", tuple(coefficients), given)


def judgement_of(name, given, **rules):
    return judge(truths()[name], given, Rules(**rules))


def verdict(name, given, **rules):
    return judgement_of(name, given, **rules).verdict


def answers_file(solve, problems):
    """The text of a file with the solver's answers."""
    lines = []
    for case in problems:
        given = answer(solve, case)
        content = given.message if given.kind != "coefficients" else given.coefficients
        lines.append(json.dumps({"id": case.id, given.kind: content}))
    return "\n".join(lines)


def report(outcome):
    document = json.loads(outcome.out, parse_constant=pytest.fail)
    assert outcome.status == (not document["passed"])
    return document


def wrong(outcome):
    return {c["id"]: c["reason"] for c in report(outcome)["cases"] if c["verdict"] == "wrong"}


def tool(name):
    if not shutil.which(name):
        # CI installs the other languages on Linux only.
        is_required = os.environ.get("CI") and not WINDOWS
        (pytest.fail if is_required else pytest.skip)(f"{name} is not installed")
    return name
