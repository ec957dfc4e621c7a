import ast
import inspect
import random
import re
from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest

from purereg import Matrix, PureregError, Vector, textbook
from purereg.textbook import equations

from ..support import ROOT
from .examples import LINE, X, Y, exact_problem


def test_hypothesis():
    assert textbook.hypothesis(Vector([1, 4]), LINE) == Fraction(109, 14)
    assert textbook.hypothesis(Vector([1, 2, 3]), Vector([4, 5, 6])) == 32


def test_mean_squared_error():
    x, y = textbook.design(X, Y)
    assert textbook.residuals(x, y, Vector([0, 2])) == Vector([0, -1, 0])
    assert textbook.mean_squared_error(x, y, Vector([0, 0])) == Fraction(77, 3)
    assert textbook.mean_squared_error(x, y, LINE) == Fraction(3, 14)


@pytest.mark.parametrize("seed", range(15))
def test_central_difference_equals_the_gradient(seed):
    """Exactly, since E is quadratic."""
    x, y = textbook.design(*exact_problem(seed))
    w, h = Vector(range(seed, seed + x.shape[1])), Fraction(seed + 1, 7)
    differences = [
        textbook.mean_squared_error(x, y, w + h * e) - textbook.mean_squared_error(x, y, w - h * e)
        for e in Matrix.identity(len(w))
    ]
    assert Vector(differences) == 2 * h * textbook.gradient(x, y, w)


def test_the_system_by_hand():
    a, b = equations.moment_sums(Vector(X), Vector(Y))
    assert (a, b) == (Matrix([[3, 7], [7, 21]]), Vector([13, 40]))
    assert 14 * a.inverse() == Matrix([[21, -7], [-7, 3]])
    assert equations.moment_system(Vector(X), Vector(Y)) == LINE
    assert equations.normal_equation(*textbook.design(X, Y)) == LINE


def test_one_step_by_hand():
    w = equations.descent_step(*textbook.design(X, Y), Vector([0, 0]), Fraction(1, 10))
    assert w == Vector([Fraction(13, 15), Fraction(8, 3)])


def test_the_equations_are_bare():
    """No guards, nothing but linalg, and a doctest for each."""
    tree = ast.parse(inspect.getsource(equations))
    guards = (ast.If, ast.IfExp, ast.Raise, ast.Try, ast.With, ast.Assert)
    assert not [node for node in ast.walk(tree) if isinstance(node, guards)]
    imported = {node.module for node in tree.body if isinstance(node, ast.ImportFrom)}
    assert imported == {"__future__", "linalg"}
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            assert ">>>" in ast.get_docstring(node), node.name


@pytest.mark.parametrize("seed", range(10))
def test_the_gradient_vanishes_at_the_answer(seed):
    x, y = exact_problem(seed)
    assert not any(textbook.gradient(*textbook.design(x, y), textbook.normal_equation(x, y)))


def test_the_line_its_derivatives_and_its_fitted_values_by_hand():
    assert equations.line(4, LINE) == Fraction(109, 14)
    assert equations.derivative(Vector([1, 1, 1]), Vector([1, 0, 5])) == -4
    assert equations.derivative(Vector(X), Vector([1, 0, 5])) == -14
    assert 14 * equations.fitted_values(textbook.design(X, Y)[0], LINE) == Vector([22, 51, 109])


RANKED = [Fraction, float, Decimal]


@pytest.mark.parametrize(("x_type", "y_type"), list(product(RANKED, repeat=2)))
def test_the_moment_system_works_in_one_number_type(x_type, y_type):
    x, y = Vector(X).to(x_type), Vector(Y).to(y_type)
    a, b = equations.moment_sums(x, y)
    assert {type(entry) for entry in (*a[0], *a[1], *b)} == {max(x_type, y_type, key=RANKED.index)}
    assert list(equations.moment_system(x, y).to(float)) == pytest.approx([-1 / 2, 29 / 14])


@pytest.mark.parametrize("types", list(product(RANKED, repeat=3)))
def test_an_update_works_in_one_number_type(types):
    w_type, gradient_type, rate_type = types
    w, dE_dw = Vector([1, 1]).to(w_type), Vector([-8, 4]).to(gradient_type)
    updated = equations.update(w, dE_dw, rate_type("0.25"))
    assert list(updated) == [3, 0]
    assert set(map(type, updated)) == {max(types, key=RANKED.index)}


@pytest.mark.parametrize(
    ("dE_dw", "rate", "message"),
    [([1, 1], float("nan"), "nan is not a finite"), ([1, 1, 1], 1, r"\(2,\) and \(3,\)")],
)
def test_an_update_refuses_what_vector_arithmetic_does(dE_dw, rate, message):
    with pytest.raises(PureregError, match=message):
        equations.update(Vector([0, 0]), Vector(dE_dw), rate)


def test_the_equations_stand_in_the_order_of_the_spec():
    """A line that computes several equations stands at the first of them."""
    spec = (ROOT / "docs" / "spec.md").read_text(encoding="utf-8")
    stated = re.findall(r"\\text\{\((\w+)\)\}", spec)
    marked = re.findall(r"  # \((\w+)\)", inspect.getsource(equations))
    assert (marked[0], marked[-1]) == ("1", "26")
    assert marked == sorted(marked, key=stated.index)


@pytest.mark.parametrize("kind", [float, Fraction, Decimal])
@pytest.mark.parametrize("seed", range(5))
def test_the_scalar_updates_are_the_general_step(kind, seed):
    r = random.Random(seed)
    x, y = ([kind(r.randint(-999, 999)) / 7 for _ in range(9)] for _ in "xy")
    w, rate = Vector([r.randint(-9, 9), r.randint(-9, 9)]).to(kind), kind(1) / 30_000
    design = Matrix([[1, x_i] for x_i in x])
    for _ in range(5):
        w0, w1 = equations.line_step(x, y, *w, rate)
        w = equations.descent_step(design, Vector(y), w, rate)
        assert repr(Vector([w0, w1])) == repr(w)


def test_the_scalar_updates_mix_number_types():
    # Σr = 8 and Σrx = 20 over two rows.
    assert equations.line_step([1, 3], [2, 6], 0, Fraction(0), 0.125) == (1, 2.5)
