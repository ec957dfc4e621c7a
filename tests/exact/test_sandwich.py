import random
from fractions import Fraction
from itertools import product

import pytest

from purereg import Matrix, Vector
from purereg.exact.interval import Enclosure, Interval
from purereg.exact.real import RealVector
from purereg.exact.sandwich import SparseMatrix, _inverse_form_bounds
from purereg.exact.solving import solver_of
from purereg.exact.sums import outer_products

from .examples import encloses


@pytest.mark.parametrize("seed", range(30))
def test_a_form_in_the_outer_products_encloses_the_cores(seed):
    r = random.Random(seed)
    rows = [[r.choice([0, r.randint(-9, 9)]) for _ in range(3)] for _ in range(r.randint(1, 4))]
    sums = outer_products(({j: v for j, v in enumerate(row) if v} for row in rows), 1)
    gram = Matrix(rows).T @ Matrix(rows)
    assert Matrix(sums.matrix(range(3))) == gram
    u, v = (
        Enclosure([r.randint(-9, 9) for _ in "abc"], r.choices([0, 1, 4], k=3), 7) for _ in "uv"
    )
    found = u.inner(
        SparseMatrix(sums, {j: j for j in range(3)}).times(RealVector(lambda _: v)).at(0)
    )

    def corners(each):
        ends = ((c - radius, c + radius) for c, radius in zip(each.centres, each.radii))
        return [Vector(corner) * Fraction(1, each.scale) for corner in product(*ends)]

    for a, b in product(corners(u), corners(v)):
        assert found.low <= a.dot(gram @ b) * found.scale <= found.high


@pytest.mark.parametrize("seed", range(20))
def test_walds_bounds_hold_wherever_the_columns_and_the_misses_lie(seed):
    """With M = I, the error of a column is its Euclidean length."""
    r = random.Random(seed)
    centres = [[r.randint(-99, 99) + 900 * (i == k) for i in range(3)] for k in range(2)]
    d = [r.randint(-50, 50) for _ in centres]
    gram = [[sum(a * b for a, b in zip(u, v)) for v in centres] for u in centres]
    misses = [Interval.around(value, seed % 3, 1) for value in d]
    bounds = _inverse_form_bounds(solver_of(gram), [5 * (seed % 2)] * 2, misses, 0)
    for _ in range(20):
        moves = [r.sample([r.choice([-3, 3]), r.choice([-4, 4]), 0], 3) for _ in centres]
        true = Matrix(centres) + Matrix(moves) * (seed % 2)
        miss = Vector([value + r.choice([-1, 1]) * (seed % 3) for value in d])
        assert encloses(bounds, miss @ ((true @ true.T).inverse() @ miss))
