import random
from decimal import Decimal
from fractions import Fraction

import pytest

from purereg import fit
from purereg.errors import DependentColumnsError

from ..support import Oracle, determinant, inner

R = random.Random(1)
A, B, C, Y = ([R.uniform(1, 9) for _ in range(12)] for _ in range(4))
TOTAL = [a + b for a, b in zip(A, B)]
WHOLE = [R.randint(1, 99) for _ in A]
CLOCK = [1.79e9 + k / 1000 for k in range(12)]


def saved(values):
    return [Decimal(f"{value:.15g}") for value in values]


@pytest.mark.parametrize(
    ("x", "message"),
    [
        ({"a": A, "b": B, "c": C, "total": TOTAL}, "to within rounding: total = 1·a + 1·b."),
        ({"a": saved(A), "b": saved(B), "total": saved(TOTAL)}, "rounding: total = 1·a + 1·b."),
        ({"c": A, "f": [1.8 * a + 32 for a in A], "b": B}, "rounding: f = 32 + 1.8·c."),
        ({"n": WHOLE, "a": A, "m": [3 - 2 * n for n in WHOLE]}, "columns: m = 3 - 2·n."),
        (
            {"a": A, "rest": [n - a / 7 for n, a in zip(WHOLE, A)], "n": WHOLE},
            "n = 0.142857·a + 1·rest.",
        ),
        ({"t": CLOCK, "a": A, "b": B, "total": TOTAL, "c": C}, "total = 1·a + 1·b."),
        ({"t": [10**18 + n for n in WHOLE], "u": [10**18 + n + 1 for n in WHOLE]}, "u = 1 + 1·t."),
        ({"a": A, "k": [0.1] * 12}, "column 'k' is constant: k = 0.1."),
        ({"k": [0.1 + 0.2, 0.3] * 6}, "column 'k' is constant to within rounding: k = 0.3."),
        ({"a": A, "z": [0] * 12}, "column 'z' is constant: z = 0."),
        ({"g": ["u", "v"] * 6, "h": ["p", "q"] * 6}, "h[q] = 1·g[v]."),
    ],
)
def test_the_refusal_says_which_columns_and_how(x, message):
    with pytest.raises(DependentColumnsError) as caught:
        fit(x, Y)
    assert message in str(caught.value)
    assert 'dependent="drop"' in str(caught.value)
    assert 'dependent="min-norm"' in str(caught.value)


@pytest.mark.parametrize(
    "x",
    [{"a": A, "square": [a * a for a in A]}, {"a": [0.1 + 0.2, 0.3, 1.0] * 4}],
)
def test_powers_can_be_dependent_too(x):
    with pytest.raises(DependentColumnsError, match=r"a\^2"):
        fit(x, Y, degree=2)


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        ([CLOCK], {}),
        ([[1_790_000_000 * 10**9 + n for n in WHOLE]], {}),
        ([[2.0**52 + n % 3 for n in WHOLE]], {}),
        ([list(map(Fraction, column)) for column in (A, B, TOTAL)], {}),
        ([A, B, TOTAL], {"tolerance": 0}),
        ([A, [a + 1e-12 * b for a, b in zip(A, B)]], {}),
    ],
)
def test_what_is_only_ill_conditioned_still_fits(columns, options):
    x = list(zip(*columns))
    assert list(fit(x, Y, **options).exact_coefficients) == Oracle(x, Y).w


@pytest.mark.parametrize("seed", range(20))
def test_the_threshold_is_where_the_rule_puts_it(seed):
    r = random.Random(seed)
    x = [[a, a + r.gauss(0, 1e-7), b] for a, b in zip(A, B)]
    truth = Oracle(x, Y)
    inverse = truth.inverse()
    nearest = min(float(truth.gram[j][j] * inverse[j][j]) ** -0.5 for j in (1, 2, 3))
    assert list(fit(x, Y, tolerance=0.99 * nearest).exact_coefficients) == truth.w
    assert fit(x, Y, tolerance=1.01 * nearest, dependent="drop").rank == 3


def test_drop_leaves_out_later_columns():
    result = fit({"a": A, "b": B, "total": TOTAL, "c": C, "k": [5] * 12}, Y, dependent="drop")
    reduced = Oracle(list(zip(A, B, C)), Y)
    assert result.dropped == ("total", "k")
    assert list(result.exact_coefficients) == [*reduced.w[:3], 0, reduced.w[3], 0]
    assert [error is None for error in result.standard_errors] == [0, 0, 0, 1, 0, 1]
    assert result.covariance[4][1] == float(reduced.rss / 8 * reduced.inverse()[3][1])
    assert (result.rank, result.residual_df) == (4, 8)
    assert "Dropped, as dependent on earlier columns: total, k." in result.summary()


def rank(vectors):
    kept = []
    for vector in vectors:
        if determinant([[Fraction(inner(a, b)) for b in [*kept, vector]] for a in [*kept, vector]]):
            kept.append(vector)
    return len(kept)


@pytest.mark.parametrize("seed", range(40))
def test_minimum_norm_is_optimal_and_in_the_row_space(seed):
    """Those two properties define it."""
    r = random.Random(seed)
    n, m, k, intercept = r.randint(1, 7), r.randint(1, 6), r.randint(0, 3), seed % 2
    factors = [[Fraction(r.randint(-4, 4), r.randint(1, 3)) for _ in range(k)] for _ in range(m)]
    x = [
        [inner(f, z) for f in factors]
        for z in ([r.randint(-5, 5) for _ in range(k)] for _ in range(n))
    ]
    y = [r.randint(-9, 9) for _ in x]
    result = fit(x, y, intercept, dependent="min-norm")
    w, design = result.exact_coefficients, [[1] * intercept + row for row in x]
    residuals = [v - inner(row, w) for row, v in zip(design, y)]
    assert not any(inner(column, residuals) for column in zip(*design))
    centred = [[v - first * intercept for v, first in zip(row, x[0])] for row in x]
    assert rank([*centred, w[intercept:]]) == rank(centred) == result.rank - intercept
    assert result.coefficients == tuple(map(float, w))
    assert result.anova.residual == float(inner(residuals, residuals))
    assert result.dropped == ()
    assert f"Rows used: {n}" in result.summary()


def test_minimum_norm_shares_out_a_float_sum():
    result = fit({"a": A, "b": B, "total": TOTAL, "c": C}, Y, dependent="min-norm")
    reduced = Oracle(list(zip(A, B, C)), Y)
    w0, a, b, c = map(float, reduced.w)
    third = (a + b) / 3
    assert result.coefficients == pytest.approx((w0, a - third, b - third, third, c), rel=1e-12)
    assert [error is None for error in result.standard_errors] == [0, 1, 1, 1, 0]
    assert "minimum-norm" in result.summary()


@pytest.mark.parametrize("gap", [0.05, 0.3, 1, 3])
@pytest.mark.parametrize("seed", range(8))
def test_the_tolerance_is_the_documented_threshold(seed, gap):
    r = random.Random(seed)
    x = [[a, a + gap * r.gauss(0, 1), r.gauss(0, 1)] for a in (r.gauss(0, 1) for _ in range(7))]
    y = list(range(7))
    oracle = Oracle(x, y)
    inverse = oracle.inverse()
    least = min(float(oracle.gram[j][j] * inverse[j][j]) ** -0.5 for j in (1, 2, 3))
    assert fit(x, y, tolerance=least * 0.999).rank == 4
    with pytest.raises(DependentColumnsError, match="within rounding"):
        fit(x, y, tolerance=least * 1.001)


@pytest.mark.parametrize("dependent", ["drop", "min-norm"])
@pytest.mark.parametrize("order", ["ab", "ba"])
def test_a_row_that_the_data_do_not_determine_has_no_interval(dependent, order):
    x = {"a": A, "b": [2 * a for a in A]}
    result = fit({name: x[name] for name in order}, Y, dependent=dependent)
    new = {"a": [3, 3], "b": [6, 100]}
    on, off = result.predict_intervals(new)
    assert [on] == fit(A, Y).predict_intervals([3])
    assert (off.lower, off.upper) == (None, None)
    assert result.leverage(new) == [*fit(A, Y).leverage([3]), None]


def test_rows_that_keep_a_rounded_relation_are_determined():
    x = {"a": A, "b": B, "total": TOTAL}
    result = fit(x, Y, dependent="drop")
    assert None not in result.leverage(x)
    new = {"a": [1e6 + 0.1, 1], "b": [0.2, 2], "total": [1e6 + 0.1 + 0.2, 3.000001]}
    assert [h is None for h in result.leverage(new)] == [False, True]


def test_more_columns_than_rows_determine_only_those_rows():
    result = fit([[1, 0, 2], [0, 1, 5]], [1, 2], dependent="min-norm")
    assert result.leverage([[1, 0, 2], [0.5, 0.5, 3.5], [1, 0, 3]]) == [1, 0.5, None]


def test_nested_levels_are_refused_by_the_names_of_both_variables():
    towns = [f"town {k % 6}" for k in range(12)]
    regions = [f"region {k % 2}" for k in range(12)]
    for x in ({"town": towns, "region": regions}, {"region": regions, "town": towns}):
        with pytest.raises(DependentColumnsError, match="nest in the other") as caught:
            fit(x, Y)
        assert all(f"column '{name}'" in str(caught.value) for name in x)


def test_a_callers_own_ones_are_told_of_the_option():
    with pytest.raises(DependentColumnsError, match="keep it, and give intercept=False"):
        fit([[1, 1], [1, 2], [1, 4]], [2, 3, 8])
