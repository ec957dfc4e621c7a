from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

from purereg import PureregError, fit, textbook
from purereg.errors import DependentColumnsError
from purereg.textbook import equations

from ..support import Oracle, read_nist, reference
from .examples import CLOSED_FORMS, X, Y, descent, exact_problem


@pytest.mark.parametrize("seed", range(30))
def test_closed_forms_equal_the_exact_fit(seed):
    x, y = exact_problem(seed)
    intercept = seed % 3 > 0
    w = textbook.normal_equation(x, y, intercept)
    assert list(w) == Oracle(x, y, intercept).w == list(fit(x, y, intercept).exact_coefficients)
    first = [row[0] for row in x]
    assert tuple(textbook.moment_system(first, y)) == fit(first, y).exact_coefficients


@pytest.mark.parametrize("solver", [*CLOSED_FORMS, descent])
@pytest.mark.parametrize("kind", [float, Decimal, Fraction])
def test_solvers_work_in_the_type_given(solver, kind):
    w = solver({"x": map(kind, X)}, map(kind, Y))
    is_approximate = solver is descent and kind is Fraction
    assert {type(value) for value in w} == {float if is_approximate else kind}
    assert list(map(float, w)) == pytest.approx([-0.5, 29 / 14], rel=1e-6)


@pytest.mark.parametrize("rate", [None, 0.1, Fraction(1, 10)])
def test_an_approximation_looks_like_one(rate):
    last = textbook.gradient_descent(X, Y, rate)
    assert {type(value) for value in [*last.coefficients, last.error, *last.gradient]} == {float}


@pytest.mark.parametrize("solver", [*CLOSED_FORMS, descent])
@pytest.mark.parametrize(
    ("y", "expected"),
    [([0.1, 0.2, 0.7], [0, 0.1]), ([0.3, 0.3, 0.3], [0.3, 0]), ([0.0, 0.0, 0.0], [0, 0])],
)
def test_a_zero_coefficient_is_not_mistaken_for_lost_digits(solver, y, expected):
    assert list(solver([1.0, 2.0, 7.0], y)) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("solver", CLOSED_FORMS)
@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1.79e9 + 0.25 * k for k in range(6)], [1.0, 2.0, 2.5, 4.0, 5.5, 6.0]),
        ([1e6 + 0.1, 1e6 + 1.3, 1e6 + 2.2], [1.0, 2.0, 2.5]),
        ([1e160, 2e160, 4e160], [1.0, 2.0, 2.5]),
        ([1e-161, 2e-161, 4e-161], [1.0, 2.0, 2.5]),
        ([0.1, 0.7, 1.1], [1e12 + 0.01, 1e12 + 0.02, 1e12 + 0.04]),
        ([0.1, 0.1, 0.1], [1.0, 2.0, 2.5]),
    ],
)
def test_closed_forms_refuse_when_floats_fail(solver, x, y):
    with pytest.raises(PureregError, match=r"purereg\.fit"):
        solver(x, y)


@pytest.mark.parametrize("solver", CLOSED_FORMS)
@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([1e160, 2e160, 4e160], Y, "the sums overflow floats"),
        ([1.0, 2.0, 4.0], [1e308, 1e308, 0.0], "the sums overflow floats"),
        ([Decimal("1e600"), 2, 4], Y, "the sums overflow Decimals of precision 28"),
        ([0.1, 0.1, 0.1], Y, "w1 depends on the earlier ones, exactly or too nearly for floats"),
        ([3, 3, 3], Y, "w1 depends on the earlier ones;"),
    ],
)
def test_a_refusal_names_its_cause(solver, x, y, cause):
    with localcontext() as context:
        context.Emax = 999
        with pytest.raises(PureregError, match=cause):
            solver(x, y)


@pytest.mark.parametrize("solver", [textbook.normal_equation, descent])
def test_filip_is_refused(solver):
    rows = read_nist(reference("nist", "Filip.dat"))["rows"]
    with pytest.raises(PureregError, match=r"purereg\.fit"):
        solver(
            [[float(x) ** k for k in range(1, 11)] for _, x in rows], [float(y) for y, _ in rows]
        )


@pytest.mark.parametrize("solver", [textbook.normal_equation, descent])
@pytest.mark.parametrize("x", [[[1, 2], [2, 4], [4, 8]], [[1, 5], [2, 5], [4, 5]]])
def test_dependent_columns_are_refused(solver, x):
    with pytest.raises(DependentColumnsError, match="w2 depends"):
        solver(x, Y)


def test_the_moment_system_counts_the_predictors_it_refuses():
    with pytest.raises(PureregError, match="not 2"):
        textbook.moment_system([[1, 2], [2, 1], [3, 5], [4, 4]], [1, 2, 3, 4])


def steep_line(exponent):
    """y = 1 + 10^exponent·x, whose intercept is the harder to find the larger the slope is."""
    x = [1.0, 2.0, 3.0, 4.0]
    return x, [10**exponent * value + 1 for value in x]


@pytest.mark.parametrize("solver", [textbook.normal_equation, descent])
@pytest.mark.parametrize("exponent", [6, 7])
def test_a_small_coefficient_has_its_digits(solver, exponent):
    assert solver(*steep_line(exponent))[0] == pytest.approx(1, rel=1e-6)


def test_a_small_coefficient_that_has_lost_its_digits_is_refused():
    x, y = steep_line(11)
    assert abs(equations.normal_equation(*textbook.design(x, y))[0] - 1) > 1e-6
    with pytest.raises(PureregError, match="under 6 correct digits"):
        textbook.normal_equation(x, y)
    with pytest.raises(PureregError, match=r"purereg\.fit"):
        descent(x, y, max_steps=200)


@pytest.mark.parametrize("solve", [textbook.normal_equation, textbook.gradient_descent])
@pytest.mark.parametrize("kind", [int, float])
def test_too_few_rows_and_swapped_arguments_are_named(solve, kind):
    rows, y = [[kind(1), 5], [2, 3]], [1, 4]
    with pytest.raises(PureregError, match="2 rows cannot determine 3 coefficients"):
        solve(rows, y)
    with pytest.raises(PureregError, match="swapped"):
        solve(y, rows)
