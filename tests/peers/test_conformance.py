"""The judge against real solvers, and its numbers against mpmath and SymPy."""

import json
from fractions import Fraction
from functools import partial

import jsonschema
import mpmath
import numpy as np
import pytest
import sympy
from scipy import linalg
from sklearn.linear_model import Lasso
from sympy.polys.matrices import DomainMatrix

from purereg.conformance.cases.case import select
from purereg.conformance.cases.nist import nist_cases
from purereg.conformance.cases.precision import FLOAT32, FLOAT64, PRECISIONS
from purereg.conformance.cases.random_cases import random_case
from purereg.conformance.cases.step_cases import step_cases
from purereg.conformance.cases.suite import suite
from purereg.conformance.judging.answer import Answer
from purereg.conformance.judging.judge import judge
from purereg.conformance.judging.scope import independence, singular_ratio
from purereg.conformance.judging.step_judge import judge_step
from purereg.conformance.judging.truth import Truth
from purereg.conformance.judging.verdict import Rules
from purereg.conformance.reports.diagnosis.causes import likely_causes
from purereg.conformance.running.runner import Candidate
from purereg.conformance.vectors.export import files
from purereg.testing import assert_least_squares, cases

from ..candidates import BUGS, judged
from ..conformance.structured import (
    MAKERS,
    idle_column,
    is_beyond_reach,
    own_case,
    repeated_rows,
    two_long_groups,
)
from ..conformance.support import tool
from ..support import ROOT, reference
from . import solvers
from .scoreboard import R_ADAPTER


@pytest.mark.parametrize("name", PRECISIONS)
def test_householder_is_never_wrong_or_weak(name):
    precision = PRECISIONS[name]
    problems = [*suite(precision), *nist_cases(reference("nist"), precision)]
    problems += [random_case(7, k, precision) for k in range(500)]
    judgements = judged(partial(solvers.householder, dtype=name), problems, Rules(precision))
    assert [j.case for j in judgements if j.verdict in ("weak", "wrong")] == []


@pytest.mark.parametrize("name", PRECISIONS)
@pytest.mark.parametrize("offset", [0, 100, 10_000])
def test_the_assertion_takes_lapack_and_no_bad_slope_on_100_000_rows(name, offset):
    r = np.random.default_rng(offset)
    x = r.normal(size=(100_000, 1)).astype(name)
    y = (offset + 2 * x[:, 0] + r.normal(size=len(x))).astype(name)
    w = solvers.householder(x.tolist(), y, True, None, name)
    assert_least_squares(x, y, w, precision=name, strict=True)
    for factor in (0, -1, 0.5):
        with pytest.raises(AssertionError):
            assert_least_squares(x, y, w * [1, factor], precision=name)


@pytest.mark.parametrize("name", PRECISIONS)
def test_the_statistics_of_householder_are_never_wrong_or_weak(name):
    precision = PRECISIONS[name]
    problems = [*suite(precision), *(random_case(8, k, precision) for k in range(200))]
    solve = partial(solvers.householder_with_statistics, dtype=name)
    judgements = judged(solve, problems, Rules(precision))
    assert [(j.case, j.reason) for j in judgements if j.verdict in ("weak", "wrong")] == []
    assert sum(j.verdict == "stable" for j in judgements) > 300


@pytest.mark.parametrize("name", PRECISIONS)
@pytest.mark.parametrize("make", MAKERS)
def test_lapack_and_its_statistics_pass_on_structured_data(make, name):
    sizes = [8, 31, 400] * (20 if make is idle_column else 2)
    problems = [own_case(make, seed, rows, name) for seed, rows in enumerate(sizes)]
    solve = partial(solvers.householder_with_statistics, dtype=name)
    failed = {j.verdict for j in judged(solve, problems, Rules(PRECISIONS[name])) if j.fails}
    assert failed <= ({"unjudged"} if is_beyond_reach(make, name) else set())


def test_r_passes_on_long_sorted_groups():
    tool("Rscript")
    problems = [two_long_groups(), own_case(repeated_rows, 0, 5000, "float64")]
    answers = list(Candidate(R_ADAPTER, timeout=60).answers(problems))
    found = [judge(Truth(case), given, Rules()) for case, given in zip(problems, answers)]
    assert [each.verdict for each in found] == ["stable", "stable"]


@pytest.mark.parametrize("bug", BUGS)
def test_each_bug_planted_in_lapack_is_caught(bug):
    judgements = judged(partial(BUGS[bug][0], solvers.householder))
    assert "wrong" in {each.verdict for each in judgements}


def test_a_cut_off_singular_value_is_found_but_one_answer_names_no_cause():
    def truncating(x, y, intercept, _):
        return np.linalg.lstsq(solvers.design(x, intercept), y, rcond=1e-6)[0]

    (found,) = judged(truncating, cases("polynomial/ones-5"))
    assert (found.verdict, likely_causes([found])) == ("wrong", {})


@pytest.mark.filterwarnings("ignore")
def test_a_lasso_is_given_no_cause():
    def lasso(x, y, intercept, weights):
        model = Lasso(alpha=0.01, fit_intercept=intercept).fit(x, y, weights)
        return [*[model.intercept_] * intercept, *model.coef_]

    assert likely_causes(judged(lasso)) == {}


def test_of_a_pivoted_qr_only_the_loss_of_columns_is_reported():
    def pivoted(*case):
        return linalg.lstsq(*solvers.weighted(*case, float), cond=1e-12, lapack_driver="gelsy")[0]

    (cause,) = set(likely_causes(judged(pivoted)).values())
    assert cause.startswith("columns are lost where")
    assert cause.endswith("--rcond 1e-12")


def test_honest_statistics_and_minimum_norm_answers_pass():
    solve = solvers.statsmodels_with_statistics
    problems = cases("hand", "ordinary", "perfect", "weights/plane*", "origin/[0-9]*")
    judgements = judged(solve, problems) + judged(solvers.lstsq, cases("dependent", "few-rows"))
    assert [(j.case, j.reason) for j in judgements if j.verdict == "wrong"] == []


def test_the_assertion_takes_arrays():
    r = np.random.default_rng(0)
    x, y = r.normal(size=(30, 3)).astype("float32"), r.normal(size=30).astype("float32")
    w = np.linalg.lstsq(x, y)[0]
    assert_least_squares(x, y, w, intercept=False, precision="float32")
    with pytest.raises(AssertionError, match="single precision"):
        assert_least_squares(x, y, w, intercept=False)


@pytest.mark.parametrize("case", cases("hand/plane", "weights/plane", "ladder/graded-4*"), ids=str)
@mpmath.workdps(60)
def test_condition_and_backward_error_follow_their_definitions(case):
    roots = mpmath.diag([mpmath.sqrt(w) for w in case.weights or [1] * len(case.y)])
    a, b = roots * mpmath.matrix([[1, *row] for row in case.x]), roots * mpmath.matrix(case.y)
    truth, inverse = Truth(case), (a.T * a) ** -1
    kappa = sum(mpmath.norm(a[:, j]) * mpmath.sqrt(inverse[j, j]) for j in range(a.cols))
    assert float(truth.condition) == pytest.approx(float(kappa), rel=1e-12)
    triangle = mpmath.qr(a)[1]
    shares = [abs(triangle[j, j]) / mpmath.norm(a[:, j]) for j in range(a.cols)]
    assert independence(truth) == pytest.approx(float(min(shares)), rel=1e-12)
    values = mpmath.svd_r(a)[1]
    assert 1 <= min(values) / max(values) / singular_ratio(truth) <= a.cols

    answer = [w * (1 + 1e-9 * j) for j, w in enumerate(truth.fit.coefficients, 1)]
    x, size = mpmath.matrix(answer), mpmath.mnorm(a, "f") ** 2
    r = b - a * x
    d = mpmath.norm(b) ** 2 + size * mpmath.norm(x) ** 2
    damped = a.T * a + size * mpmath.norm(r) ** 2 / d * mpmath.eye(a.cols)
    eta = mpmath.sqrt((r.T * a * mpmath.lu_solve(damped, a.T * r))[0] / d)
    found = truth.backward_error(list(map(Fraction, answer)))
    assert float(found) == pytest.approx(float(eta), rel=1e-9, abs=0)


def rational(rows):
    return sympy.Matrix([[sympy.Rational(v) for v in row] for row in rows])


def problem(record):
    x = rational([[1] * record["intercept"] + row for row in record["x"]])
    return x, rational([[v] for v in record["y"]])


def exact(numbers, precision):
    """The exact values, once the rounded ones are seen to be theirs."""
    if isinstance(numbers, list):
        return [exact(each, precision) for each in numbers]
    value = sympy.Rational(numbers["exact"])
    nearest = mpmath.libmp.from_rational(value.p, value.q, precision.bits, "n")
    assert numbers["value"] == float.fromhex(numbers["hex"]) == mpmath.libmp.to_float(nearest)
    return value


@pytest.mark.parametrize("precision", [FLOAT64, FLOAT32], ids=PRECISIONS)
def test_the_vectors_against_sympy(precision):
    document, schema = map(json.loads, files(precision).values())
    jsonschema.validate(document, schema)
    stored = ROOT / "tests" / "stored" / "vectors-version-1.json"
    jsonschema.validate(json.loads(stored.read_text()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({**document, "cases": [{"id": "hand/three-points"}]}, schema)

    def read(numbers):
        return sympy.Matrix(exact(numbers, precision))

    for record in document["cases"]:
        x, y = problem(record)
        weights = rational([record.get("weights", [1] * len(y))])
        left = sympy.Matrix(x.cols, x.rows, lambda j, i, x=x, w=weights: x[i, j] * w[i])
        reduced, pivots = DomainMatrix.from_Matrix(left * x.row_join(y)).to_field().rref()
        w = sympy.zeros(x.cols, 1)
        for row, column in enumerate(pivots):
            w[column] = reduced.to_Matrix()[row, -1]
        assert read(record["coefficients"]) == w, record["id"]
        assert (record["expect"] == "dependent") == (len(pivots) < x.cols)
        assert record["residual_df"] == sum(v != 0 for v in weights) - len(pivots)

    for record in document["moment_system"] + document["normal_equation"]:
        x, y = problem(record)
        a, b = x.T * x, x.T * y
        found = [read(record[key]) for key in ("a", "b", "inverse", "coefficients")]
        assert found == [a, b, a.inv(), a.solve(b)]
        if "sums" in record:
            assert list(read(list(record["sums"].values()))) == [a[0], a[1], b[0], a[3], b[1]]
        for k, pivot in enumerate(record.get("pivots", []), 1):
            after = read(pivot["after"])
            assert after[:, :k] == sympy.eye(x.cols)[:, :k]
            assert after[:, x.cols :] * a == after[:, : x.cols]

    for record in document["gradient_descent"]:
        x, y = problem(record)
        symbols = sympy.Matrix(sympy.symbols(f"w:{x.cols}"))
        error = ((y - x * symbols).T * (y - x * symbols) / x.rows).expand()
        gradient, w = error.jacobian(symbols).T, sympy.zeros(x.cols, 1)
        for step in record["steps"]:
            at = dict(zip(symbols, w))
            found = read(step["coefficients"]), read([step["error"]]), read(step["gradient"])
            assert found == (w, error.xreplace(at), gradient.xreplace(at))
            w = w - sympy.Rational(record["learning_rate"]) * gradient.xreplace(at)

    for record in document["steps"]:
        true = step_by_sympy(record)
        assert true is None if record["result"] is None else read(record["result"]) == true


def step_by_sympy(record):
    if record["step"] == "moment_sums":
        x, y = rational([record["x"]]), rational([record["y"]])
        return sympy.Matrix([len(x), sum(x), x.dot(x), sum(y), x.dot(y)])
    if record["step"] == "descent_step":
        x, y, w = rational(record["x"]), rational([record["y"]]).T, rational([record["w"]]).T
        symbols = sympy.Matrix(sympy.symbols(f"w:{x.cols}"))
        error = (y - x * symbols).T * (y - x * symbols) / x.rows
        gradient = error.jacobian(symbols).T.xreplace(dict(zip(symbols, w)))
        return w - sympy.Rational(record["rate"]) * gradient
    a = rational(record["a"])
    if record["step"] == "inverse":
        return a.inv() if a.det() else None
    return a.T if record["step"] == "transpose" else a * rational(record["b"])


@pytest.mark.parametrize("name", PRECISIONS)
def test_lapack_passes_the_inverses(name):
    for case in select(step_cases(PRECISIONS[name]), ["inverse"]):
        try:
            given = Answer("result", result=linalg.inv(np.array(case.a, name)).tolist())
        except linalg.LinAlgError:
            given = Answer("error", "singular")
        assert judge_step(case, given, PRECISIONS[name]).verdict != "wrong", case
