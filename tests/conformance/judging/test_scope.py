"""Declared limits."""

from functools import partial

import pytest

from purereg.conformance.cases.precision import FLOAT64
from purereg.conformance.judging.scope import Scope, independence, singular_ratio
from purereg.testing import cases

from ...candidates import householder, rank_tolerance, truths
from ..support import HAND, answers_file, report


def outside(**limits):
    return {name for name, truth in truths().items() if Scope(**limits).excludes(truth, FLOAT64)}


def test_what_each_limit_leaves_out():
    assert outside() == set()
    dependent = {case.id for case in cases("dependent", "few-rows")} - {"dependent/rounded-sum"}
    assert outside(full_rank=True) == dependent
    odd = outside(everyday=True)
    assert {"offset/seconds", "scale/squares-large", "weights/tiny", "offset/y-8"} <= odd
    assert not odd & {*HAND, "offset/years", "dependent/line-tenths-3", "weights/plane"}
    # Small units upset a cut-off of singular values, but no test of each column's own length.
    assert "scale/x-small-4" in outside(rcond=1e-15) - outside(rank_tolerance=1e-7)
    assert "offset/seconds" in outside(rank_tolerance=1e-7) - outside(rank_tolerance=1e-9)


def test_the_measures_by_hand():
    # x = 1, 2, 4 keeps √(14/3) of its length √21 once its mean is taken out.
    assert independence(truths()["hand/three-points"]) == pytest.approx((14 / 63) ** 0.5)
    # AᵀA has the trace 24 and the determinant 14, so its inverse has the trace 24/14.
    assert singular_ratio(truths()["hand/three-points"]) == pytest.approx(14**0.5 / 24)


def test_a_solver_passes_within_the_limit_that_it_declares(cli, write):
    solve = partial(rank_tolerance(1e-7), householder)
    path = write(answers_file(solve, cases("offset")), "answers.jsonl")
    options = ["check", "--case", "offset", "--answers", path]
    assert cli(*options).status == 1
    declared = cli(*options, "--rank-tolerance", "1e-7")
    assert declared.status == 0
    assert declared.out.endswith("outside the declared limits.\n")


def test_a_case_outside_is_not_sent(cli, candidate):
    command = candidate("os._exit(1)", "'error' in answer")
    chosen = ["--case", "hand", "--case", "few-rows"]
    found = report(cli("check", "--json", "--full-rank", *chosen, "--", *command))
    assert (found["passed"], found["totals"]["outside"]) == (True, 6)
    assert found["cases"][-1]["reason"] == "the columns are dependent"
