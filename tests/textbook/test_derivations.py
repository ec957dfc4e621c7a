"""Each step of docs/spec.md, in Fractions. A central difference of a quadratic is exact."""

import random
from fractions import Fraction

import pytest

from purereg import Matrix, Vector
from purereg.textbook import descent_steps, design, gradient, hypothesis, mean_squared_error
from purereg.textbook import moment_system as solve_moments
from purereg.textbook import normal_equation as solve_normal
from purereg.textbook.equations import line, moment_sums

from ..support import Oracle, inner


@pytest.fixture(params=range(5))
def draw(request):
    r = random.Random(request.param)
    return lambda count: [Fraction(r.randint(-99, 99), r.randint(1, 9)) for _ in range(count)]


def derivatives(function, w, h=Fraction(3, 7)):
    steps = Matrix.identity(len(w)) * h
    return [
        (function(Vector(w) + step) - function(Vector(w) - step)) * (1 / (2 * h)) for step in steps
    ]


def test_the_error_expands(draw):
    x, y, (w0, w1) = draw(6), draw(6), draw(2)
    pairs = list(zip(x, y))
    assert line(x[0], Vector([w0, w1])) == w0 + w1 * x[0]
    forms = [
        [(b - (w0 + w1 * a)) ** 2 for a, b in pairs],
        [b**2 - 2 * b * (w0 + w1 * a) + (w0 + w1 * a) ** 2 for a, b in pairs],
        [
            b**2 - 2 * w0 * b - 2 * w1 * a * b + w0**2 + 2 * w0 * w1 * a + w1**2 * a**2
            for a, b in pairs
        ],
    ]
    assert {sum(form) / 6 for form in forms} == {
        mean_squared_error(*design(x, y), Vector([w0, w1]))
    }


def test_the_two_derivatives(draw):
    x, y, (w0, w1) = draw(6), draw(6), draw(2)
    by_terms = [
        sum(-2 * b + 2 * w0 + 2 * w1 * a for a, b in zip(x, y)) / 6,
        sum(-2 * a * b + 2 * w0 * a + 2 * w1 * a**2 for a, b in zip(x, y)) / 6,
    ]
    by_differences = derivatives(lambda w: mean_squared_error(*design(x, y), w), [w0, w1])
    assert list(gradient(*design(x, y), Vector([w0, w1]))) == by_terms == by_differences


def test_the_moment_system_zeroes_the_gradient(draw):
    x, y = draw(6), draw(6)
    w0, w1 = w = solve_moments(x, y)
    assert list(gradient(*design(x, y), w)) == [0, 0]
    assert sum(y) == w0 * 6 + w1 * sum(x)
    assert inner(x, y) == w0 * sum(x) + w1 * inner(x, x)
    a, b = moment_sums(Vector(x), Vector(y))
    assert a == Matrix([[6, sum(x)], [sum(x), inner(x, x)]])
    assert b == Vector([sum(y), inner(x, y)]) == a @ w


def test_a_step_reads_only_the_previous_coefficients(draw):
    x, y, (w0, w1), rate = draw(6), draw(6), draw(2), Fraction(1, 50)
    r = [b - w0 - w1 * a for a, b in zip(x, y)]
    step = next(descent_steps(x, y, rate, start=(w0, w1)))
    assert list(step.coefficients) == [w0 + rate * 2 * sum(r) / 6, w1 + rate * 2 * inner(r, x) / 6]


def test_several_predictors(draw):
    rows, y, w = [draw(2) for _ in range(7)], draw(7), draw(3)
    x, target = design(rows, y)
    fitted = [w[0] + w[1] * a + w[2] * b for a, b in rows]
    assert [hypothesis(row, Vector(w)) for row in x] == fitted == list(x @ Vector(w))
    by_differences = derivatives(lambda v: mean_squared_error(x, target, v), w)
    assert list(gradient(x, target, Vector(w))) == by_differences


def test_the_loss_in_matrix_form(draw):
    (x, y), w = design([draw(3) for _ in range(7)], draw(7)), Vector(draw(4))

    def loss(v):
        return (y - x @ v) @ (y - x @ v)

    assert loss(w) == 7 * mean_squared_error(x, y, w)
    assert loss(w) == y @ y - 2 * (y @ (x @ w)) + w @ (x.T @ x @ w)
    assert (
        Vector(derivatives(loss, w)) == -2 * (x.T @ y) + 2 * (x.T @ x @ w) == 7 * gradient(x, y, w)
    )


def test_the_gradient_identities(draw):
    wide, square, w = Matrix(draw(3) for _ in range(2)), Matrix(draw(3) for _ in range(3)), draw(3)
    assert Matrix(derivatives(lambda v: wide @ v, w)) == wide.T
    assert Vector(derivatives(lambda v: v @ (square @ v), w)) == (square.T + square) @ Vector(w)


def test_the_normal_equation_is_the_minimum(draw):
    rows, target, d = [draw(3) for _ in range(7)], draw(7), Vector(draw(4))
    (x, y), w = design(rows, target), solve_normal(rows, target)
    assert list(w) == Oracle(rows, target).w
    assert x.T @ x @ w == x.T @ y
    rise = mean_squared_error(x, y, w + d) - mean_squared_error(x, y, w)
    assert rise == (x @ d) @ (x @ d) / 7 > 0


def test_the_descent_converges_exactly_below_the_limit():
    """For x = ±2, XᵀX/N has the eigenvalues 1 and 4, and the answer is w = (3, 1)."""
    for rate in (Fraction(24, 100), Fraction(1, 4), Fraction(26, 100)):
        for step, k in zip(descent_steps([-2, 2], [1, 5], rate), range(1, 30)):
            assert list(step.coefficients) == [3 - 3 * (1 - 2 * rate) ** k, 1 - (1 - 8 * rate) ** k]
        assert (abs(step.coefficients[1] - 1) < 1) == (rate < Fraction(1, 4))


def test_the_error_of_w_follows_from_the_residuals(draw):
    rows, target, w = [draw(2) for _ in range(7)], draw(7), Vector(draw(3))
    x, y = design(rows, target)
    miss = Vector(Oracle(rows, target).w) - w
    assert miss == (x.T @ x).inverse() @ (x.T @ (y - x @ w))
    assert miss == (x.T @ x).inverse() @ gradient(x, y, w) * Fraction(-7, 2)
