"""`fit` against the reference, bit for bit, on hard synthetic data."""

import math
import random
import sys
from fractions import Fraction

import pytest

from purereg import Fit, PureregError, fit, fit_formula
from purereg.errors import VerificationError
from purereg.exact.fast.block_solver import BlockSolver
from purereg.exact.real import Real
from purereg.model.fit_statistics import covariance_of
from purereg.support.progress import watching

from ..support import EXAMPLES, EXTREME_KINDS, KINDS, NIST_SETS, read_nist, reference

ROBUST = [{"errors": f"hc{k}"} for k in range(4)] + [{"cluster": "firm"}, {"newey_west": 2}]
FORMULAS = [
    "a + b",
    "a*g",
    "poly(a, 3) + b - 1",
    "g + h + a:g",
    "g*h + b",
    "a + b + g + t",
    "g - 1",
]


def table(seed):
    """Columns of random kinds. t is a dependent one: exactly, within rounding, or with a level."""
    r = random.Random(seed)
    rows = r.randint(9, 16)
    kinds = EXTREME_KINDS if seed % 5 == 0 else KINDS
    makers = {name: kinds[r.choice(sorted(kinds))] for name in "aby"}
    data = {name: [make(r) for _ in range(rows)] for name, make in makers.items()}
    data["g"] = ["p", "q", "q", "r", *r.choices("pq" if seed % 3 else "pqr", k=rows - 4)]
    data["h"] = ["u", "v", *r.choices("uv", k=rows - 2)]
    data["firm"] = [k % r.randint(2, 6) for k in range(rows)]
    data["t"] = r.choice(
        [
            [Fraction(a) - 3 * Fraction(b) for a, b in zip(data["a"], data["b"])],
            [float(a) / 3 for a in data["a"]],
            [int(level != "p") for level in data["g"]],
        ]
    )
    data["v"] = [1, 1, 1, 1, *r.choices([0, 1, 2, r.random(), Fraction(1, 3)], k=rows - 4)]
    return data


@pytest.mark.parametrize("seed", range(126))
def test_every_statistic_equals_the_reference(seed):
    data, formula = table(seed), f"y ~ {FORMULAS[seed % 7]}"
    dependent = "min-norm" if seed % 4 == 3 else "drop"
    try:
        result = fit_formula(formula, data, "v" if seed % 2 else None, dependent)
    except PureregError as refusal:
        assert seed % 5 == 0, refusal  # noqa: PT017
        assert "beyond the float range" in str(refusal)  # noqa: PT017
        return
    assert result.verify(data).startswith("Verified")
    options = ROBUST[seed % 6]
    if options.get("errors") in ("hc2", "hc3") and 1 in result.leverage(data):
        options = ROBUST[1]
    assert result.robust(data, **options).verify(data).startswith("Verified")


@pytest.mark.parametrize("dependent", ["drop", "min-norm"])
@pytest.mark.parametrize("options", [{}, *ROBUST[3:]], ids=str)
def test_the_shortcuts_for_many_levels_equal_the_reference(dependent, options):
    r = random.Random(1)
    towns = [k % 18 for k in range(45)]
    data = {
        "town": [f"t{k}" for k in towns],
        "region": [f"r{k % 3}" for k in towns],
        "x": [r.randint(-999, 999) / 8 for _ in towns],
        "y": [r.gauss(0, 1) for _ in towns],
        "v": [r.randint(1, 3) for _ in towns],
        "firm": [r.randrange(25) for _ in towns],
    }
    result = fit_formula("y ~ x + town + region", data, "v", dependent)
    assert isinstance(covariance_of(result).solution.solver, BlockSolver)
    assert "3 tests" in (result.robust(data, **options) if options else result).verify(data)


@pytest.mark.parametrize("dependent", ["drop", "min-norm"])
def test_more_columns_than_rows(dependent):
    x, y = [[1, 2, 4, 0.5], [3, 1, 1, 7], [0.1, 5, 2, 2]], [1, 2, 4]
    assert "0 tests" in fit(x, y, dependent=dependent).verify(x, y)


def test_a_saved_model_and_rows_added_one_by_one_are_verified(tmp_path):
    r = random.Random(0)
    x, y = [[r.random(), r.randint(0, 9)] for _ in range(9)], [r.random() for _ in range(9)]
    moments = fit(x[:3], y[:3]).moments
    for row, target in zip(x[3:], y[3:]):
        moments.update([row], [target])
    moments.fit().save(tmp_path / "model.json")
    assert "of 9 rows" in Fit.load(tmp_path / "model.json").verify(x[::-1], y[::-1])


def test_what_is_not_covered_is_said():
    a, b = [0.1, 0.7, 0.2, 0.9, 0.4], [0.3, 0.1, 0.8, 0.6, 0.7]
    x, y = {"a": a, "b": b, "total": [u + v for u, v in zip(a, b)]}, [1, 2, 3, 4, 6]
    said = fit(x, y, dependent="drop").verify(x, y)
    assert "reading of the data is not covered" in said
    assert "within rounding is not covered for total" in said


def test_other_rows_clusters_and_orders_are_refused_as_such():
    data = table(1)
    result = fit_formula("y ~ a", data)
    backwards = {name: [*column[1:], column[0]] for name, column in data.items()}
    unnamed = result.robust(data, cluster=data["firm"])
    for attempt, cause in [
        (lambda: result.verify({**data, "y": data["b"]}), "not the rows that were fitted"),
        (lambda: result.verify(data, cluster="firm"), "no effect"),
        (lambda: result.robust(data, newey_west=1).verify(backwards), "order differs"),
        (lambda: unnamed.verify(data), "give them again as cluster="),
        (lambda: unnamed.verify(data, cluster="g"), "clusters differ"),
    ]:
        with pytest.raises(PureregError, match=cause):
            attempt()
    assert unnamed.verify(data, cluster="firm")


def test_what_would_take_hours_is_refused_before_a_row_is_read():
    r = random.Random(0)
    result = fit([[r.random() for _ in range(150)] for _ in range(160)], range(160))
    with pytest.raises(PureregError, match=r"160 rows of 151 terms .* minutes"):
        result.verify(iter(pytest.fail, None), [])


def test_progress_is_reported():
    reports = []
    with watching(reports.append):
        fit([1, 2, 4], [2, 3, 8]).verify([1, 2, 4], [2, 3, 8])
    assert {"verifying standard_errors", "verifying row 3 of 3"} <= set(reports)


@pytest.fixture
def wrong_by_one_bit(monkeypatch):
    """The engine rounds every result to the float above the right one."""
    rounded_by = Real.rounded_by

    def wrong(self, rounding):
        value = rounded_by(self, rounding)
        return math.nextafter(value, math.inf) if isinstance(value, float) else value

    monkeypatch.setattr(Real, "rounded_by", wrong)


@pytest.mark.usefixtures("wrong_by_one_bit")
def test_an_error_of_one_bit_fails_verify(cli):
    with pytest.raises(VerificationError, match=r"coefficients\[0\] .* -0.4999\d+, .* -0.5$"):
        fit([1, 2, 4], [2, 3, 8]).verify([1, 2, 4], [2, 3, 8])
    outcome = cli("fit", EXAMPLES / "tiny.csv", "--target", "y", "--verify")
    assert (outcome.status, outcome.out) == (1, "")


ADAPTER = """
import json, sys
from purereg import fit
for line in sys.stdin:
    case = json.loads(line)
    result = fit(case["x"], case["y"], case["intercept"], case.get("weights"), dependent="drop")
    print(json.dumps({"id": case["id"], "coefficients": result.coefficients}), flush=True)
"""
PLANTED = """
import math
from purereg.exact.real import Real
rounded_by = Real.rounded_by
Real.rounded_by = lambda self, rounding: math.nextafter(rounded_by(self, rounding), math.inf)
"""


@pytest.mark.parametrize("is_planted", [False, True])
def test_an_error_of_one_bit_fails_check(is_planted, cli, write, request, monkeypatch):
    """The judge runs beside the same broken engine as the candidate."""
    monkeypatch.setenv("PYTHONPATH", str(EXAMPLES.parent.parent))
    if is_planted:
        request.getfixturevalue("wrong_by_one_bit")
    adapter = write(PLANTED * is_planted + ADAPTER, "adapter.py")
    outcome = cli("check", "--case", "ordinary", "--json", "--", sys.executable, adapter)
    assert outcome.out.count('"verdict": "exact"') == (
        0 if is_planted else outcome.out.count('"verdict"')
    )
    assert outcome.out.count('"verdict"') > 5


@pytest.mark.parametrize("name", NIST_SETS)
def test_nist_is_verified_by_the_command(name, cli, write):
    nist = read_nist(reference("nist", f"{name}.dat"))
    path = write("".join(",".join(row) + "\n" for row in nist["rows"]))
    options = ["--degree", nist["degree"], *([] if nist["intercept"] else ["--no-intercept"])]
    found = cli("fit", path, "--target", "V1", *options, "--verify", "--json").json
    assert f"of {len(nist['rows'])} rows" in found["verification"]
