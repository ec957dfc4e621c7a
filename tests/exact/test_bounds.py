import operator
import random
from fractions import Fraction

import pytest

from purereg import Matrix, Vector
from purereg.exact.fast.bounds import Bounds, settled
from purereg.exact.integers import sparse
from purereg.exact.interval import Interval
from purereg.exact.solving import solver_of
from purereg.linalg.root import rounded, sqrt

from .examples import design, gram, relations

ROWS = 20


def column(r, unsure):
    """Bounds, and the true numbers, which lie at their ends."""
    lows = [r.choice([0, 1, r.getrandbits(8), r.getrandbits(200)]) for _ in range(ROWS)]
    highs = [low + r.choice([0, 0, 1, 5]) for low in lows]
    point = r.randint(-300, 300)
    true = [r.choice(ends) / Fraction(2) ** point for ends in zip(lows, highs)]
    return Bounds(lows, highs, point, unsure), true


def sure_rows(bounds):
    unit = Fraction(2) ** -bounds.point
    rows = enumerate(zip(bounds.lows, bounds.highs))
    return [(i, low * unit, high * unit) for i, (low, high) in rows if i not in bounds.unsure]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize(
    "formula",
    [
        operator.add,
        operator.sub,
        operator.mul,
        operator.truediv,
        lambda a, b: 3 * a / 7 + b * 8 / 32 + 5,
        lambda a, b: (9 - a) * (5 / b),
        lambda a, b: a if a < b else b,
        lambda a, b: a if a <= 3 else b,
        lambda a, b: b if a else a,
    ],
)
def test_a_formula_is_enclosed_in_every_row_that_is_sure(formula, seed):
    r, unsure = random.Random(seed), set()
    (a, true_a), (b, true_b) = column(r, unsure), column(r, unsure)
    found = formula(a, b)
    for each in (found, found.shortened()):
        for i, low, high in sure_rows(each):
            assert low <= formula(true_a[i], true_b[i]) <= high
    for i, low, high in sure_rows(found.root()):
        assert low**2 <= formula(true_a[i], true_b[i]) <= high**2
    for i, value in enumerate(settled(sqrt(found), lambda _: None)):
        assert value is None or value == rounded(sqrt(formula(true_a[i], true_b[i])))


def test_a_constant_and_a_widening_round_outward():
    some = Bounds.of([5], 1, set())
    ((_, low, high),) = sure_rows(some.constant(Interval(1, 1, 3)))
    assert low < Fraction(1, 3) < high < low + Fraction(1, 2**80)
    assert sure_rows(some.widened(2)) == [(0, 3, 7)]


@pytest.mark.parametrize("seed", range(16))
def test_the_forms_of_all_rows_tightly_enclose_the_cores(seed):
    columns, weights = design(seed)
    dependent = relations(columns)
    columns = [each for j, each in enumerate(columns) if j not in dependent]
    a, rows = gram(columns, weights), list(zip(*columns))[::5]
    inverse = Matrix(a).inverse()
    found = sure_rows(solver_of(a).first_forms(list(map(sparse, rows)), set()))
    assert len(found) == len(rows)
    for i, low, high in found:
        true = Vector(rows[i]) @ (inverse @ Vector(rows[i]))
        assert low <= true <= high
        assert not true or high - low < true / 2**70
