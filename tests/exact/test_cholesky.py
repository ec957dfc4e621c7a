import random
from fractions import Fraction
from itertools import product

import pytest

from purereg import Matrix, Vector
from purereg.exact.cholesky import Scaled, cholesky_rows, inverse_factor, precisions
from purereg.exact.solving import cholesky_solver

from .examples import encloses


def gram(seed):
    """A positive definite integer matrix, from well to hopelessly conditioned."""
    r = random.Random(seed)
    n, offset = r.randint(1, 5), 2 ** r.choice([0, 0, 10, 18, 30, 90, 300])
    units = [2 ** r.choice([0, 0, 7, 200]) for _ in range(n)]
    x = Matrix([[(offset + r.randint(-999, 999)) * u for u in units] for _ in range(n + 3)])
    return [[int(v) for v in row] for row in x.T @ x], [r.randint(-(10**9), 10**9) for _ in units]


@pytest.mark.parametrize("seed", range(60))
def test_every_enclosure_holds_the_core_answer(seed):
    a, b = gram(seed)
    solver, true_inverse = cholesky_solver(a), Matrix(a).inverse()
    for i, row in enumerate(true_inverse):
        assert all(encloses(solver.entry(i, j).at(0), value) for j, value in enumerate(row))
        assert encloses(solver.first_bounds({i: 1}, dict(enumerate(b))), row @ Vector(b))
        diagonal = solver.entry(i, i).at(0)
        assert (diagonal.high - diagonal.low) << 78 <= diagonal.low
    truth = true_inverse @ Vector(b)
    assert encloses(solver.form(dict(enumerate(b))).at(0), truth.dot(Vector(b)))
    solution = solver.solve(b)
    for stage in range(8):
        found = solution.at(stage)
        assert all(encloses(found.entry(j), value) for j, value in enumerate(truth))
        assert encloses(found.dot(dict(enumerate(b)), 3), truth.dot(Vector(b)) / 3)
    assert not any(found.radii)


def triangle(rows, unit):
    return Matrix([[*row, *[0] * (len(rows) - len(row))] for row in rows]) * unit


@pytest.mark.parametrize("seed", range(40))
def test_each_step_of_the_proof_holds(seed):
    scaled = Scaled.of(gram(seed)[0])
    n = len(scaled.rows)
    factors = (inverse_factor(scaled, precision) for precision in precisions())
    factor = next(each for each in factors if len(each.rows) == n)
    u = Fraction(1, 2**factor.precision)
    A = Matrix(scaled.rows) * Fraction(1, 2**scaled.point)
    L, M = triangle(list(cholesky_rows(scaled, factor.precision)), u), triangle(factor.rows, u)
    left, missed = A - L @ L.T, Matrix.identity(n) - L @ M
    for i, j in product(range(n), repeat=2):
        assert n * u <= left[i, j] <= (n + 2) * u if i == j else 0 <= left[i, j] <= u
        assert 0 <= missed[i, j] < u
    theta = 8 * n * u * sum(row @ row for row in M)
    assert theta <= Fraction(1, 2**factor.gain) <= Fraction(1, 2**80)
    # The bound holds for all x and y if M⁻ᵀÂ⁻¹M⁻¹ is within θ of I in the largest row sum.
    excess = (M @ A @ M.T).inverse() - Matrix.identity(n)
    assert max(sum(map(abs, row)) for row in excess) <= theta


@pytest.mark.parametrize("seed", range(20))
def test_the_first_bounds_cover_the_whole_proven_error(seed):
    """The true error is far below the bound, so enclosing the truth says little of the proof."""
    a, b = gram(seed)
    solver = cholesky_solver(a)
    factor = solver._factor
    scaled, u = factor.scaled, Fraction(1, 2**factor.precision)
    M = triangle(factor.rows, u)
    theta = 8 * len(a) * u * sum(row @ row for row in M)
    images = [column * 2**shift for column, shift in zip(M.T, scaled.shifts)]
    of_b = Matrix(images).T @ Vector(b)

    def covers(bounds, left, right):
        radius = Fraction(bounds.high - bounds.low, 2 * bounds.scale) * 2**scaled.point
        return radius**2 >= theta**2 * (left @ left) * (right @ right)

    solution = solver.solve(b).at(0)
    assert covers(solver.form(dict(enumerate(b))).at(0), of_b, of_b)
    for i, image in enumerate(images):
        assert all(covers(solver.entry(i, j).at(0), image, other) for j, other in enumerate(images))
        assert solution.is_exact or covers(solution.entry(i), image, of_b)
