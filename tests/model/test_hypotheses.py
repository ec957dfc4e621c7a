import math
import random
from fractions import Fraction

import pytest

from purereg import PureregError, compare, fit, fit_formula

from ..support import Oracle, inner, is_nearest_root, problem

R = random.Random(0)
DATA = {
    **{name: [R.uniform(1, 9) for _ in range(24)] for name in ("y", "a", "b")},
    "g": ["u", "v", "w-1"] * 8,
    "dose": [1, 2, 5, 10] * 6,
    "town": [f"t{k % 6}" for k in range(24)],
}


def squares(*columns, y=DATA["y"]):
    return Oracle(list(zip(*columns)) or [[]] * 24, y).rss


def indicators(name):
    return [[value == level for value in DATA[name]] for level in sorted(set(DATA[name]))[1:]]


def f_of(restricted, full, df):
    return float((squares(*restricted) - squares(*full)) / df / squares(*full) * (23 - len(full)))


@pytest.mark.parametrize("seed", range(25))
def test_f_is_the_wald_form_correctly_rounded(seed):
    r = random.Random(seed)
    x, y = problem(seed)
    weights = [r.choice([1, 0.25, 3]) for _ in y] if seed % 2 else None
    result, truth = fit(x, y, weights=weights), Oracle(x, y, weights=weights)
    size = len(truth.w)
    rows = [
        [Fraction(r.randint(1, 30), 10) if j >= i else 0 for j in range(size)]
        for i in range(r.randint(1, size))
    ]
    constants = [r.randint(-3, 3) for _ in rows]
    texts = [
        " + ".join(f"{float(f)}*{name}" for f, name in zip(row, result.names)) + f" = {c}"
        for row, c in zip(rows, constants)
    ]
    misses = [inner(row, truth.w) - c for row, c in zip(rows, constants)]
    variance = truth.rss / truth.df
    truth.gram = [[variance * inner(a, truth.solve(b)) for b in rows] for a in rows]
    test = result.test(*texts)
    assert test.f_statistic == float(inner(misses, truth.solve(misses)) / len(rows))
    assert (test.numerator_df, test.denominator_df) == (len(rows), truth.df)
    if len(rows) == 1:
        assert test.estimate == float(misses[0])
        assert is_nearest_root(test.standard_error, truth.gram[0][0])


def test_ways_to_write_a_restriction():
    result = fit_formula("y ~ a + a^2 + log(b + 1) + g", DATA)
    same = ["g[v] = 2*g[w-1]", "g[v]/2 - g[w-1]", "-(g[w-1] - .5*g[v])*3 == 0", "g[v]=g[w-1]*2"]
    assert len({result.test(text).f_statistic for text in same}) == 1
    joint = result.test("a = 0", "a^2 = 0").f_statistic
    assert result.test("a = a^2 = 0").f_statistic == joint
    assert result.test("a", "2*`a` = 0", "I(a^2)").f_statistic == joint
    assert result.test("log(b+1) = 0").p_value == pytest.approx(result.p_values[3], rel=1e-13)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([], "at least one"),
        (["a*a = 0"], "must be linear"),
        (["a/0 = 1"], "division by 0"),
        (["a = 0", "a = 1"], "no coefficients can obey"),
        (["a = a"], "whatever the coefficients"),
        (["a + aa = 0"], r"character 5 .* no term 'aa'; did you mean 'a'"),
        (["a^2 = 0"], r"no term 'a\^2'"),
        (["g[u] = 0"], "is a baseline"),
        (["a = "], "expected a name"),
        (["a > 0"], "only equations"),
        (["a <= 0"], "only equations"),
        (["(" * 999], "nested more deeply"),
        (["a = 1e99999"], "past the limits"),
        ([["a = 0"]], "must be text"),
    ],
)
def test_bad_restrictions(texts, message):
    with pytest.raises(PureregError, match=message):
        fit_formula("y ~ a + g", DATA).test(*texts)


def test_with_dependent_columns_only_what_is_determined_is_tested():
    data = {**DATA, "twice": [2 * a for a in DATA["a"]]}
    plain = fit_formula("y ~ a", data).test("a = 1")
    for dependent in ("drop", "min-norm"):
        result = fit_formula("y ~ a + twice", data, dependent=dependent)
        test = result.test("a + 2*twice = 1")
        assert (test.f_statistic, test.estimate) == (plain.f_statistic, plain.estimate)
        with pytest.raises(PureregError, match="do not determine"):
            result.test("twice = 0")


def test_a_perfect_fit_and_one_with_no_freedom():
    result = fit([1, 2, 4], [3, 5, 9])
    assert [result.test(f"x = {k}").f_statistic for k in (2, 3)] == [None, math.inf]
    with pytest.raises(PureregError, match="no residual degrees"):
        fit([1, 2], [3, 5]).term_tests()


def test_each_term_that_no_other_contains():
    a, b, g = DATA["a"], DATA["b"], indicators("g")
    powers, slopes = [b, [Fraction(v) ** 2 for v in b]], [[u * v for u, v in zip(a, c)] for c in g]
    tests = fit_formula("y ~ a*g + poly(b, 2)", DATA).term_tests()
    assert [(test.name, test.numerator_df) for test in tests] == [("poly(b, 2)", 2), ("a:g", 2)]
    full = [a, *g, *powers, *slopes]
    expected = [f_of([a, *g, *slopes], full, 2), f_of([a, *g, *powers], full, 2)]
    assert [test.f_statistic for test in tests] == expected


@pytest.mark.parametrize("terms", ["g + town", "town + g"])
def test_a_term_that_others_stand_in_for_loses_those_degrees_of_freedom(terms):
    tests = {t.name: t for t in fit_formula(f"y ~ {terms}", DATA, dependent="drop").term_tests()}
    assert (tests["g"].numerator_df, tests["g"].f_statistic) == (0, None)
    assert tests["town"].f_statistic == f_of(indicators("g"), indicators("town"), 3)


@pytest.mark.parametrize(
    ("smaller", "larger", "restricted", "full"),
    [
        ("1", "a", [], [DATA["a"]]),
        ("log(dose)", "factor(dose)", [list(map(math.log, DATA["dose"]))], indicators("dose")),
        ("g - 1", "g + a", indicators("g"), [*indicators("g"), DATA["a"]]),
        (
            "I(2*(a - b) + 1)",
            "a + b",
            [[Fraction(a) - Fraction(b) for a, b in zip(DATA["a"], DATA["b"])]],
            [DATA["a"], DATA["b"]],
        ),
    ],
)
def test_nested_models(smaller, larger, restricted, full):
    test = compare(fit_formula(f"y ~ {smaller}", DATA), fit_formula(f"y ~ {larger}", DATA))
    assert test.f_statistic == f_of(restricted, full, len(full) - len(restricted))


def test_unnamed_columns_are_matched_by_their_sums():
    a, b, y = DATA["a"], DATA["b"], DATA["y"]
    assert compare(fit(a, y), fit(list(zip(b, a)), y)).f_statistic == f_of([a], [a, b], 1)
    with pytest.raises(PureregError, match="differ in 'x'"):
        compare(fit(a, y), fit(b, y, degree=2))


@pytest.mark.parametrize(
    ("smaller", "message"),
    [
        (lambda: fit_formula("y ~ dose", DATA), "not nested: the larger has no 'dose'"),
        (lambda: fit_formula("y ~ log(a)", DATA), "not nested"),
        (lambda: fit_formula("y ~ I(a*b)", DATA), "not nested"),
        (lambda: fit_formula("y ~ a*b", DATA), "must be the smaller"),
        (lambda: fit_formula("log(y) ~ a", DATA), "different targets"),
        (lambda: fit_formula("y ~ a", DATA, "dose"), "different weights"),
        (lambda: fit_formula("y ~ a", {k: v[1:] for k, v in DATA.items()}), "23 and 24"),
        (lambda: fit_formula("y ~ a", {**DATA, "y": DATA["b"]}), "different rows"),
        (lambda: fit_formula("y ~ a", {**DATA, "a": DATA["a"][::-1]}), "differ in 'a'"),
        (lambda: fit_formula("y ~ a", DATA).robust(DATA, errors="hc0"), "larger model's errors"),
    ],
)
def test_models_that_cannot_be_compared(smaller, message):
    with pytest.raises(PureregError, match=message):
        compare(smaller(), fit_formula("y ~ a + b", DATA))


def test_named_columns_with_the_same_sums_are_not_taken_for_one():
    data = {"a": [0, 1] * 4, "b": [0, 0, 1, 1] * 2, "c": [3, 1, 4, 1, 5, 9, 2, 6]}
    data["y"] = [1, 2, 2, 3, 1, 3, 3, 5]
    with pytest.raises(PureregError, match="not nested"):
        compare(fit_formula("y ~ a", data), fit_formula("y ~ b + c", data))
    larger = fit_formula("y ~ a*b + c", data).robust(data, errors="hc1")
    expected = larger.test("b", "c", "a:b").f_statistic
    assert compare(fit_formula("y ~ I(a)", data), larger).f_statistic == expected
    assert compare(fit_formula("y ~ b*a", data), larger).f_statistic == larger.test("c").f_statistic


def test_a_variables_name_stands_for_all_its_levels():
    result = fit_formula("y ~ g + a + poly(b, 2)", DATA)
    without = compare(fit_formula("y ~ a + poly(b, 2)", DATA), result)
    for text in ("g = 0", "0 == `g`", "g"):
        test = result.test(text)
        assert (test.f_statistic, test.numerator_df) == (without.f_statistic, without.numerator_df)
    assert result.test("poly(b,2) = 0").f_statistic == result.test("b = b^2 = 0").f_statistic
    with pytest.raises(PureregError, match="a whole side"):
        result.test("2*g = 0")


@pytest.mark.parametrize("name", [["x"], 1, None])
def test_a_term_is_named_by_text(name):
    with pytest.raises(PureregError, match="name must be text"):
        fit_formula("y ~ x", {"x": [1, 2, 4], "y": [2, 3, 8]}).coefficient(name)


def test_spaces_in_a_level_tell_two_terms_apart():
    data = {"g": ["a", "a", "a b", "ab"], "x": [1, 2, 1, 1], "y": [0, 0, 5, 9]}
    result = fit_formula("y ~ g:log(x + 1) - 1", data)
    for level, y in [("a b", 5), ("ab", 9)]:
        found = result.coefficient(f"g[{level}]:log( x+1 )")
        assert found == pytest.approx(y / math.log(2))
