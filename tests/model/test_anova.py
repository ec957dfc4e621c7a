"""The Type II table against R's car, NIST, and refitting by Cramer's rule."""

import json
import math
import random
from decimal import Decimal

import pytest

from purereg import PureregError, fit, fit_formula

from ..support import NIST_ANOVA_SETS, Oracle, read_nist_anova, reference

R = random.Random(3)
DATA = {
    "g": list("uuuuuvvvwwwwwwuvvw"),
    "h": list("pqpppqpqqqpqpqqppq"),
    **{name: [R.gauss(0, 1) for _ in range(18)] for name in ("a", "y")},
    "v": [R.randint(1, 4) for _ in range(18)],
}


@pytest.mark.parametrize("case", range(3))
def test_the_tables_of_car(case, cli):
    expected = json.loads(reference("anova", "expected.json").read_text())[case]
    arguments = reference("anova", expected["file"]), "--formula", expected["formula"]
    table = cli("fit", *arguments, "--anova", "--verify", "--json").json["anova_table"]
    names = [term.replace("factor(", "").replace(")", "") for term in expected["terms"]]
    assert [row["name"] for row in table] == names
    for key in ("df", "sum_of_squares", "f_statistic", "p_value"):
        near = [value and pytest.approx(value, rel=1e-9, abs=0) for value in expected[key]]
        assert [row[key] for row in table] == near


@pytest.mark.parametrize("name", NIST_ANOVA_SETS)
def test_all_fifteen_digits_of_nist(name, cli):
    nist = read_nist_anova(name)
    options = "--skip", "1-60", "--formula", "V2 ~ factor(V1)", "--anova", "--json"
    found = cli("fit", reference("nist-anova", f"{name}.dat"), *options).json
    between, within = (list(row.values())[1:] for row in found["anova_table"])
    own = [*between[:4], *within[:3], found["r_squared"], found["residual_standard_error"]]
    certified = [*nist["between"], *nist["within"], nist["r_squared"]]
    certified.append(nist["residual_standard_error"])
    assert [Decimal(f"{value:.14e}") for value in own] == certified


def refitted(*effects):
    """The weighted fit of these effects, each the product of the columns that its letters name."""
    columns = {
        "g": [[int(g == level) for g in DATA["g"]] for level in "vw"],
        "h": [[int(h == "q") for h in DATA["h"]]],
        "a": [DATA["a"]],
    }
    columns["gh"] = [[g * h for g, h in zip(each, columns["h"][0])] for each in columns["g"]]
    x = zip(*(column for effect in effects for column in columns[effect]))
    return Oracle(list(x), DATA["y"], weights=DATA["v"])


def test_an_unbalanced_weighted_table_is_correctly_rounded():
    whole, additive = refitted("g", "h", "a", "gh"), refitted("g", "h", "a")
    variance = whole.rss / whole.df
    squares = [
        ("g", 2, refitted("h", "a").rss - additive.rss),
        ("h", 1, refitted("g", "a").rss - additive.rss),
        ("a", 1, refitted("g", "h", "gh").rss - whole.rss),
        ("g:h", 2, additive.rss - whole.rss),
    ]
    *rows, residual = fit_formula("y ~ g*h + a", DATA, "v").anova_table()
    assert [row[:5] for row in rows] == [
        (name, q, float(SS), float(SS / q), float(SS / q / variance)) for name, q, SS in squares
    ]
    assert residual == ("Residuals", whole.df, float(whole.rss), float(variance), None, None)


def test_an_empty_cell_costs_the_interaction_a_degree_of_freedom():
    data = {**DATA, "h": ["p" if g == "w" else h for g, h in zip(DATA["g"], DATA["h"])]}
    table = fit_formula("y ~ g*h", data, dependent="drop").anova_table()
    assert [row.df for row in table] == [2, 1, 1, 13]
    additive = fit_formula("y ~ g + h", data).anova_table()
    assert [row[:4] for row in table[:2]] == [row[:4] for row in additive[:2]]


def test_an_effect_that_another_stands_in_for_explains_nothing():
    data = {**DATA, "twice": [2 * a for a in DATA["a"]]}
    table = fit_formula("y ~ a + twice", data, dependent="drop").anova_table()
    assert [row[1:] for row in table[:2]] == [(0, 0, None, None, None)] * 2


@pytest.mark.parametrize("options", [{"errors": "hc3"}, {"cluster": "v"}], ids=str)
def test_robust_errors_change_f_and_not_the_squares(options):
    plain = fit_formula("y ~ h*a", DATA)
    robust = plain.robust(DATA, **options)
    table = robust.anova_table()
    assert [row[:4] for row in table] == [row[:4] for row in plain.anova_table()]
    product, both = robust.test("h[q]:a"), robust.test("a", "h[q]:a")
    assert table[1].f_statistic == pytest.approx(2 * both.f_statistic - product.f_statistic)
    assert table[2][4:] == (product.f_statistic, product.p_value)


def test_perfect_fits():
    result = fit_formula(
        "y ~ a*b", {"a": [0, 0, 1, 1, 1], "b": [0, 1, 0, 1, 1], "y": [0, 0, 3, 3, 3]}
    )
    assert [row.f_statistic for row in result.anova_table()] == [math.inf, None, None, None]
    assert result.anova_table()[0].to_dict()["f_statistic"] is None
    with pytest.raises(PureregError, match="no residual degrees of freedom"):
        fit([1, 2], [3, 5]).anova_table()
