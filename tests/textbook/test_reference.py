"""The reference against Cramer's rule and against refitting, and what it is allowed to run."""

import ast
import random
import re
import sys
from fractions import Fraction
from importlib.util import resolve_name
from pathlib import Path

import pytest

from purereg import Matrix, PureregError, Vector, fit, textbook
from purereg.linalg.scalar import sum_of_products
from purereg.support.progress import watching

from ..support import ROOT, Oracle, inner, is_nearest_root, problem

STATISTICS = (
    *("coefficients", "exact_coefficients", "intercept", "slopes", "standard_errors", "t_values"),
    *("p_values", "covariance", "variance_inflation_factors", "r_squared", "adjusted_r_squared"),
    *("residual_standard_error", "f_statistic", "f_p_value", "anova", "log_likelihood", "aic"),
    *("bic", "observations", "residual_df", "rank"),
)


def everything(result, x, y, weights):
    return [
        *(getattr(result, name) for name in STATISTICS),
        result.confidence_intervals(0.9),
        result.anova_table(),
        result.predict(x),
        result.residuals(x, y),
        result.leverage(x, weights),
        result.predict_intervals(x, level=0.8),
        result.predict_intervals(x, "prediction", weights=[2] * len(y)),
        result.standardised_residuals(x, y, weights),
        result.studentised_residuals(x, y, weights),
        result.cooks_distance(x, y, weights),
        result.score(x, y, weights),
        result.score(x[1:], y[1:], weights and weights[1:]),
    ]


def weighted_problem(seed):
    x, y = problem(seed)
    r = random.Random(seed)
    return x, y, [0, *(r.choice([1, 2, r.random()]) for _ in y[1:])] if seed % 2 else None


@pytest.mark.parametrize("seed", range(20))
def test_the_reference_is_cramers_rule_rounded_once(seed):
    x, y, weights = weighted_problem(seed)
    intercept = seed % 3 > 0
    result, oracle = textbook.reference(x, y, intercept, weights), Oracle(x, y, intercept, weights)
    variance, inverse = oracle.rss / oracle.df, oracle.inverse()
    assert result.coefficients == tuple(map(float, oracle.w))
    assert result.r_squared == float(1 - oracle.rss / oracle.tss)
    slopes = len(oracle.w) - intercept
    assert result.f_statistic == float((oracle.tss - oracle.rss) / slopes / variance)
    for j, w in enumerate(oracle.w):
        assert is_nearest_root(result.standard_errors[j], variance * inverse[j][j])
        assert is_nearest_root(result.t_values[j], w * w / (variance * inverse[j][j]))

    # Cook's distance and the studentised residual, from a fit that does leave the last row out.
    without = Oracle(x[:-1], y[:-1], intercept, weights and weights[:-1])
    move = [a - b for a, b in zip(oracle.w, without.w)]
    moved = inner(move, [inner(row, move) for row in oracle.gram])
    assert result.cooks_distance(x, y, weights)[-1] == float(moved / len(move) / variance)
    square = (oracle.rss - without.rss) / (without.rss / without.df)
    assert is_nearest_root(result.studentised_residuals(x, y, weights)[-1], square)


@pytest.mark.parametrize("seed", range(24))
def test_fit_gives_the_same_bits_under_the_same_names(seed):
    x, y, weights = weighted_problem(seed)
    both = [solve(x, y, seed % 3 > 0, weights) for solve in (fit, textbook.reference)]
    options = [{"errors": "hc3"}, {"cluster": [k % 3 for k in range(len(y))]}, {"newey_west": 2}]
    robust = [each.robust(x, y, weights, **options[seed // 8]) for each in both]
    for own, true in (both, robust):
        assert everything(own, x, y, weights) == everything(true, x, y, weights)


def test_named_columns_are_matched_by_name():
    result = textbook.reference({"a": [1, 2, 4, 5], "b": [0, 1, 0, 2]}, [1, 12, 4, 25])
    assert result.predict([{"b": 3, "a": 2, "other": 0}]) == [32]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: textbook.reference([[1, 2], [2, 4], [3, 6]], [1, 2, 4]), "w2 .* depends"),
        (lambda: textbook.reference([1, 2], [1, 2], weights=[1, -1]), "row 1: .* negative"),
        (lambda: textbook.reference([1, 2], [1, 2], weights=[0, 0]), "all weights are zero"),
        (lambda: textbook.reference([1, 2], [1, 2, 3]), "unequal lengths"),
        (lambda: textbook.reference([1, 2], None), "y must be"),
        (lambda: textbook.reference([1, 2], [1, 3], True, [1, 2]).leverage([1]), "weights too"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(PureregError, match=message):
        call()


@pytest.mark.parametrize(
    "method",
    ["residuals", "standardised_residuals", "studentised_residuals", "cooks_distance", "score"],
)
@pytest.mark.parametrize("solve", [fit, textbook.reference])
def test_a_missing_y_is_refused_and_not_taken_as_zeros(solve, method):
    x, y = [1, 2, 4, 5], [2, 3, 8, 9]
    with pytest.raises(PureregError, match="y must be given"):
        getattr(solve(x, y), method)(x, None)


@pytest.mark.parametrize("seed", range(10))
def test_the_shortcut_for_fractions_equals_the_plain_sum(seed):
    r = random.Random(seed)
    a, b = ([Fraction(r.randint(-99, 99), r.randint(1, 99)) for _ in range(9)] for _ in "ab")
    assert sum_of_products(a, b) == sum(u * v for u, v in zip(a, b))


def files_run_by(work):
    files = set()
    before = sys.getprofile()
    sys.setprofile(lambda frame, *_: files.add(frame.f_code.co_filename))
    try:
        work()
    finally:
        sys.setprofile(before)
    paths = (Path(name) for name in files if name.startswith(str(ROOT / "purereg")))
    return {path.relative_to(ROOT).as_posix() for path in paths}


def audited_files():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    section = page.partition("## What an auditor must read")[2].partition("\n## ")[0]
    rows = "\n".join(line for line in section.splitlines() if line.startswith("|"))
    return set(re.findall(r"\(\.\./(purereg/[\w/]+\.py)\)", rows))


def imported_files(name):
    """The file and all of purereg that it imports, directly or not."""
    # Windows and macOS would say that Matrix.py exists, so the names are compared as text.
    sources = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("purereg/**/*.py")}
    found, waiting = set(), [name]
    while waiting:
        name = waiting.pop()
        if name in found:
            continue
        found.add(name)
        package = ".".join(Path(name).parts[:-1])
        for node in ast.walk(ast.parse((ROOT / name).read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                base = resolve_name("." * node.level + (node.module or ""), package)
                for alias in node.names:
                    base_path = base.replace(".", "/")
                    places = (f"{base_path}/{alias.name}.py", f"{base_path}.py")
                    places += (f"{base_path}/__init__.py",)
                    waiting.append(next(place for place in places if place in sources))
    return {name for name in found if not name.endswith("__init__.py")}


def test_the_auditors_list_is_all_that_the_reference_imports():
    assert imported_files("purereg/textbook/reference_fit.py") == audited_files()


def test_the_reference_runs_only_the_audited_files_and_the_reading_of_containers():
    x, y, weights = weighted_problem(1)

    def work():
        result = textbook.reference(x, y, True, weights)
        for options in ({"errors": "hc3"}, {"cluster": range(len(y))}, {"newey_west": 1}):
            everything(result.robust(x, y, weights, **options), x, y, weights)

    others = files_run_by(work) - audited_files()
    assert {name for name in others if not name.startswith("purereg/data/")} == {
        "purereg/textbook/reference_of_data.py"
    }


@pytest.mark.parametrize("kind", [Matrix, Vector])
def test_verify_rests_on_the_hand_written_classes(kind, monkeypatch):
    result = fit([1, 2, 4], [2, 3, 8])
    monkeypatch.setattr(kind, "__matmul__", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        result.verify([1, 2, 4], [2, 3, 8])


def test_every_formula_has_a_doctest_and_is_used():
    source = (ROOT / "purereg" / "textbook" / "statistics.py").read_text(encoding="utf-8")
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    package = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("purereg/*/*.py"))
    for function in (each for each in functions if not each.name.startswith("_")):
        assert ">>>" in ast.get_docstring(function)
        assert f"statistics.{function.name}(" in package or function.name == "bartlett_weight"


def test_the_long_products_and_the_inverse_report_their_progress():
    reports = []
    with watching(reports.append):
        textbook.reference([1, 2, 4], [2, 3, 8])
    assert "multiplying matrices, column 2 of 2" in reports
    assert "inverting a matrix, column 2 of 2" in reports


def test_the_letters_of_a_name_are_not_taken_for_clusters():
    x, y = [1, 2, 4, 5], [2, 3, 8, 7]
    with pytest.raises(ValueError, match="cluster must be a dense sequence, not str"):
        textbook.reference(x, y).robust(x, y, cluster="site")
