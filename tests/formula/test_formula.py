import contextlib
import math
import pickle
import random
from datetime import date, datetime, timedelta, timezone
from fractions import Fraction

import pytest

from purereg import Fit, Moments, PureregError, fit, fit_file, fit_formula
from purereg.formula.expression import spelled
from purereg.formula.expression_reader import parse_stored

from ..support import Oracle

R = random.Random(0)
ROWS = 40
DATA = {
    **{name: [R.uniform(1, 9) for _ in range(ROWS)] for name in ("y", "a", "b")},
    "g": ["u", "v", "w", "v"] * 10,
    "h": ["p"] * 20 + ["q"] * 20,
    "n n": [R.choice([2, 10, 30]) for _ in range(ROWS)],
}


@pytest.mark.parametrize(
    ("terms", "names"),
    [
        ("a:b + b + a", "1 b a a:b"),
        ("b*a", "1 b a b:a"),
        ("a + a^2 + a**3", "1 a a^2 a^3"),
        ("poly(a, 2) + a + I(a^2)", "1 a a^2"),
        ("(a + b + h)^2 - a:b", "1 a b h[q] a:h[q] b:h[q]"),
        ("g*h", "1 g[v] g[w] h[q] g[v]:h[q] g[w]:h[q]"),
        ("g + g:a", "1 g[v] g[w] g[u]:a g[v]:a g[w]:a"),
        ("a + g:a", "1 a a:g[v] a:g[w]"),
        ("0 + g + h", "g[u] g[v] g[w] h[q]"),
        ("-1 + a + g:h", "a g[u]:h[p] g[v]:h[p] g[w]:h[p] g[u]:h[q] g[v]:h[q] g[w]:h[q]"),
        ("a - 1 + 1", "1 a"),
        ("a - 0", "1 a"),
        ("a + -1", "a"),
        ("poly(a, degree=2, raw=TRUE)", "1 a a^2"),
        ("poly(a, 2, raw=T)", "1 a a^2"),
        ("as.factor(`n n`) + C(h)", "1 n_n[10] n_n[30] h[q]"),
        ("I(a>5):b + I('u'==g) + log(a, base=10)", '1 I(g_==_"u") log(a,_10) I(a_>_5):b'),
        ("1", "1"),
        (". - g - `n n`", "1 a b h[q]"),
        ("poly(a, 2)*h", "1 a a^2 h[q] a:h[q] a^2:h[q]"),
        ("factor(g, baseline='w') + g:a", "1 g[u] g[v] g[u]:a g[v]:a g[w]:a"),
        ("factor(h) + h", "1 h[q]"),
        ("log(a)^2 + I(a/b) + sqrt(a*(b+1))", "1 log(a)^2 I(a/b) sqrt(a*(b_+_1))"),
        ("factor(`n n`, baseline=10.0)", "1 n_n[2] n_n[30]"),
    ],
)
def test_terms_and_their_order(terms, names):
    found = fit_formula(f"y ~ {terms}", DATA).names
    assert [name.replace(" ", "_") for name in found] == [
        "intercept" if name == "1" else name for name in names.split()
    ]


@pytest.mark.parametrize(
    ("expression", "function"),
    [
        ("I(a*b - 0.1*a + 2)", lambda a, b: a * b - a / 10 + 2),
        ("I(-a^2 + (a - b)^3)", lambda a, b: -(a**2) + (a - b) ** 3),
        ("I(a/b/2)", lambda a, b: float(float(a / b) / 2)),
        ("I(a^-2)", lambda a, _: float(1 / a**2)),
        ("I(2^a^0.5)", lambda a, _: 2 ** (float(a) ** 0.5)),
        ("I(a > b)", lambda a, b: int(a > b)),
        ("I((a <= 5)*b + (b - 1 >= a))", lambda a, b: (a <= 5) * b + (b - 1 >= a)),
        ("pmax(a - 4.1, 0)", lambda a, _: max(a - Fraction(41, 10), 0)),
        ("pmin(a, b)", min),
        ("log(a, 10)", lambda a, _: math.log10(a)),
        ("log(a, 2)", lambda a, _: math.log2(a)),
        ("log(a, 3)", lambda a, _: math.log10(a) / math.log10(3)),
        ("abs(a - b)", lambda a, b: abs(a - b)),
        ("sin(pi*a)", lambda a, _: math.sin(Fraction(math.pi) * a)),
        *(
            (f"{name}(a)", lambda a, _, name=name: getattr(math, name)(float(a)))
            for name in ("log", "log2", "log10", "log1p", "exp", "sqrt", "cos")
        ),
    ],
)
def test_sums_and_products_are_exact_and_the_rest_is_in_floats(expression, function):
    column = [function(Fraction(a), Fraction(b)) for a, b in zip(DATA["a"], DATA["b"])]
    truth = Oracle([[value] for value in column], DATA["y"])
    assert list(fit_formula(f"y ~ {expression}", DATA).exact_coefficients) == truth.w
    as_target = Oracle([[value] for value in DATA["y"]], column)
    assert list(fit_formula(f"{expression} ~ y", DATA).exact_coefficients) == as_target.w


@pytest.mark.parametrize(
    ("comparison", "truths"),
    [
        ("x == 0.1", [0, 1, 0, 0]),
        ("x != 0.1", [1, 0, 1, 1]),
        ("x > 0.1", [0, 0, 1, 1]),
        ("x < 0.3", [1, 1, 0, 0]),
        ("key == 9007199254740993", [0, 1, 0, 0]),
        ("g == 'a \"b\"'", [1, 0, 0, 1]),
        ('g != "c"', [1, 0, 1, 1]),
        ("month(d) == 'March'", [0, 0, 1, 0]),
    ],
)
def test_a_comparison_is_the_same_from_floats_a_file_and_a_saved_model(comparison, truths, write):
    data = {
        "x": [0.0, 0.1, 0.3, 2.0],
        "key": [2**53 + k for k in range(4)],
        "g": ['a "b"', "c", "d", 'a "b"'],
        "d": [date(2024, month, 1) for month in range(1, 5)],
        "y": [1, 2, 4, 8],
    }
    path = write("".join(",".join(map(str, row)) + "\n" for row in [data, *zip(*data.values())]))
    expected = fit(truths, data["y"]).predict(truths)
    for result in (
        fit_formula(f"y ~ I({comparison})", data),
        fit_file(path, f"y ~ I({comparison})"),
    ):
        saved = pickle.loads(pickle.dumps(result))
        assert saved.predict(data) == saved.predict(path) == expected
    as_target = fit_file(path, f"I({comparison}) ~ y")
    assert as_target.coefficients == fit(data["y"], truths).coefficients


def test_a_column_is_both_a_factor_and_compared():
    is_u = [int(g == "u") for g in DATA["g"]]
    by_hand = fit_formula("y ~ g + a:is_u", {**DATA, "is_u": is_u})
    assert fit_formula("y ~ g + a:I(g == 'u')", DATA).coefficients == by_hand.coefficients


def test_a_quoted_truth_matches_every_spelling_of_it(write):
    path = write("f,y\nTRUE,1\nFALSE,2\nTRUE,4\n")
    assert fit_file(path, "y ~ I(f == 'TRUE')").predict({"f": [True, False]}) == [2.5, 2]
    assert fit_file(path, "y ~ factor(f, baseline='TRUE')").coefficients == (2.5, -0.5)


def test_a_value_that_pmin_cuts_off_casts_no_doubt():
    data = {"x": [0.5, 1.5, 2.5, 1e17], "y": [1, 3, 5, 6]}
    assert fit_formula("y ~ pmin(x, 3)", data).coefficients == (0, 2)


@pytest.mark.parametrize("formula", ["y ~ Mkt-RF", "y ~ RF+Mkt-RF", "y ~ log(RF-1y)", "y ~ RF-b"])
def test_a_name_with_a_sign_gets_the_advice_of_back_quotes(formula, write):
    path = write("y,Mkt-RF,RF,RF-b,RF-1y\n1,2,3,4,5\n")
    with pytest.raises(PureregError, match="needs back-quotes"):
        fit_file(path, formula)


def test_a_function_counts_as_rounded_and_a_power_does_not():
    whole = {"a": [2, 3, 5, 7, 11], "b": [3, 7, 2, 9, 4], "y": [1, 2, 3, 5, 4]}
    assert fit_formula("y ~ log(a) + log(b) + log(a*b)", whole, dependent="drop").rank == 3
    clock = {"t": [1.79e9 + k / 2 for k in range(9)], "y": [k * k for k in range(9)]}
    assert fit_formula("y ~ t + I(t^2)", clock).coefficient("I(t ^ 2)") == 4


def test_calendar_functions_follow_each_times_own_zone():
    east = timezone(timedelta(hours=9))
    days = [date(2023, 12, 4), date(2024, 2, 5), datetime(2024, 1, 1, 2, tzinfo=east)]
    data = {"d": [*days, date(2024, 2, 2)], "y": [1, 2, 4, 8]}
    months = fit_formula("y ~ month(d) - 1", data)
    assert months.names == ("month(d)[January]", "month(d)[February]", "month(d)[December]")
    assert months.coefficients == (4, 5, 1)
    weekdays = fit_formula("y ~ weekday(d)", data)
    assert dict(zip(weekdays.names, weekdays.coefficients))["weekday(d)[Friday]"] == 17 / 3
    assert fit_formula("y ~ year(d)", data).slopes == (11 / 3,)
    assert "days since" not in fit_formula("y ~ year(d)", data).summary()


def test_weights_are_a_column_an_expression_or_numbers():
    inverse = [float(1 / Fraction(a) ** 2) for a in DATA["a"]]
    truth = Oracle([[a] for a in DATA["a"]], DATA["y"], weights=inverse)
    data = {"a": DATA["a"], "y": DATA["y"]}
    for result in (
        fit_formula("y ~ .", data, weights="1/a^2"),
        fit_formula("y ~ .", data, weights=inverse),
        fit_formula("y ~ .", {**data, "1/var": inverse}, weights="1/var"),
    ):
        assert list(result.exact_coefficients) == truth.w
    by_hand = fit(DATA["a"], DATA["y"], weights=inverse).leverage(DATA["a"], inverse)
    assert fit_formula("y ~ a", data, weights="1/a^2").leverage(data) == by_hand


def test_formulas_stream_and_take_records():
    formula = "log(y) ~ a*g + h"
    records = [dict(zip(DATA, row)) for row in zip(*DATA.values())]
    whole = fit_formula(formula, DATA, weights="1/b")
    parts = [Moments.from_formula(formula, "1/b").update([record]) for record in records[::-1]]
    total = pickle.loads(pickle.dumps(sum(parts) + Moments.from_formula(formula, "1/b")))
    assert total.fit().to_dict() == whole.to_dict()
    assert fit_formula(formula, iter(records), "1/b").predict(records) == whole.predict(DATA)
    assert "on the scale of log(y)" in whole.summary()
    with pytest.raises(PureregError, match="different targets"):
        total + Moments.from_formula("y ~ a*g + h", "1/b").update(DATA)
    with pytest.raises(PureregError, match="either scale"):
        whole.residuals(DATA, DATA["y"])


def test_a_coefficient_by_name():
    result = fit_formula("y ~ a*g + I(a+b)", DATA, dependent="drop")
    by_name = dict(zip(result.names, result.coefficients))
    assert result.coefficient("g[v]:a") == by_name["a:g[v]"]
    assert result.coefficient("I(a+b)") == by_name["I(a + b)"]
    with pytest.raises(PureregError, match=r"g\[u\] is a baseline"):
        result.coefficient("g[u]")
    with pytest.raises(PureregError, match="did you mean 'intercept'"):
        result.coefficient("intercpt")


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ a + bb", r"character 9 \(y ~ a \+ ▸bb\): there is no column 'bb'; did you mean 'b'"),
        ("y ~ a + + ", r"character 11 .* expected a name"),
        ("y a", "expected '~'"),
        ("~ a", "character 1 .* expected a name"),
        ("y ~ n n", "back-quotes"),
        ("y ~ `n n", "never closed"),
        ("y ~ (a + b", r"or '\)', but found the end"),
        ("y ~ lag(a)", "no function 'lag'; there are factor, .* log, .* weekday$"),
        ("y ~ S&P", "back-quotes"),
        ("y ~ a > 3", r"inside I\(\)"),
        ("y ~ I(1 < a < 3)", "cannot be chained"),
        ("y ~ I(g = 'u')", "write =="),
        ("y ~ I(g > 'u')", "only by == and !="),
        ("y ~ I(a + 1 == 'u')", "only a column"),
        ("y ~ I(g == 'uu')", "is constant"),
        ("y ~ I(`n n` == '2.0')", "'2' is '2.0' spelled otherwise"),
        ("y ~ pmax(a)", "arguments of pmax.. must be 2"),
        ("y ~ log(a, 1)", "division by 0"),
        ("y ~ __import__('os')", "no function"),
        ("y ~ a/b", r"I\(a/b\)"),
        ("y ~ a + a*a", r"a is multiplied by itself; .* a\^2"),
        ("y ~ a:b:a", r"character 9 .* a\^2"),
        ("y ~ log(a)*b*log(a)", r"log\(a\)\^2"),
        ("y ~ a ~ b", "one '~'"),
        ("y ~ exp(a, 2)", "arguments of exp.. must be 1"),
        ("y ~ I(a:b)", "':' cannot stand in arithmetic"),
        ("y ~ 2*a", r"inside I\(\)"),
        ("y ~ a^0.5", r"I\(x\^0.5\)"),
        ("y ~ (a)^2", r"write x\^2"),
        ("y ~ C(g)^2", "character 9 .* cannot be raised to a power"),
        ("y ~ poly(a, 2)^2", "character 15 .* cannot be raised to a power"),
        ("y ~ . + (a - 1)^2", r"write x\^2"),
        ("y ~ poly(a, 2, raw=FALSE)", "only raw=TRUE"),
        ("y ~ poly(a, 3) - a^2", "in another form"),
        ("y ~ . - factor(g)", "in another form"),
        ("y ~ a^51", "limit of 50"),
        ("y ~ I(a^50)^50", "limit of 50"),
        ("y ~ I((a^50 + 1)^50)", "limit of 100"),
        ("y ~ I(a*1e99999)", "past the limits"),
        ("y ~ y + a", "y is the target"),
        ("y ~ 0", "no term is left"),
        ("y ~ I(2)", "needs a column"),
        ("y ~ g^2", "column 'g', row 0: 'u' is text"),
        ("y ~ log(g)", "column 'g', row 0: 'u' is text"),
        ("g ~ a", "column 'g', row 0: 'u' is text"),
        ("y ~ year(a)", "needs a column of dates"),
        ("y ~ log(month(a))", "levels, not numbers"),
        ("y ~ factor(g, baseline='z')", "baseline 'z' is not a level of g"),
        ("y ~ log(a - a)", r"log\(a - a\), row 0: the log of 0 is undefined"),
        ("sqrt(-y) ~ a", r"sqrt\(-y\), row 0: the sqrt of -"),
        ("y ~ I(a/(b - b))", "row 0: division by 0"),
        ("y ~ exp(1000*a)", "too large"),
        ("y ~ " + "(" * 5000 + "a", "nested more deeply"),
        ("y ~ I(" + "-" * 5000 + "a)", "nested more deeply"),
        ("y ~ I(a" + "+a" * 5000 + ")", "200 operations"),
        ("y ~ a" + " + a" * 30_000, "longer than the limit"),
        ("y ~ " + "*".join(f"log(a + {k})" for k in range(99)), "more terms than the limit"),
        ("y ~ poly(a, 50):poly(b, 50)", "the limit is 2000"),
        ("y ~ factor(a)*factor(b)*g", "the limit is 2000"),
    ],
    ids=lambda text: text[:30],
)
def test_mistakes_are_named_and_placed(formula, message):
    with pytest.raises(PureregError, match=message):
        fit_formula(formula, DATA)


def test_a_formula_needs_names():
    with pytest.raises(PureregError, match="needs named columns"):
        fit_formula("y ~ x", [[1, 2], [3, 4]])


def test_fuzzed_formulas_give_a_fit_or_a_refusal():
    r, fitted = random.Random(0), 0
    words = [*"abghy.102+-*:^/(),~=`'\\é\0", ".5", "pi", "`n n`", "1e400", "'u'", "baseline="]
    words += ["I(", "log(", "poly(", "factor(", "month("]
    valid = "log( y ) ~ a * g + poly( b , 2 ) : h - 1 + factor( g , baseline= 'u' ) + I( a ^ 2 )"
    for _ in range(1000):
        tokens = valid.split()
        for _ in range(r.randint(1, 3)):
            at = r.randrange(len(tokens))
            tokens[at : at + r.randint(0, 2)] = r.choices(words, k=r.randint(0, 2))
        with contextlib.suppress(PureregError):
            fitted += Moments.from_formula(" ".join(tokens)).update(DATA).observations == ROWS
    assert 50 < fitted < 500


def random_expression(r, depth):
    if depth == 0:
        return r.choice(["a", "`n n`", "`pi`", "pi", "2", "0.5"])
    left, right = (random_expression(r, r.randrange(depth)) for _ in "lr")
    forms = [f"({left}){sign}({right})" for sign in [*"+-*/^<", "=="]]
    forms += [f"pmax({left}, {right})", f"log({left}, {right})", r"""(a != 'b"\\')"""]
    return r.choice([*forms, f"-({left})", f"log({left})"])


def test_an_expression_parses_back_from_its_spelling():
    r = random.Random(0)
    for _ in range(500):
        expression = parse_stored(random_expression(r, 4))
        assert parse_stored(spelled(expression)) == expression


CYCLE = {
    "t": list(range(10_001, 10_001 + ROWS)),
    "x": DATA["a"],
    "far": [1e6 + a for a in DATA["a"]],
    "y": DATA["y"],
}


@pytest.mark.parametrize(
    ("terms", "dropped"),
    [
        ("sin(2*pi*t/4) + cos(2*pi*t/4) + sin(6*pi*t/4)", ["sin(6*pi*t/4)"]),
        ("x + sin(pi*t)", ["sin(pi*t)"]),
        ("x + I(far - 1000000)", ["I(far - 1000000)"]),
        ("log(x) + log(far - 1000000)", ["log(far - 1000000)"]),
        ("I(1/x^2) + I(3/(far - 1000000)^2)", ["I(3/(far - 1000000)^2)"]),
        ("sin(2*pi*t/12) + cos(2*pi*t/12) + sin(4*pi*t/12) + cos(pi*t)", []),
        ("poly(far - 1000000, 5) + log(t) + exp(x) + sqrt(x)", []),
    ],
)
def test_what_cancels_in_a_term_sets_its_tolerance(terms, dropped, tmp_path):
    result = fit_formula(f"y ~ {terms}", CYCLE, dependent="drop")
    assert list(result.dropped) == dropped
    result.save(tmp_path / "m")
    assert Fit.load(tmp_path / "m").to_dict() == result.to_dict()
    assert fit_formula(f"y ~ {terms}", CYCLE, tolerance=0).dropped == ()


def test_a_base_near_one_damps_the_rounding_of_its_exponent():
    r = random.Random(0)
    x = [1e6 + r.random() for _ in range(30)]
    # Rounding x moves the power by 1e-16 of itself, and z departs from the power by 1e-12.
    z = [round(1.000001**each * 1e12) + r.randint(-9, 9) for each in x]
    assert fit_formula("y ~ I(1.000001^x) + z", {"x": x, "z": z, "y": x}).rank == 3


@pytest.mark.parametrize("terms", ["a + I(a^2) - a^2", "a + a^2 - I(a^2)", "poly(a, 2) - I(a^2)"])
def test_a_power_that_was_subtracted_in_another_spelling_is_not_fitted(terms):
    with pytest.raises(PureregError, match="in another form"):
        fit_formula(f"y ~ {terms}", DATA)
