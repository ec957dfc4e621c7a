"""Each cause that the scoreboard's reports name is true: take it away, and its cases pass."""

import json
from collections import defaultdict
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from purereg.conformance.cases.precision import FLOAT64
from purereg.conformance.judging.judge import judge
from purereg.conformance.judging.scope import Scope
from purereg.conformance.judging.truth import Truth
from purereg.conformance.judging.verdict import Rules
from purereg.conformance.reports.diagnosis.causes import likely_causes
from purereg.conformance.running.runner import Candidate
from purereg.testing import cases

from ..candidates import judged
from ..conformance.support import tool
from . import solvers
from .scoreboard import NPM_ADAPTER, R_ADAPTER, judged_program


def by_cause(judgements, *known):
    """The weak and wrong answers under each of the known words. No other cause may be named."""
    causes, groups = likely_causes(judgements), defaultdict(list)
    for each in judgements:
        if cause := causes.get(each.case.id):
            matching = [words for words in known if words in cause]
            assert matching, cause
            groups[matching[0]].append(each)
    assert set(groups) == set(known)
    return groups


def verdicts(solve, group):
    return {each.verdict for each in judged(solve, [each.case for each in group])}


def has_squares_out_of_range(judgement):
    case = judgement.case
    sizes = [max(map(abs, column)) for column in (*zip(*case.x), case.y)]
    return max(sizes) > 1e154 or min(sizes) < 1e-154


def lost_rank(judgement):
    case = judgement.case
    a, b = solvers.weighted(case.x, case.y, case.intercept, case.weights, float)
    return np.linalg.lstsq(a, b)[2] < a.shape[1]


def scaled_lstsq(x, y, intercept, weights, rcond=None):
    a, b = solvers.weighted(x, y, intercept, weights, float)
    sizes = abs(a).max(axis=0)
    sizes[sizes == 0] = 1
    return np.linalg.lstsq(a / sizes, b, rcond)[0] / sizes


def test_r(tmp_path):
    tool("Rscript")
    judgements = judged_program(R_ADAPTER)
    groups = by_cause(judgements, "--rank-tolerance 1e-7", "on the way to the statistics")
    assert all(map(has_squares_out_of_range, groups["on the way to the statistics"]))
    failed = [each for each in judgements if each.verdict in ("weak", "wrong")]
    assert len(failed) == sum(map(len, groups.values()))

    lost = groups["--rank-tolerance 1e-7"]
    assert all(Scope(rank_tolerance=1e-7).excludes(each.truth, FLOAT64) for each in lost)
    patient = tmp_path / "adapter.R"
    with open(R_ADAPTER[1], encoding="utf-8") as source:
        patient.write_text(source.read().replace("case$weights", "case$weights, tol = 1e-14"))
    again = {each.case.id: each.verdict for each in judged_program(["Rscript", str(patient)])}
    assert {again[each.case.id] for each in lost} <= {"exact", "stable"}


@pytest.mark.parametrize("auto_unbox", ["TRUE", "FALSE"])
def test_what_jsonlite_writes_unaided(auto_unbox, cli, write):
    source = f"""
        library(jsonlite)
        for (line in readLines(file("stdin"))) {{
          case <- fromJSON(line)
          model <- with(case, lm(if (intercept) y ~ x else y ~ x + 0))
          answer <- list(
            id = case$id, error = NULL, coefficients = unname(coef(model)),
            confidence_intervals = unname(confint(model)), r_squared = summary(model)$r.squared
          )
          writeLines(toJSON(answer, digits = NA, auto_unbox = {auto_unbox}))
        }}
    """
    names = ["hand/plane", "origin/line", "dependent/copy", "perfect/two-points"]
    chosen = [word for name in names for word in ("--case", name)]
    found = cli("check", "--json", *chosen, "--", tool("Rscript"), write(source, "plain.R"))
    assert {each["verdict"] for each in json.loads(found.out)["cases"]} <= {"exact", "stable"}


def test_numpy():
    groups = by_cause(judged(solvers.lstsq), "--rcond 1e-15", "a short column")
    assert all(map(lost_rank, groups["--rcond 1e-15"]))
    assert verdicts(scaled_lstsq, groups["a short column"]) <= {"exact", "stable"}


@pytest.mark.parametrize("rcond", [1e-4, 1e-7])
def test_a_cut_off_on_scaled_columns_is_not_blamed_on_squaring_or_on_units(rcond):
    groups = by_cause(judged(partial(scaled_lstsq, rcond=rcond)), "threshold on 1/κ")
    assert not verdicts(scaled_lstsq, groups["threshold on 1/κ"]) & {"weak", "wrong"}


def test_scikit_learn():
    for each in by_cause(judged(solvers.scikit_learn), "--rcond 1e-6")["--rcond 1e-6"]:
        case = each.case
        model = solvers.LinearRegression(fit_intercept=case.intercept)
        assert model.fit(case.x, case.y, case.weights).rank_ < len(case.x[0]), case


def test_statsmodels():
    judgements = judged(solvers.statsmodels)
    groups = by_cause(judgements, "--rcond 1e-15", "do not cancel", "a short column")
    assert all(map(lost_rank, groups["--rcond 1e-15"]))
    assert verdicts(scaled_lstsq, groups["a short column"]) <= {"exact", "stable"}

    def scaled_pseudo_inverse(x, y, intercept, weights):
        a, b = solvers.weighted(x, y, intercept, weights, float)
        sizes = abs(a).max(axis=0)
        return np.linalg.pinv(a / sizes) @ b / sizes

    # With the columns scaled in both, only the way of applying the SVD differs.
    assert verdicts(scaled_lstsq, groups["do not cancel"]) <= {"exact", "stable"}
    assert "weak" in verdicts(scaled_pseudo_inverse, groups["do not cancel"])


def test_the_npm_package():
    """It multiplies by an inverse of XᵀX, which it takes from an SVD with a cut-off."""
    tool("node")
    judgements = judged_program(NPM_ADAPTER)
    groups = by_cause(judgements, "κ²", "--rcond 1e-8", "overflow", "a short column")
    assert not verdicts(solvers.householder, groups["κ²"]) & {"weak", "wrong"}
    assert all(map(has_squares_out_of_range, groups["overflow"]))
    for each in groups["--rcond 1e-8"]:
        a = solvers.design(each.case.x, each.case.intercept)
        assert np.linalg.matrix_rank(a.T @ a) < a.shape[1], each.case


def test_the_npm_package_solves_the_faint_column_once_it_is_scaled():
    tool("node")
    (faint,) = cases("ordinary/faint-column")
    scaled = replace(faint, x=[[*row[:-1], row[-1] * 2**20] for row in faint.x])
    answers = Candidate(NPM_ADAPTER, timeout=60).answers([faint, scaled])
    found = [judge(Truth(case), given, Rules()) for case, given in zip([faint, scaled], answers)]
    assert [each.verdict for each in found] == ["wrong", "stable"]


def test_the_standard_library():
    judgements = judged(solvers.standard_library)
    assert all(map(has_squares_out_of_range, by_cause(judgements, "overflow")["overflow"]))
