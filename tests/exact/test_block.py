import random
from fractions import Fraction

import pytest

from purereg import Matrix, Vector, fit
from purereg.exact.fast.block import DiagonalBlock, diagonal_columns
from purereg.exact.fast.block_solver import BlockSolver
from purereg.exact.interval import Enclosure
from purereg.exact.solving import solver_of
from purereg.support.progress import watching

from .examples import design, encloses, gram, holds


@pytest.mark.parametrize("seed", range(16))
def test_a_system_with_a_block_equals_the_core(seed):
    r = random.Random(seed)
    a = gram(*design(seed))
    n, system, truth = len(a), solver_of(a), Matrix(a).inverse()
    assert isinstance(system, BlockSolver)
    for i in range(n):
        assert all(encloses(system.entry(i, j).at(0), truth[i, j]) for j in range(n))
        diagonal = system.entry(i, i).at(0)
        assert (diagonal.high - diagonal.low) << 64 <= diagonal.low
        assert abs(system.rough_inflation(i) - a[i][i] * truth[i, i]) <= 1
    for entries in (1, 3, n):
        x = {j: r.randint(-(10**20), 10**20) for j in r.sample(range(n), entries)}
        b = [x.get(j, 0) for j in range(n)]
        z, solution = truth @ Vector(b), system.solve(b)
        for stage in range(3):
            assert holds(solution.at(stage), z)
            assert encloses(system.form(x).at(stage), z.dot(Vector(b)))
        assert holds(solution.exactly(), z)


def test_the_complement_equals_the_core():
    a = gram(*design(7))
    own = diagonal_columns(a)
    block = DiagonalBlock(a, own)
    d, b, c = (
        Matrix([[a[i][j] for j in columns] for i in rows])
        for rows, columns in [(own, own), (own, block.rest), (block.rest, block.rest)]
    )
    assert Matrix(block.complement) == (c - b.T @ d.inverse() @ b) * block.denominator


@pytest.mark.parametrize("side", [-1, 1])
def test_the_levels_bounds_hold_at_the_ends_of_the_rests(side):
    """The true error is far below its bound, so a whole system says little of the radii."""
    block = DiagonalBlock([[7, 3, -5], [3, 9, 1], [-5, 1, 9]], [0])
    for b in range(7):
        found = block.expanded([b, 0, 0], Enclosure([10, 20], [4, 2], 8))
        rest = Fraction(10 + 4 * side, 8), Fraction(20 - 2 * side, 8)
        assert holds(found, [(b - 3 * rest[0] + 5 * rest[1]) / 7, *rest])


def test_many_levels_give_their_means_and_report_progress():
    r = random.Random(0)
    y = [r.gauss(0, 1) for _ in range(900)]
    reports = []
    with watching(reports.append):
        result = fit({"g": [f"level {k % 300:03}" for k in range(900)]}, y, intercept=False)
    means = [sum(map(Fraction, y[level::300])) / 3 for level in range(300)]
    assert result.coefficients == tuple(map(float, means))
    assert "solving: level 300 of 300" in reports
