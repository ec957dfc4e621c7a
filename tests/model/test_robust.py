"""Robust errors against their definitions, in exact fractions."""

import math
import pickle
import random
from decimal import Decimal
from fractions import Fraction

import pytest

from purereg import Fit, Matrix, PureregError, Vector, compare, fit, fit_formula
from purereg.data import pieces

from ..support import problem, read_nist, reference

KINDS = [*({"errors": f"hc{k}"} for k in range(4)), {"newey_west": 0}, {"newey_west": 2}, "cluster"]


def options_of(kind, rows):
    return {"cluster": [k % 4 for k in range(rows)]} if kind == "cluster" else kind


def share(i, j, slack, k, errors=None, cluster=None, newey_west=None):
    """The factor of the product of the scores of rows i and j, among k coefficients."""
    n = len(slack)
    if cluster:
        groups = len(set(cluster))
        return Fraction(groups * (n - 1), (groups - 1) * (n - k)) * (cluster[i] == cluster[j])
    if newey_west is not None:
        return max(0, 1 - Fraction(abs(i - j), newey_west + 1))
    if i != j:
        return 0
    return {"hc0": 1, "hc1": Fraction(n, n - k), "hc2": 1 / slack[i], "hc3": slack[i] ** -2}[errors]


def sandwich(x, y, weights=None, **options):
    """The coefficients and their covariance, from the textbook's matrices."""
    design = Matrix([[1, *map(Fraction, row)] for row in x])
    weights = [Fraction(w) for w in weights or [1] * len(y)]
    weighted = Matrix(row * w for row, w in zip(design, weights))
    bread = (design.T @ weighted).inverse()
    w = bread @ (weighted.T @ Vector(map(Fraction, y)))
    n, k = design.shape
    slack = [1 - own.dot(bread @ row) for own, row in zip(weighted, design)]
    pulls = [bread @ own * (Fraction(v) - row.dot(w)) for own, row, v in zip(weighted, design, y)]

    shares = Matrix([share(i, j, slack, k, **options) for j in range(n)] for i in range(n))
    return w, Matrix(pulls).T @ (shares @ Matrix(pulls))


def close(value):
    return pytest.approx(value, rel=1e-13, abs=0)


@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_each_kind_by_its_definition(seed, kind, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE_ROWS", 3)
    r = random.Random(seed)
    x, y = problem(seed, most_columns=2)
    weights = [r.choice([1, 0.25, 3.7]) for _ in y] if seed % 2 else None
    options = options_of(kind, len(y))
    result = fit(x, y, weights=weights).robust(iter(x), iter(y), weights, **options)
    w, covariance = sandwich(x, y, weights, **options)
    size = range(len(w))
    assert result.standard_errors == close([math.sqrt(covariance[j, j]) for j in size])
    assert result.t_values == close([w[j] / math.sqrt(covariance[j, j]) for j in size])
    assert result.covariance[0][1] == pytest.approx(float(covariance[0, 1]), rel=1e-10)
    slopes = Vector(list(w)[1:])
    block = Matrix(list(row)[1:] for row in list(covariance)[1:])
    assert result.f_statistic == close(float(slopes.dot(block.inverse() @ slopes) / len(slopes)))
    test = result.test(f"{result.names[1]} = 1")
    assert test.f_statistic == close(float((w[1] - 1) ** 2 / covariance[1, 1]))
    assert test.denominator_df == (3 if kind == "cluster" else result.residual_df)


@pytest.mark.parametrize("name", ["Longley", "Filip"])
def test_nist_sets_keep_13_digits(name):
    nist = read_nist(reference("nist", f"{name}.dat"))
    y, *columns = zip(*([Decimal(cell) for cell in row] for row in nist["rows"]))
    x = list(zip(*columns))
    powers = [[Fraction(v) ** k for v in row for k in range(1, nist["degree"] + 1)] for row in x]
    result = fit(x, y, degree=nist["degree"])
    truth = ExactPulls(powers, y)
    for kind in KINDS:
        options = options_of(kind, len(y))
        assert result.robust(x, y, **options).standard_errors == close(truth.errors(**options))


class ExactPulls:
    """Each row's pull on the coefficients, exactly and then to 60 digits, which is far quicker."""

    def __init__(self, x, y):
        design = Matrix([[1, *row] for row in x])
        bread = (design.T @ design).inverse()
        w = bread @ (design.T @ Vector(map(Fraction, y)))
        self.n, self.k = design.shape
        directions = [bread @ row for row in design]
        self.slack = [short(1 - row.dot(c)) for row, c in zip(design, directions)]
        residuals = [Fraction(v) - row.dot(w) for row, v in zip(design, y)]
        self.pulls = [[short(r * v) for v in c] for r, c in zip(residuals, directions)]

    def errors(self, **options):
        pairs = [(i, j) for i in range(self.n) for j in range(self.n)]
        shares = {pair: s for pair in pairs if (s := share(*pair, self.slack, self.k, **options))}
        return [
            math.sqrt(sum(s * self.pulls[i][t] * self.pulls[j][t] for (i, j), s in shares.items()))
            for t in range(self.k)
        ]


def short(value):
    unit = Fraction(2) ** (value.numerator.bit_length() - value.denominator.bit_length() - 200)
    return round(value / unit) * unit


R = random.Random(0)
DATA = {
    "x": [R.uniform(1, 9) for _ in range(30)],
    "g": list("uvw") * 10,
    "firm": [k // 5 for k in range(30)],
    "w": [R.choice([0, 1, 2.5]) for _ in range(30)],
    "y": [R.gauss(0, 1) for _ in range(30)],
}


@pytest.mark.parametrize("options", [{"errors": "hc3"}, {"cluster": "firm"}])
def test_no_order_or_batching_changes_a_bit(options, monkeypatch):
    result = fit_formula("y ~ x*g", DATA, "w")
    expected = result.robust(DATA, **options)
    monkeypatch.setattr(pieces, "PIECE_ROWS", 4)
    records = R.sample([dict(zip(DATA, row)) for row in zip(*DATA.values())], 30)
    assert pickle.dumps(result.robust(records, **options)) == pickle.dumps(expected)


@pytest.mark.parametrize("options", [{"errors": "hc1"}, {"cluster": "firm"}, {"newey_west": 3}])
def test_levels_and_rows_of_weight_0(options):
    kept = {key: [v for v, w in zip(column, DATA["w"]) if w] for key, column in DATA.items()}
    x = [[v, g == "v", g == "w"] for v, g in zip(kept["x"], kept["g"])]
    by_rows = {"cluster": kept["firm"]} if "cluster" in options else options
    _, covariance = sandwich(x, kept["y"], kept["w"], **by_rows)
    result = fit_formula("y ~ x + g + I(2*x)", DATA, "w", "drop").robust(DATA, **options)
    assert result.standard_errors[:4] == close([math.sqrt(covariance[j, j]) for j in range(4)])
    assert result.standard_errors[4] is None


def test_residuals_outside_the_float_range():
    x, y = [1, 2, 4, 7], [2, 3, 8, 9]
    expected = fit(x, y).robust(x, y, errors="hc3").t_values
    for unit in (Fraction(1, 2**1500), 2**900):
        scaled, weights = [v * unit for v in y], [unit] * 4
        assert (
            fit(x, scaled, True, weights).robust(x, scaled, weights, errors="hc3").t_values
            == expected
        )


def test_intervals_tests_the_summary_and_the_saved_model_use_them(tmp_path):
    plain = fit_formula("y ~ x + g", DATA)
    result = plain.robust(DATA, cluster="firm")
    assert (plain.errors, result.errors) == (None, "cluster")
    assert "Standard errors: clustered by firm (6 clusters)" in result.summary()
    assert "on 3 and 5 degrees of freedom" in result.summary()
    reach = 2.570581835636314 * result.standard_errors[0]  # t on 5 degrees of freedom, from tables.
    expected = close((result.intercept - reach, result.intercept + reach))
    assert result.confidence_intervals()[0] == expected
    assert result.predict_intervals({"x": [0], "g": ["u"]})[0][1:] == expected
    joint = result.test("g[v] = 0", "g[w] = 0").f_statistic
    assert result.term_tests()[1].f_statistic == joint
    assert compare(fit_formula("y ~ x", DATA), result).f_statistic == joint
    result.save(tmp_path / "m")
    loaded = Fit.load(tmp_path / "m")
    assert (loaded.summary(), loaded.covariance) == (result.summary(), result.covariance)
    assert loaded.test("g[v] = g[w]") == result.test("g[v] = g[w]")


def test_what_the_clusters_cannot_show_is_not_made_of_rounding_errors():
    means = fit_formula("y ~ g", DATA).robust(DATA, cluster="g")
    assert (means.standard_errors, means.t_values) == ((0, 0, 0), (None, None, None))
    assert "The robust error is 0" in means.summary()
    within = fit_formula("y ~ x + factor(firm)", DATA).robust(DATA, cluster="firm")
    assert within.f_statistic is None
    assert within.test("x = 0").f_statistic == close(within.t_values[1] ** 2)
    with pytest.raises(PureregError, match="singular"):
        within.test("firm[1] = 0", "firm[2] = 0")


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"y": [9, *DATA["y"][1:]]}, {"errors": "hc0"}, "not the rows that were fitted"),
        ({"x": [999, *DATA["x"][1:]]}, {"errors": "hc3"}, "not the rows that were fitted"),
        (
            {key: column[1:] for key, column in DATA.items()},
            {"newey_west": 1},
            "there are 29, not 30",
        ),
        ({"firm": [7] * 30}, {"cluster": "firm"}, "one cluster"),
        ({"firm": [None] * 30}, {"cluster": "firm"}, "'firm', row 0: None marks a missing"),
        ({}, {"cluster": "frim"}, "did you mean 'firm'"),
        ({}, {"cluster": [1, 2]}, "unequal lengths"),
        ({}, {}, "choose one"),
        ({}, {"errors": "hc1", "newey_west": 1}, "choose one"),
        ({}, {"errors": "hc4"}, "one of hc0"),
        ({}, {"newey_west": -1}, "an integer"),
        ({}, {"newey_west": 30}, "29 lags at most"),
    ],
)
def test_refusals(change, options, message):
    with pytest.raises(PureregError, match=message):
        fit_formula("y ~ x", DATA).robust({**DATA, **change}, **options)


def test_a_leverage_of_1_is_refused_only_where_it_divides():
    x, y = [0, 0, 0, 7], [1, 2, 6, 9]
    assert fit(x, y).robust(x, y, errors="hc0").standard_errors[0] == close(math.sqrt(14) / 3)
    for errors in ("hc2", "hc3"):
        with pytest.raises(PureregError, match="row 3: its leverage is 1"):
            fit(x, y).robust(x, y, errors=errors)


@pytest.mark.parametrize("large", [1e15, 1e200])
def test_a_clustered_error_is_not_0_for_being_small_beside_another_groups(large, tmp_path):
    data = {"g": list("aaabbb"), "y": [large, 2 * large, 4 * large, 1, 2, 4], "c": list("xyzxyz")}
    result = fit_formula("y ~ g - 1", data).robust(data, cluster="c")
    result.save(tmp_path / "model.json")
    # Σr² = 14/3 over three rows, and the factor is 3/2 · 5/4.
    for each in (result, Fit.load(tmp_path / "model.json")):
        assert each.standard_errors[1] == pytest.approx((14 / 3 / 9 * 15 / 8) ** 0.5, rel=1e-14)
    result.verify(data)
